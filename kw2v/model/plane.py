"""Vectors as points on a plane."""

import numpy as np

from kw2v.errors import SettingError

METHODS = {"pca": "PCA", "tsne": "t-SNE"}


def on_plane(vectors: np.ndarray, method: str = "pca") -> np.ndarray:
    """An (x, y) for each row. The same rows always give the same points."""
    if method not in METHODS:
        raise SettingError(f"There is no map by {method!r}: choose pca or tsne.")
    left, sizes, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    points = np.pad((left * sizes)[:, :2], ((0, 0), (0, max(2 - len(sizes), 0))))
    # Three points lie on a plane as they are, and t-SNE cannot start from one spot.
    if method == "pca" or len(vectors) <= 3 or sizes[0] < 1e-6:
        return points
    return _tsne(vectors, start=points)


def _tsne(vectors: np.ndarray, start: np.ndarray) -> np.ndarray:
    from sklearn.manifold import TSNE

    return TSNE(
        perplexity=min(30, len(vectors) / 4),
        init=start / start[:, 0].std() * 1e-4,
        # The automatic rate is at least 50, which flings a few dozen points apart.
        learning_rate=max(len(vectors) / 12, 2),
        max_iter=500,
        method="exact",
    ).fit_transform(vectors)
