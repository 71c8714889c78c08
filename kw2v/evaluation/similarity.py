"""How well a model's cosines follow people's ratings of word pairs."""

from collections import Counter
from collections.abc import Container
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from kw2v.errors import InputError
from kw2v.evaluation.analogy_scores import TOTAL_SECTION
from kw2v.evaluation.intervals import DRAWS, SEED, interval
from kw2v.evaluation.sets import RatedPair, SimilaritySet
from kw2v.model import Model

_FEWEST_PAIRS = 3


@dataclass(frozen=True)
class Correlation:
    """Over the pairs with both words known. None where too few are, or one side never varies."""

    questions: int
    answerable: int
    coverage: float
    spearman: float | None
    spearman_low: float | None
    spearman_high: float | None
    pearson: float | None


@dataclass(frozen=True, repr=False)
class SimilarityScores:
    protocol: ClassVar[str] = "similarity"

    name: str
    cosines: list[tuple[RatedPair, float | None]]
    missing: frozenset[str]

    @cached_property
    def total(self) -> Correlation:
        known = np.array([(p.rating, cosine) for p, cosine in self.cosines if cosine is not None])
        count = len(known)
        spearman = pearson = draws = None
        if count >= _FEWEST_PAIRS and np.ptp(known, axis=0).all():
            spearman, pearson = _spearman(known), float(np.corrcoef(known.T)[0, 1])
            rng = np.random.default_rng(SEED)
            samples = (known[rng.integers(count, size=count)] for _ in range(DRAWS))
            draws = np.array([_spearman(each) for each in samples if np.ptp(each, axis=0).all()])
        pairs = len(self.cosines)
        low, high = interval(draws)
        return Correlation(pairs, count, count / pairs, spearman, low, high, pearson)

    def rows(self) -> list[dict[str, Any]]:
        labels = {"set": self.name, "protocol": self.protocol, "section": TOTAL_SECTION}
        return [labels | asdict(self.total)]

    def missing_words(self) -> list[tuple[str, int]]:
        words = (w for pair, _ in self.cosines for w in dict.fromkeys((pair.first, pair.second)))
        return Counter(word for word in words if word in self.missing).most_common()

    def answerable(self) -> set[RatedPair]:
        return {pair for pair, cosine in self.cosines if cosine is not None}

    def only(self, pairs: Container[Any]) -> Self:
        return replace(self, cosines=[each for each in self.cosines if each[0] in pairs])

    def __repr__(self) -> str:
        spearman = "undefined" if self.total.spearman is None else f"{self.total.spearman:.3f}"
        return f"<{self.name}: Spearman {spearman}, coverage {self.total.coverage:.1%}>"


def score_similarity(model: Model, rated: SimilaritySet) -> SimilarityScores:
    if not rated.pairs:
        raise InputError(f"{rated.name} holds no word pairs: add some.")
    words = {word for pair in rated.pairs for word in (pair.first, pair.second)}
    vectors = {w: model.unit_vectors[model.index[key]] for w in words if (key := model.key(w))}

    def cosine(pair: RatedPair) -> float | None:
        if pair.first in vectors and pair.second in vectors:
            return float(vectors[pair.first] @ vectors[pair.second])
        return None

    cosines = [(pair, cosine(pair)) for pair in rated.pairs]
    return SimilarityScores(rated.name, cosines, frozenset(words - vectors.keys()))


def _spearman(pairs: np.ndarray) -> float:
    from scipy.stats import rankdata

    return float(np.corrcoef(rankdata(pairs, axis=0).T)[0, 1])
