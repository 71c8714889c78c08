"""One spelling for text that looks the same, cut to sizes that analyzers handle in linear time."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from kw2v.text.morpheme import EMOJI_PATTERN

MAX_RUN = 64
MAX_PIECE = 1000
JOINER = "\u200d"

_UNUSUAL = re.compile("[^ -~가-힣]+")
# The leading space lets the search skip from word to word.
_LONG_RUN = re.compile(f" [^ ]{{{MAX_RUN + 1},}}")
_RUN_PART = re.compile(rf".{{1,{MAX_RUN}}}$|.{{{MAX_RUN // 2},{MAX_RUN - 1}}}\W|.{{{MAX_RUN}}}")
_EMOJI_CLUSTER = regex.compile(rf"(?={EMOJI_PATTERN})\X")
_INVISIBLE = regex.compile(
    rf"(?V1)[[\p{{Cf}}\p{{Cs}}\p{{Variation_Selector}}]--[{JOINER}\U000e0020-\U000e007f]]"
)
_STRAY_JOINER = regex.compile(
    rf"(?<!{EMOJI_PATTERN}\p{{Emoji_Modifier}}?){JOINER}|{JOINER}(?!{EMOJI_PATTERN})"
)
_BLANK = regex.compile(r"[\s\p{Cc}\p{Co}\u115f\u1160\u3164\u2800\ufffd]")
_REPEATED_JAMO = re.compile(r"([ㄱ-ㅣ])\1+")
_SAME_LETTER_FORMS = ("<wide>", "<narrow>", "<square>", "<font>")


def _plain_form(character: str) -> str:
    # NFKC would also turn ㅋ into a combining jamo, and 10² into 102.
    kind, _, codes = unicodedata.decomposition(character).partition(" ")
    if kind in _SAME_LETTER_FORMS:
        return "".join(chr(int(code, 16)) for code in codes.split())
    # Word processors give the old vowel ㆍ where a middle dot is meant.
    return "·" if character == "ㆍ" else character


@lru_cache(maxsize=1 << 14)
def _tidy(run: str) -> str:
    run = _STRAY_JOINER.sub("", _INVISIBLE.sub("", "".join(map(_plain_form, run))))
    run = _EMOJI_CLUSTER.sub(r" \g<0> ", _BLANK.sub(" ", run))
    return _REPEATED_JAMO.sub(lambda repeat: f" {repeat[0][:3]} ", run)


def normalize(text: str) -> str:
    """Lower-case NFC words between single spaces; each emoji and run of ㅋ is a word."""
    text = unicodedata.normalize("NFC", text)
    text, changes = _UNUSUAL.subn(lambda run: _tidy(run[0]), text)
    text = text.lower()
    if changes:
        # Removing an invisible character can bring two combining ones together.
        text = unicodedata.normalize("NFC", text)
    text = _LONG_RUN.sub(lambda run: " " + " ".join(_RUN_PART.findall(run[0], 1)), " " + text)
    return " ".join(text.split()) if "  " in text.lstrip() else text.strip()


def normalize_tokens(text: str) -> str:
    """The least that makes ready tokens into keys: NFC, and nothing that UTF-8 cannot hold."""
    return " ".join(unicodedata.normalize("NFC", text.encode(errors="ignore").decode()).split())


def pieces(text: str) -> Iterator[str]:
    """Cut normalized text after a sentence where possible, else at a space."""
    start = 0
    while len(text) - start > MAX_PIECE:
        limit = start + MAX_PIECE
        cut = text.rfind(". ", start, limit) + 1 or text.rfind(" ", start, limit)
        if cut <= start:
            break
        yield text[start:cut]
        start = cut + 1
    yield text[start:]
