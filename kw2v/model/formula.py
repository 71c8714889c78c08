"""Word arithmetic as people type it: 한국 + 도쿄 - 서울."""

import re
from collections.abc import Callable

from kw2v.errors import InputError

_PLUS, _MINUS = "+＋", "-−–—－"
_SIGN = re.compile(f"([{re.escape(_PLUS + _MINUS)}])")
# These would be dropped as punctuation, and the rest read as if they were not there.
_OTHER_ARITHMETIC = re.compile(r"[()\[\]（）*×/÷:=]")


def parse_formula(
    formula: str, is_key: Callable[[str], object] = lambda word: False
) -> tuple[list[str], list[str]]:
    """The words to add and those to subtract. A key such as k-pop is not cut at its hyphen."""
    symbols: list[str] = []
    for chunk in formula.rstrip(" =?").split():
        symbols += [chunk] if is_key(chunk) else filter(None, _SIGN.split(chunk))

    if any(_OTHER_ARITHMETIC.search(symbol) and not is_key(symbol) for symbol in symbols):
        raise InputError(
            f"A formula has only + and -, with no brackets or weights: write {formula!r} like "
            "한국 + 도쿄 - 서울."
        )
    terms: list[tuple[str, list[str]]] = [("+", [])]
    for place, symbol in enumerate(symbols):
        if not _SIGN.fullmatch(symbol):
            terms[-1][1].append(symbol)
        elif place == 0:
            terms[0] = (symbol, [])
        else:
            terms.append((symbol, []))
    if not all(words for _, words in terms):
        raise InputError(f"{formula!r} lacks a word: write it like 한국 + 도쿄 - 서울.")
    positive = [" ".join(words) for sign, words in terms if sign in _PLUS]
    negative = [" ".join(words) for sign, words in terms if sign in _MINUS]
    return positive, negative
