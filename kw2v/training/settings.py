"""Training settings, under gensim's names."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any

from kw2v.errors import SettingError

_WHOLE_RANGES = {
    "sg": (0, 1),
    "hs": (0, 1),
    "cbow_mean": (0, 1),
    "vector_size": (1, 10_000),
    "window": (1, 10_000),
    "negative": (0, 1_000),
    "min_count": (0, 2**62),
    "epochs": (1, 1_000_000),
    "max_final_vocab": (1, 2**31),
    "workers": (1, 1_024),
    "seed": (0, 2**32 - 1),
    "min_n": (1, 100),
    "max_n": (1, 100),
    "bucket": (1, 2**31),
}
_REAL_RANGES = {
    "alpha": (1e-9, 1),
    "min_alpha": (0, 1),
    "sample": (0, 1e12),
    "ns_exponent": (-2, 2),
    "weight_decay": (0, 100),
}
_CHOICES: dict[str, tuple] = {
    "engine": ("fast", "gensim"),
    "vectors": ("input", "output", "sum"),
    "subwords": (False, True),
    "shrink_windows": (False, True),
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
    return {name: _checked(name, value) for name, value in given.items() if value is not None}


def _checked(name: str, value: Any) -> Any:
    if name in _CHOICES:
        choices = _CHOICES[name]
        if value not in choices:
            raise SettingError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
        return choices[choices.index(value)]
    kinds: list[Any] = [(_WHOLE_RANGES, Integral, int), (_REAL_RANGES, Real, float)]
    for ranges, kind, plain in kinds:
        if name in ranges:
            low, high = ranges[name]
            if not (isinstance(value, kind) and low <= plain(value) <= high):
                number = "a whole number" if plain is int else "a number"
                upto = f"from {low} to {high:,}" if high < 2**31 else f"of {low} or more"
                raise SettingError(f"{name} must be {number} {upto}, not {value!r}.")
            return plain(value)
    names = [each.name for each in fields(Settings)]
    near = (
        [_GENSIM_3_NAMES[name]]
        if name in _GENSIM_3_NAMES
        else difflib.get_close_matches(name, names)
    )
    fix = f"did you mean {near[0]}?" if near else f"the settings are {', '.join(names)}."
    raise SettingError(f"There is no setting {name!r}: {fix}")
