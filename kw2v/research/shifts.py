"""How far each word moves between two spaces, and whether chance explains it."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy import linalg, stats

from kw2v.errors import InputError
from kw2v.model import Model
from kw2v.model.model import unit

MIN_SHARED_WORDS = 20
_MOST_ANCHORS = 5000
_POINTS_PER_BAND = 300


def measure_shifts(a: Model, b: Model) -> pd.DataFrame:
    """For each shared word: its counts, and 1 - cosine after turning one space onto the other."""
    words = [word for word in a.words if word in b.index]
    if len(words) < MIN_SHARED_WORDS:
        raise InputError(
            f"The two sides share only {len(words)} words: give more text, or lower min_count."
        )
    sides, counts = [], []
    for model in (a, b):
        rows = [model.index[word] for word in words]
        vectors = model.unit_vectors[rows]
        sides.append(unit(vectors - vectors.mean(axis=0)))
        counts.append(np.asarray(model.counts)[rows])
    # Frequent words have the surest vectors, so they decide the rotation.
    anchors = np.argsort(-np.minimum(*counts), kind="stable")[:_MOST_ANCHORS]
    rotation, _ = linalg.orthogonal_procrustes(sides[0][anchors], sides[1][anchors])
    shift = 1 - np.einsum("ij,ij->i", sides[0] @ rotation, sides[1]).astype(float)
    return pd.DataFrame(
        {"shift": shift.clip(1e-6), "count_a": counts[0], "count_b": counts[1]}, words
    )


def judge_shifts(real: pd.DataFrame, controls: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The shift that chance gives each word, and its q-value (Benjamini-Hochberg).

    On a log scale, a word's chance shift is the controls' level at its frequency, plus how far
    that word lay above the level in the controls. What is left over in the controls, each judged
    by the others, shows how large a surplus chance can give.
    """
    pooled = pd.concat(controls)
    size_ratio = pooled["count_b"].sum() / pooled["count_a"].sum()

    def rarity(table: pd.DataFrame) -> pd.Series:
        # The side with less evidence sets the noise.
        return np.log(np.minimum(table["count_a"] * size_ratio, table["count_b"]))

    level = _curve(rarity(pooled), np.log(pooled["shift"]), "mean")
    above = np.log(pooled["shift"]) - level(rarity(pooled))
    totals, seen = above.groupby(level=0).sum(), above.groupby(level=0).size()
    # The extra 1 in each divisor pulls a word that few controls have seen towards the level.
    left_over = above - (totals[above.index] - above) / seen[above.index]
    spread = _curve(rarity(pooled), left_over, "std")
    tails = stats.t.fit(left_over / spread(rarity(pooled)), floc=0)

    own = (totals / (seen + 1)).reindex(real.index, fill_value=0)
    expected = level(rarity(real)) + own
    p_values = stats.t.sf((np.log(real["shift"]) - expected) / spread(rarity(real)), *tails)
    q_values = stats.false_discovery_control(p_values)
    return pd.DataFrame({"chance_shift": np.exp(expected), "q_value": q_values})


def _curve(x: pd.Series, y: pd.Series, statistic: str) -> Callable[[pd.Series], np.ndarray]:
    """A statistic of y in bands of x, joined by straight lines."""
    bands = np.argsort(np.argsort(x.to_numpy(), kind="stable")) * _band_count(len(x)) // len(x)
    centres = x.groupby(bands).mean().to_numpy()
    values = y.groupby(bands).agg(statistic).to_numpy()
    return lambda points: np.interp(points, centres, values)


def _band_count(points: int) -> int:
    return max(1, min(points // _POINTS_PER_BAND, 100))
