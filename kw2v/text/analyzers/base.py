"""What an adapter provides."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import ClassVar

from kw2v.text.morpheme import Morpheme, Unit
from kw2v.text.normalize import normalize


class Analyzer:
    """Analysis in two steps, so that the second runs once per distinct unit.

    A unit is any string whose morphemes do not depend on where it stands: an eojeol for Okt,
    a line of output for Mecab.
    """

    packages: ClassVar[tuple[str, ...]] = ()
    """Distributions whose versions decide the tokens."""
    gives_tags: ClassVar[bool] = True
    learns: ClassVar[bool] = False
    remembered_units: ClassVar[int] = 300_000
    """The bound on remembered analyses, at about 200 bytes each."""
    starts_slowly: ClassVar[bool] = False
    uses_threads: ClassVar[bool] = False
    """Whether one process can use all cores, sharing what it has analyzed."""

    def __init__(self, dictionary_forms: bool, scores: Mapping[str, float]) -> None:
        self.dictionary_forms = dictionary_forms
        self.scores = scores

    normalize = staticmethod(normalize)

    @classmethod
    def learn(cls, texts: Iterable[str]) -> dict[str, float]:
        return {}

    def split(self, pieces: list[str], threads: int) -> Iterator[Sequence[Unit]]:
        """The units of each piece of normalized text."""
        return map(str.split, pieces)

    def analyze(self, units: list[str], threads: int) -> Iterable[list[Morpheme]]:
        """The morphemes of each unit. Unless an adapter knows better, a unit is one."""
        return ([Morpheme(unit, "other", True)] for unit in units)

    def surfaces(self, text: str) -> list[Morpheme]:
        """The morphemes of a short text, spelled as they stand in it."""
        plain = self._without_dictionary_forms
        return list(chain.from_iterable(map(plain.morphemes, next(plain.split([text], 1)))))

    def morphemes(self, unit: Unit) -> list[Morpheme]:
        return next(iter(self.analyze([unit], 1))) if isinstance(unit, str) else [unit]

    @cached_property
    def _without_dictionary_forms(self) -> "Analyzer":
        return type(self)(False, self.scores)
