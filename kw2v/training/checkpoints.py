"""Weights saved between the epochs of a long run, so that the same call can resume it."""

import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import numpy as np
import xxhash

from kw2v.console import log
from kw2v.decoding import ARCHIVE_ERRORS
from kw2v.model.weights import trained_arrays
from kw2v.storage import cache_folder, replacing_file, value_digest
from kw2v.training.data import TrainingData
from kw2v.training.settings import Settings
from kw2v.version import VERSION

SECONDS_BETWEEN = 60.0


class Checkpoint:
    def __init__(self, network: Any, data: TrainingData, settings: Settings) -> None:
        self._layers = trained_arrays(network)
        # The starting weights tell a continued run from a fresh one.
        start = xxhash.xxh3_128_hexdigest(self._layers["inputs"].data)
        key = value_digest([VERSION, data.corpus.folder.name, asdict(settings), start])
        self._path = cache_folder() / "checkpoints" / f"{key}.npz"
        self._saved_at = time.monotonic()

    def restore(self) -> list[float]:
        """Load the saved weights, if any, and return the losses of the epochs that made them."""
        try:
            with np.load(self._path) as file:
                saved = {name: file[name] for name in (*self._layers, "losses")}
        except FileNotFoundError:
            return []
        except ARCHIVE_ERRORS:
            log.warning("The checkpoint %s is damaged; training from the start.", self._path)
            return []
        for name, layer in self._layers.items():
            layer[:] = saved[name]
        log.info("Resuming after epoch %d.", len(saved["losses"]))
        return list(saved["losses"].tolist())

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= SECONDS_BETWEEN

    def save(self, losses: list[float]) -> None:
        try:
            with replacing_file(self._path) as draft:
                arrays: dict[str, Any] = {"losses": losses, **self._layers}
                np.savez(draft, **arrays)
        except OSError as error:
            log.warning("No checkpoint was saved (%s); training goes on.", error)
        self._saved_at = time.monotonic()

    def discard(self) -> None:
        # With the checkpoint go the drafts that killed runs have left.
        for path in self._path.parent.glob(f"*{self._path.name}"):
            with suppress(OSError):
                path.unlink()
