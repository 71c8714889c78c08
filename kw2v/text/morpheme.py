"""The one convention that every analyzer's output is put into."""

from typing import NamedTuple

import regex

TAGS = (
    "noun",
    "verb",
    "adjective",
    "adverb",
    "determiner",
    "interjection",
    "particle",
    "ending",
    "affix",
    "number",
    "foreign",
    "emoji",
    "symbol",
    "other",
)
GRAMMAR_TAGS = frozenset({"particle", "ending"})

EMOJI_PATTERN = r"[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_EMOJI = regex.compile(EMOJI_PATTERN)


class Morpheme(NamedTuple):
    form: str
    tag: str
    starts_word: bool


Unit = str | Morpheme
"""An analyzer's unit, or a morpheme that needs no more analysis."""


def tag_by_script(form: str, tag: str) -> str:
    """Analyzers disagree on what has no letters, so the characters decide."""
    if any(map(str.isalnum, form)):
        return "other" if tag == "symbol" else tag
    return "emoji" if _EMOJI.match(form) else "symbol"
