"""Where things go on the report's SVG charts. The origin is at the top left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kw2v.evaluation.projection import Arrow

WIDTH, HEIGHT = 360, 260
_MARGIN = np.array([48, 26])
_LETTER = 12


class Point(NamedTuple):
    """`x` and `y` run from 0 to 1."""

    epoch: int
    loss: float
    x: float
    y: float


class Label(NamedTuple):
    word: str
    is_start: bool
    x: float
    y: float


class Picture(NamedTuple):
    lines: list[list[float]]
    labels: list[Label]


def loss_curve(losses: Sequence[float | None]) -> list[Point]:
    """A point for each epoch whose loss was measured."""
    known = {step: loss for step, loss in enumerate(losses) if loss is not None}
    if not known:
        return []
    highest, first = max(known.values()), min(known)
    spread = highest - min(known.values()) or 1.0
    steps = max(known) - first or 1
    return [
        Point(step + 1, loss, x=(step - first) / steps, y=(highest - loss) / spread)
        for step, loss in known.items()
    ]


def arrow_picture(arrows: Sequence[Arrow]) -> Picture:
    points = np.array([point for arrow in arrows for point in (arrow.start, arrow.end)])
    spread = np.maximum(np.ptp(points, axis=0), 1e-6)
    points = _MARGIN + (points - points.min(axis=0)) / spread * ([WIDTH, HEIGHT] - 2 * _MARGIN)
    words = [word for arrow in arrows for word in arrow.pair]
    labels: dict[str, Label] = {}
    for place, (word, (x, y)) in enumerate(zip(words, points.tolist(), strict=True)):
        if word not in labels:
            spots = _spots(Label(word, place % 2 == 0, x, y))
            labels[word] = min(spots, key=lambda s: sum(_overlap(s, o) for o in labels.values()))
    return Picture(points.reshape(-1, 4).round(1).tolist(), list(labels.values()))


def _half_width(label: Label) -> float:
    return sum(0.6 if letter.isascii() else 1 for letter in label.word) * _LETTER / 2


def _spots(label: Label) -> list[Label]:
    """Centres for a label around its point, nearest first, all inside the picture."""
    half = _half_width(label)
    steps = [
        (side * (half + 5), rise * _LETTER)
        for side, rise in [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)]
    ] + [(0, -2 * _LETTER), (0, 2 * _LETTER)]
    return [
        label._replace(x=min(max(label.x + dx, half), WIDTH - half), y=label.y + dy)
        for dx, dy in steps
    ]


def _overlap(first: Label, second: Label) -> float:
    across = _half_width(first) + _half_width(second) + 2 - abs(first.x - second.x)
    return max(across, 0) * max(_LETTER + 1 - abs(first.y - second.y), 0)
