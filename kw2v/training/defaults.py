"""The settings that the user leaves open. docs/training.md says how they were chosen."""

from typing import Any

from kw2v.training.settings import Settings, gensim_only_setting
from kw2v.workers import worker_count

_COLUMNS = ("vector_size", "window", "min_count", "sample", "epochs", "weight_decay", "vectors")
_BY_LEAST_TOKENS = {
    0: (100, 6, 2, 1e-3, 40, 1.5, "input"),
    100_000: (100, 6, 3, 1e-3, 40, 3.0, "input"),
    1_000_000: (200, 6, 5, 1e-3, 25, 3.0, "input"),
    8_000_000: (200, 8, 5, 1e-4, 25, 8.0, "sum"),
    100_000_000: (300, 8, 5, 1e-4, 10, 8.0, "sum"),
}
# Bounds the time that a default run takes on a very large corpus.
_TOKEN_BUDGET = 1_500_000_000
_GENSIM_EPOCHS, _GENSIM_ALPHA = 5, 0.025
_SKIPGRAM_DECAY = 8.0


def default_settings(given: dict[str, Any], tokens: int) -> dict[str, Any]:
    row = _BY_LEAST_TOKENS[max(least for least in _BY_LEAST_TOKENS if least <= tokens)]
    chosen: dict[str, Any] = dict(zip(_COLUMNS, row, strict=True))
    chosen |= {"sg": 0, "negative": 5, "alpha": 0.05}
    chosen["epochs"] = max(_GENSIM_EPOCHS, min(chosen["epochs"], _TOKEN_BUDGET // tokens))
    if given.get("sg", given.get("subwords")):
        # Skip-gram learns more in an epoch, and overfits sooner.
        epochs = max(_GENSIM_EPOCHS, chosen["epochs"] // 2)
        chosen |= {"sg": 1, "epochs": epochs, "weight_decay": _SKIPGRAM_DECAY, "vectors": "input"}
    if given.get("subwords") or gensim_only_setting(given):
        # These move many rows, or the same few, at every step.
        chosen |= {"alpha": _GENSIM_ALPHA, "weight_decay": 0.0, "vectors": "input"}
    if given.get("epochs", chosen["epochs"]) <= _GENSIM_EPOCHS:
        # Too short to overfit; and a call copied from a gensim tutorial gets plain word2vec.
        chosen |= {"weight_decay": 0.0, "vectors": "input"}
    chosen |= given
    chosen.setdefault("min_alpha", min(1e-4, chosen["alpha"]))
    chosen.setdefault("engine", "gensim" if gensim_only_setting(chosen) else "fast")
    return chosen


def with_defaults(given: dict[str, Any], tokens: int) -> Settings:
    return Settings(**{"workers": worker_count(None), **default_settings(given, tokens)})
