"""The settings that the user leaves open."""

from typing import Any

from kw2v.training.settings import Settings, gensim_only_setting
from kw2v.workers import worker_count


def default_settings(given: dict[str, Any], tokens: int) -> dict[str, Any]:
    chosen = {
        "sg": 1,
        "vector_size": 100,
        "window": 5,
        "min_count": 5,
        "negative": 5,
        "sample": 1e-3,
        "alpha": 0.025,
        "epochs": 5,
        "vectors": "input",
        "weight_decay": 0.0,
        **given,
    }
    chosen.setdefault("min_alpha", min(1e-4, chosen["alpha"]))
    chosen.setdefault("engine", "gensim" if gensim_only_setting(chosen) else "fast")
    return chosen


def with_defaults(given: dict[str, Any], tokens: int) -> Settings:
    return Settings(**{"workers": worker_count(None), **default_settings(given, tokens)})
