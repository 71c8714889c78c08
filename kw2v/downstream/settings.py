"""The settings of a classifier."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from kw2v.checks import Number, OneOf, Rule, checked_settings, whole
from kw2v.errors import SettingError

_RULES: dict[str, Rule] = {
    "network": OneOf("lstm", "gru", "rnn", "linear"),
    "embeddings": OneOf("tuned", "frozen", "random"),
    "bidirectional": OneOf(True, False),
    "hidden_size": whole(1, 4096),
    "layers": whole(1, 16),
    "epochs": whole(1, 10_000),
    "batch_size": whole(1, 65_536),
    "max_length": whole(1, 10_000),
    "seed": whole(0, 2**32 - 1),
    "learning_rate": Number(1e-6, 1),
    "dropout": Number(0, 0.9),
    "adversarial": Number(0, 1),
}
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
        given = checked_settings(given, _RULES)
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
