"""A corpus in the cache: flat arrays that are appended shard by shard and mapped to read."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kw2v.storage import read_json, write_json
from kw2v.text import Tokenizer
from kw2v.text.tokens import Numbering, Tokens

ARRAY_TYPES: dict[str, type] = {
    "ids": np.int32,
    "marks": np.uint8,
    "offsets": np.int64,
    "counts": np.int64,
    "text": np.uint8,
    "text_offsets": np.int64,
}
MANIFEST = "corpus.json"
TOKENIZER = "tokenizer.json"
_KEYS = "keys.json"


def write_arrays(folder: Path, parts: Iterable[tuple[Tokens, bytes]]) -> int:
    """Join parts, each some tokens and their lines of text, and give the number of tokens."""
    vocabulary = Numbering()
    counts = np.zeros(0, np.int64)
    token_total = byte_total = 0
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in ARRAY_TYPES}

        def append(name: str, values: Any) -> None:
            files[name].write(np.ascontiguousarray(values, ARRAY_TYPES[name]).data)

        append("offsets", [0])
        append("text_offsets", [0])
        for tokens, text in parts:
            places = vocabulary.numbers(tokens.keys)
            if len(vocabulary) > len(counts):
                counts = np.pad(counts, (0, len(vocabulary)))
            np.add.at(counts, places, np.bincount(tokens.ids, minlength=len(places)))
            text_bytes = np.frombuffer(text, np.uint8)
            append("ids", places[tokens.ids])
            append("marks", tokens.marks)
            append("offsets", tokens.offsets[1:] + token_total)
            append("text", text_bytes)
            append("text_offsets", np.flatnonzero(text_bytes == ord("\n")) + 1 + byte_total)
            token_total += len(tokens.ids)
            byte_total += len(text)
        append("counts", counts[: len(vocabulary)])
    write_json(folder / _KEYS, vocabulary.items_in_order)
    return token_total


def write_manifest(folder: Path, tokenizer: Tokenizer, description: dict[str, Any]) -> None:
    write_json(folder / TOKENIZER, tokenizer.state())
    write_json(folder / MANIFEST, description)


def mapped(folder: Path, name: str) -> np.ndarray:
    if (folder / name).stat().st_size == 0:
        return np.zeros(0, ARRAY_TYPES[name])
    return np.asarray(np.memmap(folder / name, ARRAY_TYPES[name], mode="r"))


def mapped_tokens(folder: Path) -> Tokens:
    arrays = (mapped(folder, name) for name in ("ids", "marks", "offsets"))
    return Tokens(read_json(folder / _KEYS), *arrays)


class _Sliceable:
    """An array on disk whose slices are read, not mapped, so they leave memory once used."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path, self._type = folder / name, np.dtype(ARRAY_TYPES[name])

    def __getitem__(self, part: slice) -> np.ndarray:
        start = int(part.start) * self._type.itemsize
        return np.fromfile(self._path, self._type, part.stop - part.start, offset=start)


def streamed(folder: Path, tokens: Tokens) -> Tokens:
    """The same tokens, for going through block by block in flat memory."""
    arrays: dict[str, Any] = {name: _Sliceable(folder, name) for name in ("ids", "marks")}
    return replace(tokens, **arrays)
