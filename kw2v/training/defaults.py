"""The settings that the user leaves open."""

from typing import Any

from kw2v.corpus import Corpus
from kw2v.training.settings import Settings, gensim_only_setting


def with_defaults(given: dict[str, Any], corpus: Corpus) -> Settings:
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
        **given,
    }
    chosen.setdefault("min_alpha", min(1e-4, chosen["alpha"]))
    chosen.setdefault("engine", "gensim" if gensim_only_setting(chosen) else "fast")
    return Settings(**chosen)
