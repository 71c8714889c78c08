"""A neighbourhood, analogy arrows and a heat map."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kw2v.errors import InputError
from kw2v.model import Model
from kw2v.model.model import check_model, spaced_words, unit
from kw2v.model.neighbourhood import MOST_WORDS, neighbourhood
from kw2v.model.plane import METHODS, on_plane
from kw2v.plots.canvas import label_points, new_axes, text_style

_BLUE, _ORANGE = "#3b7ddd", "#e08214"
_MOST_WORDS_WITH_NUMBERS = 16


def plot_neighbours(model: Model, query: str, topn: int = 20, method: str = "pca") -> Figure:
    """A map of a word, or a formula such as "한국 + 도쿄 - 서울", among its nearest words.

    Args:
        method: "pca" or "tsne".
    """
    found = neighbourhood(model, query, topn, method)
    asked = len(found.terms)
    figure, axes = _map(found.points, method, title=query)
    x, y = found.points.T
    cosines = [cosine for _, cosine in found.neighbours]
    dots = axes.scatter(x[asked:], y[asked:], c=cosines, cmap="viridis_r", s=36)
    axes.scatter(x[:asked], y[:asked], color="#d1403a", marker="*", s=110)
    figure.colorbar(dots, label="cosine", shrink=0.6, aspect=30)
    words = [term.word for _, term in found.terms] + [word for word, _ in found.neighbours]
    label_points(figure, axes, words, found.points)
    return figure


def plot_analogies(model: Model, pairs: Iterable[Sequence[str]] | Mapping[str, str]) -> Figure:
    """An arrow for each pair, such as ("한국", "서울"). Parallel arrows show one relation."""
    listed = list(pairs.items() if isinstance(pairs, Mapping) else pairs)
    if any(isinstance(pair, str) or len(pair) != 2 for pair in listed):
        raise InputError('Give pairs of words, like [("한국", "서울"), ("일본", "도쿄")].')
    words = list(dict.fromkeys(word for pair in listed for word in pair))
    points = on_plane(_unit_vectors(model, words))
    figure, axes = _map(points, "pca", title="")
    places = dict(zip(words, points, strict=True))
    arrow = {"arrowstyle": "-|>", "color": "0.6", "shrinkA": 4, "shrinkB": 4}
    for start, end in listed:
        axes.annotate("", places[end], places[start], arrowprops=arrow, zorder=0.5)
    starts = {start for start, _ in listed}
    colours = [_BLUE if word in starts else _ORANGE for word in words]
    axes.scatter(points[:, 0], points[:, 1], c=colours, s=36)
    label_points(figure, axes, words, points)
    return figure


def plot_similarity(
    model: Model, words: str | Iterable[str], columns: str | Iterable[str] | None = None
) -> Figure:
    """A heat map of the cosines between words, on a fixed scale from -1 to 1.

    Args:
        columns: other words to set against `words`; by default the same.
    """
    down = spaced_words(words)
    across = down if columns is None else spaced_words(columns)
    cosines = _unit_vectors(model, down) @ _unit_vectors(model, across).T
    has_numbers = max(cosines.shape) <= _MOST_WORDS_WITH_NUMBERS
    cell = 0.5 if has_numbers else 0.2
    figure, axes = new_axes(2.6 + cell * len(across), 1.5 + cell * len(down), title="")
    image = axes.imshow(cosines, cmap="RdBu_r", vmin=-1, vmax=1, interpolation="nearest")
    style = text_style()
    axes.set_xticks(
        range(len(across)), across, rotation=45, ha="right", rotation_mode="anchor", **style
    )
    axes.set_yticks(range(len(down)), down, **style)
    axes.tick_params(length=0)
    figure.colorbar(image, label="cosine", shrink=0.8, ticks=[-1, -0.5, 0, 0.5, 1])
    if has_numbers:
        for (row, column), cosine in np.ndenumerate(cosines):
            ink = "white" if abs(cosine) > 0.6 else "black"
            axes.text(column, row, f"{cosine:z.2f}", ha="center", va="center", color=ink, size=9)
    return figure


def _map(points: np.ndarray, method: str, title: str) -> tuple[Figure, Axes]:
    scale = max(len(points) / 40, 1) ** 0.5
    figure, axes = new_axes(7.5 * scale, 5.5 * scale, title)
    axes.set(xticks=[], yticks=[], xlabel=f"{METHODS[method]} 1", ylabel=f"{METHODS[method]} 2")
    axes.margins(0.1)
    for spine in axes.spines.values():
        spine.set_color("0.8")
    return figure, axes


def _unit_vectors(model: Model, words: list[str]) -> np.ndarray:
    check_model(model)
    if not 1 <= len(words) <= MOST_WORDS:
        raise InputError(f"A plot takes from 1 to {MOST_WORDS} words, not {len(words):,}.")
    return unit(np.array([model[word] for word in words]))
