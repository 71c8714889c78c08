"""Test sets: analogy questions, and word pairs that people rated."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

Pair = tuple[str, str]


class Question(NamedTuple):
    """`a` is to `b` as `c` is to `expected`."""

    a: str
    b: str
    c: str
    expected: str

    @property
    def pairs(self) -> tuple[Pair, Pair]:
        return (self.a, self.b), (self.c, self.expected)


class RatedPair(NamedTuple):
    first: str
    second: str
    rating: float


@dataclass(frozen=True)
class AnalogySet:
    name: str
    sections: dict[str, list[Question]]


@dataclass(frozen=True)
class SimilaritySet:
    name: str
    pairs: list[RatedPair]


EvaluationSet = AnalogySet | SimilaritySet


def crossed(pairs: Iterable[Pair]) -> list[Question]:
    """Ask about each pair by way of each other pair."""
    return [Question(*given, *asked) for given, asked in permutations(pairs, 2)]


def distinct_pairs(questions: Iterable[Question]) -> list[Pair]:
    return list(dict.fromkeys(pair for question in questions for pair in question.pairs))


def distinct_words(questions: Iterable[Question]) -> list[str]:
    return list(dict.fromkeys(word for question in questions for word in question))
