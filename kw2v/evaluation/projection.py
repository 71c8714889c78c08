"""Word pairs on the plane of their two principal components."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from kw2v.evaluation.sets import Pair
from kw2v.model.plane import on_plane

PAIRS_PER_PICTURE = 8


class Arrow(NamedTuple):
    pair: Pair
    start: tuple[float, float]
    end: tuple[float, float]


def project(pairs: list[Pair], rows: Mapping[str, int], unit_vectors: np.ndarray) -> list[Arrow]:
    """The first pairs that the model knows: they are not picked for looking good."""
    known: list[Pair] = []
    for a, b in pairs:
        if len(known) < PAIRS_PER_PICTURE and a in rows and b in rows and (b, a) not in known:
            known.append((a, b))
    if len(known) < 2 or unit_vectors.shape[1] < 2:
        return []
    vectors = unit_vectors[[rows[word] for pair in known for word in pair]]
    points = on_plane(vectors).reshape(-1, 2, 2).tolist()
    return [
        Arrow(p, tuple(start), tuple(end)) for p, (start, end) in zip(known, points, strict=True)
    ]
