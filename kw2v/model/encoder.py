"""From raw texts to the ids and the matrix that a neural network takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from kw2v.checks import check_whole
from kw2v.errors import InputError
from kw2v.model.encoder_file import read_archive, write_archive
from kw2v.model.encoder_layers import keras_embedding, torch_embedding
from kw2v.storage import StrPath
from kw2v.text import Tokenizer
from kw2v.text.batches import tokenized, warn_if_raw
from kw2v.text.intake import Texts
from kw2v.text.tokens import Tokens

PADDING, UNKNOWN = 0, 1
SPECIAL_WORDS = ("<pad>", "<unk>")
MAX_LENGTH = 1_000_000


@dataclass(frozen=True)
class Encoded:
    ids: np.ndarray
    """int64, a row for each text, padded at the end."""
    lengths: np.ndarray
    """The ids in each row before its padding; at least 1."""

    @property
    def mask(self) -> np.ndarray:
        return self.ids != PADDING


class Encoder:
    """Turns raw texts, or token lists, into padded ids. `Model.encoder` makes one.

    Attributes:
        words: the word of each id; 0 is padding and 1 is any unknown word.
        matrix: the float32 row of each id.
        max_length: the width of the ids. None pads to the longest text of each call.
        other_spellings: ids for tokens that differ from their word in case or by a tag.
    """

    def __init__(
        self,
        words: Sequence[str],
        matrix: np.ndarray,
        tokenizer: Tokenizer,
        max_length: int | None = None,
        other_spellings: Mapping[str, int] | None = None,
    ) -> None:
        if max_length is not None:
            check_whole("max_length", max_length, 1, MAX_LENGTH)
        self.words = list(words)
        self.matrix = np.ascontiguousarray(matrix, np.float32)
        self.tokenizer = tokenizer
        self.other_spellings = dict(other_spellings or {})
        self.max_length = None if max_length is None else int(max_length)

    @cached_property
    def index(self) -> dict[str, int]:
        """The id of each real word."""
        first = len(SPECIAL_WORDS)
        return dict(zip(self.words[first:], range(first, len(self)), strict=True))

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Encoder: {len(self):,} ids, {self.matrix.shape[1]} dimensions>"

    def __call__(self, texts: Texts) -> np.ndarray:
        return self.encode(texts).ids

    def encode(self, texts: Texts) -> Encoded:
        """Ids with lengths and mask. A long text keeps its start; an empty one is one unknown."""
        tokens = tokenized(self.tokenizer, texts)
        width = self.max_length or int(np.diff(tokens.offsets).max(initial=1))
        return padded(self.ids_of(tokens), tokens.offsets[:-1], np.diff(tokens.offsets), width)

    def ids_of(self, tokens: Tokens) -> np.ndarray:
        """The id of every token, text after text."""
        ids = [self.index.get(key) or self.other_spellings.get(key, UNKNOWN) for key in tokens.keys]
        found = np.array(ids, np.int64)[tokens.ids]
        warn_if_raw(self.tokenizer, int((found != UNKNOWN).sum()), len(found))
        return found

    def decode(self, ids: Any) -> list:
        """The words of a row of ids, or a list of them for each row. Padding is left out."""
        rows = ids.tolist() if hasattr(ids, "tolist") else ids
        if not isinstance(rows, list | tuple):
            raise InputError("decode takes a row of ids, or several rows.")
        if rows and not isinstance(rows[0], int | float | np.number | str):
            return [self.decode(row) for row in rows]
        for number in rows:
            check_whole("An id", number, 0, len(self) - 1)
        return [self.words[number] for number in rows if number != PADDING]

    def unknown_rate(self, texts: Texts) -> float:
        """The share of the texts' tokens that have no id of their own."""
        ids = self.ids_of(tokenized(self.tokenizer, texts))
        return float(np.mean(ids == UNKNOWN)) if len(ids) else 0.0

    def to_torch(self, trainable: bool = False) -> Any:
        """A `torch.nn.Embedding` that holds a copy of the matrix."""
        return torch_embedding(self.matrix, trainable)

    def to_keras(self, trainable: bool = False, **options: Any) -> Any:
        """A `keras.layers.Embedding` that holds a copy of the matrix and masks padding."""
        return keras_embedding(self.matrix, trainable, options)

    def save(self, path: StrPath) -> None:
        """Write one file that needs no model beside it."""
        self.write(path, "encoder", {}, {})

    @classmethod
    def load(cls, path: StrPath) -> "Encoder":
        return cls.read(path, "encoder")[0]

    def write(self, path: StrPath, kind: str, values: dict, arrays: dict[str, np.ndarray]) -> None:
        """Save the encoder together with the JSON values and arrays of what is built on it."""
        values = {**values, "words": self.words, "max_length": self.max_length}
        values["other_spellings"] = self.other_spellings
        write_archive(path, kind, self.tokenizer, values, {**arrays, "matrix": self.matrix})

    @classmethod
    def read(cls, path: StrPath, kind: str) -> tuple["Encoder", dict, dict[str, np.ndarray]]:
        tokenizer, values, arrays = read_archive(path, kind)
        options = values["max_length"], values["other_spellings"]
        encoder = cls(values["words"], arrays.pop("matrix"), tokenizer, *options)
        return encoder, values, arrays


def padded(ids: np.ndarray, starts: np.ndarray, sizes: np.ndarray, width: int) -> Encoded:
    """Stretches of `ids` as the rows of a table."""
    sizes = np.minimum(sizes, width)
    places = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    table = np.zeros((len(sizes), width), np.int64)
    # A row of nothing but padding gives NaN in Keras's pooling, and an error in torch's packing.
    table[:, 0] = UNKNOWN
    table[np.arange(width) < sizes[:, None]] = ids[places]
    return Encoded(table, np.maximum(sizes, 1).astype(np.int64))
