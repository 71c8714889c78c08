"""Rank the expected answers of many analogies at once.

Questions share their words. So each word's cosines with the vocabulary are computed once, and a
question's scores are one sum (3CosAdd) or product (3CosMul) of two ready rows.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

# These bound memory, whatever the size of the vocabulary or of the test set.
QUESTIONS_PER_BATCH = 2560
WORDS_PER_BLOCK = 2048
# The scores of this many questions stay in the processor's cache.
_QUESTIONS_PER_STEP = 32
# As in gensim's most_similar_cosmul.
_COSMUL_EPSILON = 1e-6


class Method(NamedTuple):
    """A word's score is `join(relation(cos a, cos b), scale(cos c))`."""

    scale: Callable[[np.ndarray], np.ndarray]
    relation: Callable[[np.ndarray, np.ndarray], np.ndarray]
    join: np.ufunc
    names_answers: bool


COSADD = Method(lambda cosines: cosines, lambda a, b: b - a, np.add, names_answers=True)
COSMUL = Method(
    lambda cosines: (1 + cosines) / 2,
    lambda a, b: b / (a + _COSMUL_EPSILON),
    np.multiply,
    names_answers=False,
)


class Ranking(NamedTuple):
    ranks: np.ndarray
    """Of the expected word, from 1; `depth + 1` stands for any lower place. A tie is lost."""
    answers: np.ndarray
    """The top row of each question, if the method names answers."""


def rank_answers(
    unit_vectors: np.ndarray, questions: np.ndarray, depth: int, methods: Sequence[Method]
) -> list[Ranking]:
    """A ranking by each method, for rows of (a, b, c, expected). The inputs never compete."""
    rankings = [Ranking(*np.empty((2, len(questions)), np.intp)) for _ in methods]
    for first in range(0, len(questions), QUESTIONS_PER_BATCH):
        batch = slice(first, first + QUESTIONS_PER_BATCH)
        words, inputs = np.unique(questions[batch, :3], return_inverse=True)
        word_vectors = unit_vectors[words]
        a_b_c = unit_vectors[questions[batch, :3]]
        to_expected = np.einsum("qwd,qd->wq", a_b_c, unit_vectors[questions[batch, 3]])
        races = [
            _Race(method, questions[batch], inputs.reshape(-1, 3), to_expected, depth)
            for method in methods
        ]
        for start in range(0, len(unit_vectors), WORDS_PER_BLOCK):
            cosines = word_vectors @ unit_vectors[start : start + WORDS_PER_BLOCK].T
            for race in races:
                race.admit(cosines, start)
        for ranking, race in zip(rankings, races, strict=True):
            ranking.ranks[batch] = np.minimum(race.ahead, depth) + 1
            ranking.answers[batch] = race.leaders
    return rankings


class _Race:
    """Counts the words that beat each expected answer, a block of the vocabulary at a time."""

    def __init__(
        self,
        method: Method,
        questions: np.ndarray,
        inputs: np.ndarray,
        to_expected: np.ndarray,
        depth: int,
    ) -> None:
        self.method, self.questions, self.depth = method, questions, depth
        pairs, pair_of = np.unique(inputs[:, :2], axis=0, return_inverse=True)
        self.a, self.b = pairs.T
        self.pair_of, self.c = pair_of.ravel(), inputs[:, 2]
        a, b, c = method.scale(to_expected)
        self.expected_scores = method.join(method.relation(a, b), c)
        self.ahead = np.zeros(len(questions), np.intp)
        self.leaders = questions[:, 3].copy()
        self.leading_scores = self.expected_scores.copy()

    def admit(self, cosines: np.ndarray, start: int) -> None:
        scaled = self.method.scale(cosines)
        relations = self.method.relation(scaled[self.a], scaled[self.b])

        def scores_of(asked: np.ndarray) -> np.ndarray:
            scores = relations[self.pair_of[asked]]
            return self.method.join(scores, scaled[self.c[asked]], out=scores)

        # Most blocks hold no word that matters to a question, which its maximum shows cheaply.
        counting = self.ahead < self.depth
        bars = np.where(counting, self.expected_scores, self.leading_scores)
        running = np.flatnonzero(counting | self.method.names_answers)
        maxima = np.full(len(bars), -np.inf)
        for asked in _steps(running):
            maxima[asked] = scores_of(asked).max(axis=1)
        for asked in _steps(np.flatnonzero(maxima >= bars)):
            self._count(asked, scores_of(asked), start)

    def _count(self, asked: np.ndarray, scores: np.ndarray, start: int) -> None:
        columns = self.questions[asked] - start
        in_block = (columns >= 0) & (columns < scores.shape[1])
        scores[in_block.nonzero()[0], columns[in_block]] = -np.inf
        beats = scores >= self.expected_scores[asked, None]
        self.ahead[asked] += np.bitwise_count(np.packbits(beats, axis=1)).sum(axis=1, dtype=np.intp)
        winners = scores.argmax(axis=1)
        winning_scores = scores[np.arange(len(asked)), winners]
        better = winning_scores >= self.leading_scores[asked]
        self.leaders[asked[better]] = start + winners[better]
        self.leading_scores[asked[better]] = winning_scores[better]


def _steps(asked: np.ndarray) -> list[np.ndarray]:
    return [asked[i : i + _QUESTIONS_PER_STEP] for i in range(0, len(asked), _QUESTIONS_PER_STEP)]
