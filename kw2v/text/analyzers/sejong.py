"""From the Sejong tag set, which Mecab and Kiwi use, to ours."""

from functools import cache

from kw2v.hangul import as_typed, is_syllable
from kw2v.text.morpheme import GRAMMAR_TAGS, Morpheme

_TAG_BY_PREFIX = {
    "N": "noun",
    "XR": "noun",
    "SH": "noun",
    "VV": "verb",
    "VX": "verb",
    "XSV": "verb",
    "VA": "adjective",
    "VCN": "adjective",
    "XSA": "adjective",
    "MA": "adverb",
    "MM": "determiner",
    "IC": "interjection",
    "J": "particle",
    "VCP": "particle",
    "E": "ending",
    "X": "affix",
    "SN": "number",
    "SL": "foreign",
}
_PREDICATE_PREFIXES = ("V", "XSV", "XSA")


@cache
def _coarse(sejong_tag: str) -> str:
    prefixes = (sejong_tag[:3], sejong_tag[:2], sejong_tag[:1])
    return next((_TAG_BY_PREFIX[p] for p in prefixes if p in _TAG_BY_PREFIX), "other")


def sejong_morpheme(form: str, sejong_tag: str, starts_word: bool, is_stem: bool) -> Morpheme:
    tag = _coarse(sejong_tag)
    if is_stem and sejong_tag.startswith(_PREDICATE_PREFIXES) and is_syllable(form[-1:]):
        form += "다"
    return Morpheme(as_typed(form) if is_stem and tag in GRAMMAR_TAGS else form, tag, starts_word)
