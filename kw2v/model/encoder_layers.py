"""A matrix as the Embedding layer of PyTorch or Keras."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from kw2v.errors import import_extra
from kw2v.storage import read_json


def torch_embedding(matrix: np.ndarray, trainable: bool) -> Any:
    torch = import_extra("torch", "torch")
    # torch.tensor copies, so that tuning leaves the caller's matrix alone.
    rows = torch.tensor(matrix)
    return torch.nn.Embedding.from_pretrained(rows, freeze=not trainable, padding_idx=0)


def keras_embedding(matrix: np.ndarray, trainable: bool, options: dict[str, Any]) -> Any:
    options = {"mask_zero": True, **options}
    return import_keras().layers.Embedding(
        *matrix.shape, weights=[matrix.copy()], trainable=trainable, **options
    )


def import_keras() -> Any:
    """Import Keras, on PyTorch if it would otherwise look for a TensorFlow that is not there."""
    if "keras" not in sys.modules and _keras_lacks_its_back_end():
        import_extra("torch", "keras")
        os.environ["KERAS_BACKEND"] = "torch"
        # A failed `import keras` leaves parts behind that remember TensorFlow.
        for name in [name for name in sys.modules if name.startswith("keras.")]:
            del sys.modules[name]
    return import_extra("keras", "keras")


def _keras_lacks_its_back_end() -> bool:
    if os.environ.get("KERAS_BACKEND") or find_spec("tensorflow"):
        return False
    folder = Path(os.environ.get("KERAS_HOME", os.path.expanduser("~/.keras")))
    try:
        return bool(read_json(folder / "keras.json")["backend"] == "tensorflow")
    except (OSError, ValueError, KeyError):
        return True
