"""Rank the expected answers of many analogies at once.

Questions share their words. So each word's cosines with the vocabulary are computed once, and a
question's scores are one sum (3CosAdd) or product (3CosMul) of two ready rows. An upper bound
then spares even that for most of the vocabulary. It is tightest for questions of one section.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

# These bound memory, whatever the size of the vocabulary or of the test set.
QUESTIONS_PER_BATCH = 1024
WORDS_PER_BLOCK = 2048
# A step of this many scores stays in the processor's cache.
_SCORES_PER_STEP = 1 << 16
# Keeps the bound above a score that rounding has moved.
_SLACK = 1e-4
# As in gensim's most_similar_cosmul.
_COSMUL_EPSILON = 1e-6


class Method(NamedTuple):
    """A word's score is `join(relation(cos a, cos b), scale(cos c))`."""

    scale: Callable[[np.ndarray], np.ndarray]
    relation: Callable[[np.ndarray, np.ndarray], np.ndarray]
    join: np.ufunc
    unjoin: np.ufunc
    names_answers: bool


COSADD = Method(
    lambda cosines: cosines, lambda a, b: b - a, np.add, np.subtract, names_answers=True
)
COSMUL = Method(
    lambda cosines: 0.5 * cosines + 0.5,
    lambda a, b: b / (a + _COSMUL_EPSILON),
    np.multiply,
    np.divide,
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
        self.pair_of = pair_of.ravel()
        self.c, self.c_of = np.unique(inputs[:, 2], return_inverse=True)
        a, b, c = method.scale(to_expected)
        self.expected_scores = method.join(method.relation(a, b), c)
        self.ahead = np.zeros(len(questions), np.intp)
        self.leaders = questions[:, 3].copy()
        self.leading_scores = self.expected_scores.copy()

    def admit(self, cosines: np.ndarray, start: int) -> None:
        counting = self.ahead < self.depth
        running = np.flatnonzero(counting | self.method.names_answers)
        if not len(running):
            return
        # A word matters to a question only if its score reaches the question's bar.
        bars = np.where(counting, self.expected_scores, self.leading_scores)[running]
        scaled = self.method.scale(cosines)
        relations = self.method.relation(scaled[self.a], scaled[self.b])
        nearness = scaled[self.c]
        hopeful = self._hopeful(relations, nearness, running, bars)
        if not len(hopeful):
            return
        relations, nearness = relations.take(hopeful, axis=1), nearness.take(hopeful, axis=1)
        step = max(_SCORES_PER_STEP // len(hopeful), 1)
        for first in range(0, len(running), step):
            asked = running[first : first + step]
            scores = relations[self.pair_of[asked]]
            self.method.join(scores, nearness[self.c_of[asked]], out=scores)
            reached = scores.max(axis=1) >= bars[first : first + step]
            if reached.any():
                self._count(asked[reached], scores[reached], start + hopeful)

    def _hopeful(
        self, relations: np.ndarray, nearness: np.ndarray, running: np.ndarray, bars: np.ndarray
    ) -> np.ndarray:
        """The words that reach some c's lowest bar when joined with their best relation."""
        lowest = np.full(len(self.c), np.inf, np.float32)
        np.minimum.at(lowest, self.c_of[running], bars - np.float32(_SLACK))
        with np.errstate(divide="ignore", invalid="ignore"):
            needed = self.method.unjoin(lowest[:, None], nearness).min(axis=0)
        return np.flatnonzero(~(relations.max(axis=0) < needed))

    def _count(self, asked: np.ndarray, scores: np.ndarray, rows: np.ndarray) -> None:
        own = self.questions[asked]
        columns = np.searchsorted(rows, own).clip(max=len(rows) - 1)
        is_here = rows[columns] == own
        scores[is_here.nonzero()[0], columns[is_here]] = -np.inf
        beats = scores >= self.expected_scores[asked, None]
        self.ahead[asked] += np.bitwise_count(np.packbits(beats, axis=1)).sum(axis=1, dtype=np.intp)
        winners = scores.argmax(axis=1)
        winning_scores = scores[np.arange(len(asked)), winners]
        better = winning_scores >= self.leading_scores[asked]
        self.leaders[asked[better]] = rows[winners[better]]
        self.leading_scores[asked[better]] = winning_scores[better]
