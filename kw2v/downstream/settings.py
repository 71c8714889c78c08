"""The settings of a classifier."""

import math
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from kw2v.errors import SettingError
from kw2v.model.encoder import check_whole

_CHOICES: dict[str, tuple] = {
    "network": ("lstm", "gru", "rnn", "linear"),
    "embeddings": ("tuned", "frozen", "random"),
    "bidirectional": (True, False),
}
_WHOLE_RANGES = {
    "hidden_size": (1, 4096),
    "layers": (1, 16),
    "epochs": (1, 10_000),
    "batch_size": (1, 65_536),
    "max_length": (1, 10_000),
    "seed": (0, 2**32 - 1),
}
_REAL_RANGES = {"learning_rate": (1e-6, 1), "dropout": (0, 0.9), "adversarial": (0, 1)}
_USUAL_EPOCHS, _MOST_EPOCHS, _FEWEST_STEPS = 4, 30, 200


@dataclass(frozen=True)
class Settings:
    """docs/classification.md explains each. None follows the number of training texts."""

    network: str = "lstm"
    embeddings: str = "tuned"
    bidirectional: bool = True
    hidden_size: int = 128
    layers: int = 1
    epochs: int | None = None
    batch_size: int | None = None
    learning_rate: float = 6e-3
    dropout: float = 0.2
    adversarial: float = 0.1
    max_length: int = 256
    seed: int = 1

    @classmethod
    def checked(cls, given: dict[str, Any]) -> "Settings":
        given = {name: value for name, value in given.items() if value is not None}
        names = [field.name for field in fields(cls)]
        for name, value in given.items():
            if name not in names:
                raise SettingError(f"There is no setting {name}: use {', '.join(names)}.")
            given[name] = _checked(name, value)
        if given.get("network") == "linear":
            if given.setdefault("embeddings", "frozen") != "frozen":
                raise SettingError("The linear probe takes frozen vectors: leave out embeddings.")
            if unused := sorted(given.keys() - {"network", "embeddings"}):
                raise SettingError(f"The linear probe has no {unused[0]}: leave it out.")
        return cls(**given)

    @property
    def is_linear(self) -> bool:
        return self.network == "linear"

    def sized_for(self, text_count: int) -> "Settings":
        """A small set gets smaller batches and more passes, or it would have too few updates."""
        batch_size = self.batch_size or min(max(text_count // 100, 16), 128)
        needed = math.ceil(_FEWEST_STEPS / math.ceil(text_count / batch_size))
        epochs = self.epochs or min(max(_USUAL_EPOCHS, needed), _MOST_EPOCHS)
        return replace(self, batch_size=batch_size, epochs=epochs)

    def in_use(self) -> dict[str, Any]:
        """Those that had an effect."""
        if self.is_linear:
            return {"network": self.network, "embeddings": self.embeddings}
        return asdict(self)


def _checked(name: str, value: Any) -> Any:
    if name in _WHOLE_RANGES:
        check_whole(name, value, *_WHOLE_RANGES[name])
        return int(value)
    if name in _REAL_RANGES:
        low, high = _REAL_RANGES[name]
        if not isinstance(value, int | float) or not low <= value <= high:
            raise SettingError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
        return value
    value = value.lower() if isinstance(value, str) else value
    if value not in _CHOICES[name]:
        choices = ", ".join(map(str, _CHOICES[name]))
        raise SettingError(f"{name} cannot be {value!r}: choose from {choices}.")
    return value
