"""One user dictionary for every analyzer.

A user word is cut out of the text before analysis. The analyzer sees a common noun with the same
last sound in its place, so it reads the particle that follows as it would after any noun.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

import ahocorasick

from kw2v.hangul import ends_in_consonant, ends_in_rieul, is_syllable
from kw2v.text.analyzers import Analyzer
from kw2v.text.morpheme import Morpheme, Unit

_PARTICLES = re.compile(
    "[들님씨]?(?:[은는이가을를의에와과도만로랑나야아라다요께서엔인일]|으로|에게|한테|부터|까지|보다"
    "|처럼|같이|마다|조차|마저|밖에|라고|라는|라면|하고|인데|인가|인지)*(?:(?:이[었며고지네에]|였|입니|예요).*)?"
)
_HANGUL_RUN = re.compile("[가-힣]*")
# A match this long is no accident, wherever the analyzer would have cut.
_UNMISTAKABLE_LENGTH = 4
_REMEMBERED = 1 << 16


def _stand_in(word: str) -> str:
    if not ends_in_consonant(word):
        return "냉장고"
    return "케이블" if ends_in_rieul(word) else "텔레비전"


def _same_run(left: str, right: str) -> bool:
    return (left.isdigit() and right.isdigit()) or ("a" <= left <= "z" and "a" <= right <= "z")


class UserWords:
    def __init__(self, entries: Iterable[str], analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._automaton = ahocorasick.Automaton()
        for entry in entries:
            for spelling in (entry, entry.replace(" ", "")):
                self._automaton.add_word(spelling, len(spelling))
        self._automaton.make_automaton()
        self._fits = lru_cache(_REMEMBERED)(self._fits_in_word)
        self._morphemes = lru_cache(_REMEMBERED)(analyzer.morphemes)

    def matches(self, piece: str) -> list[tuple[int, int]]:
        """Where user words stand in normalized text: leftmost first, then longest."""
        found = [(last + 1 - size, last + 1) for last, size in self._automaton.iter(piece)]
        accepted: list[tuple[int, int]] = []
        for start, end in sorted(found, key=lambda match: (match[0], -match[1])):
            if accepted and start < accepted[-1][1]:
                continue
            before = piece[piece.rfind(" ", 0, start) + 1 : start]
            after = piece[end : end + 64].partition(" ")[0]
            if not (before or after) or self._fits(before, piece[start:end], after):
                accepted.append((start, end))
        return accepted

    def units(self, piece: str, matches: Iterable[tuple[int, int, str]]) -> Iterator[Unit]:
        """The piece's units, with each (start, end, tag) as a single morpheme."""
        position, previous = 0, ""
        for start, end, tag in matches:
            word = piece[start:end].replace(" ", "")
            noun = _stand_in(word) if self._analyzer.gives_tags and tag == "noun" else ""
            yield from self._units_between(previous, piece[position:start], noun)
            yield Morpheme(word, tag, True)
            position, previous = end, noun
        yield from self._units_between(previous, piece[position:], "")

    def _fits_in_word(self, before: str, word: str, after: str) -> bool:
        """Whether the match is the user's word, and not part of another: 대한 in 대한민국."""
        if _same_run(before[-1:], word[0]) or _same_run(word[-1], after[:1]):
            return False
        if not all(map(is_syllable, word)):
            return True
        morphemes = self._analyzer.surfaces(before + word + after)
        cuts = list(accumulate((len(morpheme.form) for morpheme in morphemes), initial=0))
        start, end = len(before), len(before) + len(word)
        takes_particles = _PARTICLES.fullmatch(_HANGUL_RUN.findall(after)[0]) is not None
        for morpheme, first, last in zip(morphemes, cuts, cuts[1:], strict=False):
            if (
                morpheme.tag == "noun"
                and first <= start
                and end <= last
                and last - first > len(word)
            ):
                # Okt calls any unknown run a noun, particle and all; but 고양이 is not 고양 + 이.
                return first == start and takes_particles and len(word) > 2
        if len(word) >= _UNMISTAKABLE_LENGTH:
            return True
        return start in cuts and (end in cuts or takes_particles)

    def _units_between(self, left_noun: str, text: str, right_noun: str) -> list[Unit]:
        if not text.strip():
            return []
        units = list(next(self._analyzer.split([(left_noun + text + right_noun).strip()], 1)))
        if left_noun:
            units[:1] = self._morphemes(units[0])
            if units.pop(0)[0] != left_noun:
                return self._units_between("", text, right_noun)
        if right_noun:
            units[-1:] = self._morphemes(units[-1]) if units else ()
            if not units or units.pop()[0] != right_noun:
                return self._units_between(left_noun, text, "")
        return units
