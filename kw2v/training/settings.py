"""Training settings, under gensim's names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kw2v.checks import Number, OneOf, Rule, checked_settings, whole
from kw2v.errors import SettingError

_RULES: dict[str, Rule] = {
    "sg": whole(0, 1),
    "hs": whole(0, 1),
    "cbow_mean": whole(0, 1),
    "vector_size": whole(1, 10_000),
    "window": whole(1, 10_000),
    "negative": whole(0, 1_000),
    "min_count": whole(0),
    "epochs": whole(1, 1_000_000),
    "max_final_vocab": whole(1),
    "workers": whole(1, 1_024),
    "seed": whole(0, 2**32 - 1),
    "min_n": whole(1, 100),
    "max_n": whole(1, 100),
    "bucket": whole(1, 2**31),
    "alpha": Number(1e-9, 1),
    "min_alpha": Number(0, 1),
    "sample": Number(0),
    "ns_exponent": Number(-2, 2),
    "weight_decay": Number(0, 100),
    "engine": OneOf("fast", "gensim"),
    "vectors": OneOf("input", "output", "sum"),
    "subwords": OneOf(False, True),
    "shrink_windows": OneOf(False, True),
}
_GENSIM_3_NAMES = {"size": "vector_size", "iter": "epochs"}


@dataclass(frozen=True)
class Settings:
    """Every setting of a run. docs/training.md explains each."""

    sg: int
    vector_size: int
    window: int
    min_count: int
    negative: int
    sample: float
    alpha: float
    min_alpha: float
    epochs: int
    workers: int
    engine: str
    vectors: str
    weight_decay: float
    hs: int = 0
    seed: int = 1
    ns_exponent: float = 0.75
    cbow_mean: int = 1
    shrink_windows: bool = True
    max_final_vocab: int | None = None
    subwords: bool = False
    min_n: int = 3
    max_n: int = 6
    bucket: int = 500_000

    def __post_init__(self) -> None:
        if not (self.hs or self.negative):
            raise SettingError("negative=0 leaves nothing to train: raise it, or set hs=1.")
        if self.min_alpha > self.alpha:
            raise SettingError(f"min_alpha is above alpha ({self.alpha}): lower it.")
        if self.min_n > self.max_n:
            raise SettingError(f"min_n is above max_n ({self.max_n}): lower it.")
        if self.engine == "fast" and (setting := gensim_only_setting(vars(self))):
            raise SettingError(f'The fast engine has no {setting}: use engine="gensim".')
        if self.vectors != "input" and not self.negative:
            raise SettingError(
                'Without negatives there are no output vectors: use vectors="input".'
            )
        if self.vectors != "input" and self.subwords:
            raise SettingError(
                'Unseen words have no output vectors: with subwords use vectors="input".'
            )

    def alpha_at(self, epochs_done: float) -> float:
        return float(self.alpha + (self.min_alpha - self.alpha) * epochs_done / self.epochs)


def gensim_only_setting(settings: Mapping[str, Any]) -> str | None:
    if settings.get("hs"):
        return "hierarchical softmax (hs=1)"
    return "cbow_mean=0" if settings.get("cbow_mean") == 0 and not settings.get("sg") else None


def checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were given, each possible by itself, as plain Python values."""
    for name in given.keys() & _GENSIM_3_NAMES.keys():
        raise SettingError(f"{name} is gensim 3's name: did you mean {_GENSIM_3_NAMES[name]}?")
    for name in given.keys() & {"sentences", "corpus_file"}:
        raise SettingError(f"{name} is gensim's name: pass the text first, with no name.")
    return checked_settings(given, _RULES)
