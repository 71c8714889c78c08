"""The morphemes of Mecab's inflected entries, checked against Korean grammar.

The dictionary was harvested from a tagged corpus, slips included, and Mecab picks among entries
without regard to the ending that follows. Taken at its word, it turns 주었다 into 줏다, 가고 into
갈다, 막고 into 박다 and 물론 into 몰론.
"""

from kw2v.hangul import to_jamo

_RIEUL, _SIOT, _DIGEUT, _BIEUP, _HIEUT = (to_jamo(syllable)[-1] for syllable in "알앗앋압앟")
_SILENT = to_jamo("아")[0]
_DROPS_RIEUL = (*(to_jamo(syllable)[0] for syllable in "나바사"), to_jamo("오"))
_ABSORBED_VOWELS = frozenset(to_jamo(syllable)[1] for syllable in "왜와여워애어")
_ABSORBED_FINALS = frozenset(to_jamo(syllable)[2] for syllable in "안알암")
# Where both readings are grammatical (가는: 가다 or 갈다), these are the far commoner verb.
_RARER_READINGS = frozenset(
    "가:갈 쓰:쓸 나:날 주:줄 끄:끌 까:깔 파:팔 타:탈 따:딸 트:틀 주:줏 자:잣 꾸:꿉 "  # noqa: SIM905
    "내:나 줄:주 날:나 쓸:쓰 캐:카 파고들:파고듣".split()
)
_ALSO_STEMS = frozenset("사비푸기지고")
_UNINFLECTED = ("NNG", "NNP", "XSN", "XR", "MAG")


def checked_parts(surface: str, tags: str, expression: str, following: str) -> list[list[str]]:
    """The form and tag of each morpheme. `following` is the next character of the text."""
    parts = [part.split("/")[:2] for part in expression.split("+")]
    first, tag = parts[0]
    if len(parts) == 1:
        is_right = tag.startswith(("V", "XSV", "XSA")) and _is_stem_of(surface, first, following)
        return [[first if is_right else surface, tag]]
    if tag in _UNINFLECTED and not to_jamo(surface).startswith(to_jamo(first)):
        size = len(first.rstrip("0123456789"))
        if len(surface) <= size:
            return [[surface, tags.rpartition("+")[2]]]
        parts[0][0] = surface[:size]
    return parts


def _is_stem_of(surface: str, stem: str, following: str) -> bool:
    if f"{surface}:{stem}" in _RARER_READINGS:
        return False
    seen, full, after = to_jamo(surface), to_jamo(stem), to_jamo(following)
    if full == seen + _RIEUL:  # 만드는
        return surface not in _ALSO_STEMS or after.startswith(_DROPS_RIEUL)
    if full == seen + _SIOT or (full, seen[-1]) == (seen[:-1] + _DIGEUT, _RIEUL):  # 지어, 걸어
        return after.startswith(_SILENT)
    if full[-1] in (_BIEUP, _HIEUT):  # 고마우니, 파라니
        return seen in (full[:-1], full[:-1] + to_jamo("우"))
    # A stem that has absorbed an ending: 돼, 느껴, 나올.
    seen_last, full_last = to_jamo(surface[-1]), to_jamo(stem[-1])
    if surface[:-1] != stem[:-1] or len(full_last) != 2 or seen_last[0] != full_last[0]:
        return False
    if len(seen_last) == 3:
        return seen_last[:2] == full_last and seen_last[2] in _ABSORBED_FINALS
    return seen_last[-1] in _ABSORBED_VOWELS
