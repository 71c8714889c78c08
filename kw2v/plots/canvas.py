"""Figures that can write Hangul anywhere, and leave matplotlib's settings alone."""

import io
from collections.abc import Sequence
from importlib.metadata import distribution
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

# DejaVu Sans has the minus sign that NanumGothic lacks. The rest, where installed, add rare Hanja.
_FONTS = (
    "NanumGothic",
    "DejaVu Sans",
    "Malgun Gothic",
    "Apple SD Gothic Neo",
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
)
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])
_GAPS = (5, 13, 22)  # in points


class NotebookFigure(Figure):
    """Outside pyplot, a figure is shown once and freed with its last reference."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def text_style() -> dict[str, Any]:
    """For every text: fonts with Hangul, and no reading of $ as mathematics."""
    manager = font_manager.fontManager
    if not any(font.name == _FONTS[0] for font in manager.ttflist):
        # Importing the package would change rcParams, and fails on Python 3.12.
        package = distribution("koreanize-matplotlib")
        manager.addfont(str(package.locate_file("koreanize_matplotlib/fonts/NanumGothic.ttf")))
    installed = {font.name for font in manager.ttflist}
    families = [name for name in _FONTS if name in installed]
    return {"fontfamily": families, "parse_math": False, "usetex": False}


def new_axes(width: float, height: float, title: str) -> tuple[Figure, Axes]:
    figure = NotebookFigure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    axes = figure.add_subplot()
    axes.grid(False)
    axes.set_title(title)
    # What the user writes there later can then be Korean too.
    for text in (axes.title, axes.xaxis.label, axes.yaxis.label):
        text.set(**text_style())
    return figure, axes


def label_points(figure: Figure, axes: Axes, words: Sequence[str], points: np.ndarray) -> None:
    """Write each word where it covers least, earlier words first. Call it last."""
    figure.draw_without_rendering()
    style, pixels_per_point = text_style(), figure.dpi / 72
    centres = axes.transData.transform(points)
    taken = np.hstack([centres - 3 * pixels_per_point, centres + 3 * pixels_per_point])
    for word, point, centre in zip(words, points, centres, strict=True):
        label = axes.annotate(
            word,
            point,
            (0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=10,
            bbox={"facecolor": axes.get_facecolor(), "alpha": 0.7, "linewidth": 0, "pad": 0},
            in_layout=False,
            **style,
        )
        half = np.array(label.get_window_extent().size) / 2 + 1
        steps = np.vstack([_SIDES * (half + gap * pixels_per_point) for gap in _GAPS])
        boxes = np.hstack([centre + steps - half, centre + steps + half])
        best = int(np.argmin(_covered(boxes, taken) + _outside(boxes, axes.bbox)))
        label.xyann = tuple(steps[best] / pixels_per_point)
        taken = np.vstack([taken, boxes[best]])
        if best >= len(_SIDES):
            edge = np.clip(0, steps[best] - half, steps[best] + half) / pixels_per_point
            line = {"arrowstyle": "-", "color": "0.65", "linewidth": 0.6, "shrinkA": 0}
            axes.annotate("", point, tuple(edge), textcoords="offset points", arrowprops=line)


def _covered(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The area that each box shares with the others. A box is (left, bottom, right, top)."""
    lows = np.maximum(boxes[:, None, :2], others[:, :2])
    highs = np.minimum(boxes[:, None, 2:], others[:, 2:])
    return (highs - lows).clip(0).prod(axis=2).sum(axis=1)


def _outside(boxes: np.ndarray, frame: Bbox) -> np.ndarray:
    return (boxes[:, 2:] - boxes[:, :2]).prod(axis=1) - _covered(boxes, np.array([frame.extents]))
