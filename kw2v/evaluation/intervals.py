"""95% intervals by resampling word pairs."""

from collections.abc import Sequence

import numpy as np

from kw2v.evaluation.sets import Question

DRAWS = 1000
SEED = 1
_DRAWS_AT_ONCE = 100
_FEWEST_PAIRS = 3


def resampled_accuracies(
    questions: Sequence[Question], correct: Sequence[bool], section_number: int
) -> np.ndarray | None:
    """The accuracy on each of many redrawn sections; None if there are too few pairs to draw.

    Questions that share a pair stand or fall together. So the pairs are drawn, with replacement,
    and a question counts once for each way in which the drawn pairs make it.
    """
    from scipy.sparse import csr_array

    numbers: dict[frozenset[str], int] = {}
    given, asked = np.array(
        [[numbers.setdefault(frozenset(p), len(numbers)) for p in q.pairs] for q in questions]
    ).T
    count = len(numbers)
    if count < _FEWEST_PAIRS:
        return None
    grids = [
        csr_array((values, (given, asked)), shape=(count, count))
        for values in (np.array(correct, float), np.ones(len(questions)))
    ]
    rng = np.random.default_rng([SEED, section_number])
    accuracies = np.full((DRAWS // _DRAWS_AT_ONCE, _DRAWS_AT_ONCE), np.mean(correct))
    for part in accuracies:
        times = rng.multinomial(count, np.full(count, 1 / count), size=len(part)).T
        right, total = ((times * (grid @ times)).sum(axis=0) for grid in grids)
        np.divide(right, total, out=part, where=total > 0)
    return accuracies.ravel()


def interval(draws: np.ndarray | None) -> tuple[float, float] | tuple[None, None]:
    if draws is None:
        return None, None
    low, high = np.percentile(draws, [2.5, 97.5])
    return float(low), float(high)
