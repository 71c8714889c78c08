"""Place the loss of each epoch on a chart."""

from collections.abc import Sequence
from typing import NamedTuple


class Point(NamedTuple):
    """`x` and `y` run from 0 to 1, starting at the top left, as in SVG."""

    epoch: int
    loss: float
    x: float
    y: float


def loss_curve(losses: Sequence[float]) -> list[Point]:
    highest = max(losses)
    spread = highest - min(losses) or 1.0
    steps = max(len(losses) - 1, 1)
    return [
        Point(step + 1, loss, x=step / steps, y=(highest - loss) / spread)
        for step, loss in enumerate(losses)
    ]
