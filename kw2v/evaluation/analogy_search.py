"""Solve many analogies at once by 3CosAdd."""

import numpy as np

# One block of scores is 8 MB, whatever the size of the vocabulary or of the test set.
QUESTIONS_PER_BLOCK = 512
WORDS_PER_BLOCK = 4096


def best_rows(unit_vectors: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """For each (a, b, c) of row numbers, the row nearest to b - a + c, other than those three."""
    best = np.empty(len(inputs), dtype=np.intp)
    for start in range(0, len(inputs), QUESTIONS_PER_BLOCK):
        block = slice(start, start + QUESTIONS_PER_BLOCK)
        a, b, c = unit_vectors[inputs[block].T]
        best[block] = _nearest_rows(unit_vectors, b - a + c, excluded=inputs[block])
    return best


def _nearest_rows(
    unit_vectors: np.ndarray, targets: np.ndarray, excluded: np.ndarray
) -> np.ndarray:
    nearest = np.zeros(len(targets), dtype=np.intp)
    nearest_scores = np.full(len(targets), -np.inf)
    for start in range(0, len(unit_vectors), WORDS_PER_BLOCK):
        scores = targets @ unit_vectors[start : start + WORDS_PER_BLOCK].T
        columns = excluded - start
        in_block = (columns >= 0) & (columns < scores.shape[1])
        scores[in_block.nonzero()[0], columns[in_block]] = -np.inf
        winners = scores.argmax(axis=1)
        winning_scores = scores[np.arange(len(targets)), winners]
        better = winning_scores > nearest_scores
        nearest[better] = start + winners[better]
        nearest_scores[better] = winning_scores[better]
    return nearest
