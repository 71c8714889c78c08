"""What an adapter provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from kw2v.text.morpheme import Morpheme
from kw2v.text.normalize import normalize


class Analyzer(ABC):
    """Analysis in two steps, so that the second runs once per distinct unit.

    A unit is any string whose morphemes do not depend on where it stands: an eojeol for Okt,
    a line of output for Mecab.
    """

    packages: ClassVar[tuple[str, ...]] = ()
    """Distributions whose versions decide the tokens."""
    gives_tags: ClassVar[bool] = True
    learns: ClassVar[bool] = False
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

    def split(self, pieces: Iterable[str], threads: int) -> Iterator[list[str]]:
        """The units of each piece of normalized text."""
        return map(str.split, pieces)

    @abstractmethod
    def analyze(self, units: list[str], threads: int) -> Iterable[list[Morpheme]]:
        """The morphemes of each unit."""
