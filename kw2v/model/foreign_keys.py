"""Answering raw Korean with keys that another tool's tokenizer made."""

import re
from typing import Any

from kw2v.text import Tokenizer

_TAGGED = re.compile(r"(.+)/([A-Z][A-Za-z+-]+|[a-z]{4,12})")
_SEJONG_PREDICATE = re.compile(r"V[VAXC].?(-[A-Z])?|XS[VA](-[A-Z])?")
_COMMONEST_STEMS = ("하", "있", "되")
_WORDS_SAMPLED = 5000


def has_foreign_keys(record: dict[str, Any]) -> bool:
    """Whether the keys came from a vector file or from token lists, and not from the tokenizer."""
    origins = [record.get("file", {}), record.get("corpus", {})]
    origins += [run["corpus"] for run in record.get("earlier_runs", ())]
    return any(origin.get("foreign_keys") for origin in origins)


def default_tokenizer(words: list[str]) -> Tokenizer:
    """Mecab, giving 먹 where the keys are bare stems and 먹다 otherwise."""
    common = set(words[:_WORDS_SAMPLED])
    stems = sum(stem in common for stem in _COMMONEST_STEMS)
    dictionary_forms = sum(f"{stem}다" in common for stem in _COMMONEST_STEMS)
    return Tokenizer("mecab", dictionary_forms=dictionary_forms >= stems)


def other_spellings(words: list[str]) -> dict[str, int]:
    """The row of each key as our tokenizer would spell it, unless that is a key itself.

    So kbs finds KBS, 사과 finds 사과/Noun and 먹다 finds 먹/VV.
    """
    keys, common = set(words), words[:_WORDS_SAMPLED]
    has_tags = 2 * sum(bool(_TAGGED.fullmatch(word)) for word in common) > len(common)
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        spellings = [word.lower()]
        if has_tags and (tagged := _TAGGED.fullmatch(word)):
            form, tag = tagged.groups()
            spellings.append(form.lower() + "다" * bool(_SEJONG_PREDICATE.fullmatch(tag)))
        for spelling in spellings:
            if spelling not in keys:
                rows.setdefault(spelling, row)
    return rows
