"""Facebook's fastText .bin: settings, a dictionary, then word rows and n-gram rows.

gensim's reader is not used: it cannot stop at a limit, and never returns from a cut-off dictionary.
"""

import io
import struct
import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from typing import IO, Any

import numpy as np

from kw2v.errors import InputError, SettingError
from kw2v.exchange.source import FLOAT, MAX_KEY_BYTES, Contents, Source, matrix
from kw2v.hangul import to_jamo
from kw2v.model import Model, Subwords
from kw2v.model.weights import WORDS_AT_ONCE

MAGIC = struct.pack("<i", 793712314)
_VERSION = 12
# Version, dim, ws, epoch, minCount, neg, wordNgrams, loss, model, bucket, minn, maxn,
# lrUpdateRate, t.
_SETTINGS = struct.Struct("<13id")
# Entries, words, labels, tokens, pruned n-grams.
_DICTIONARY = struct.Struct("<3i2q")
# Count, whether it is a label.
_ENTRY = struct.Struct("<q?")
# Whether it is quantized, rows, columns.
_MATRIX = struct.Struct("<?2q")
_LINE_END = "</s>"


def _with_ngrams(spellings: Iterable[str]) -> list[str | None]:
    return [None if each == _LINE_END else each for each in spellings]


def subwords_for(keys: Sequence[bytes], ngrams: np.ndarray, min_n: int, max_n: int) -> Subwords:
    """The n-grams were cut from jamo if that is how the keys are spelled."""
    text = b" ".join(keys).decode(errors="ignore")
    jamo = unicodedata.is_normalized("NFD", text) and not unicodedata.is_normalized("NFC", text)
    return Subwords(ngrams, min_n, max_n, jamo)


def add_ngrams(keys: Sequence[bytes], rows: np.ndarray, subwords: Subwords) -> None:
    subwords.compose(_with_ngrams(key.decode(errors="ignore") for key in keys), rows)


def read(source: Source) -> Contents:
    with source.open() as stream:

        def unpack(layout: struct.Struct) -> tuple[Any, ...]:
            return layout.unpack(b"".join(source.blocks(stream, layout.size)))

        def read_rows(count: int) -> np.ndarray:
            numbers = io.BytesIO()
            numbers.writelines(source.blocks(stream, count * row_bytes))
            return matrix(numbers, dimensions)

        stream.read(len(MAGIC))
        version, dimensions, *_, buckets, min_n, max_n, _, _ = unpack(_SETTINGS)
        entries, words, _, _, pruned = unpack(_DICTIONARY)
        row_bytes, wanted = dimensions * FLOAT.itemsize, source.wanted(words)
        if version > _VERSION or not 0 < words <= entries or min(buckets, min_n, max_n) < 0:
            raise source.damaged("has fastText settings that kw2v does not know")
        keys, counts = [], []
        for _ in range(entries):
            keys.append(_read_key(source, stream))
            counts.append(unpack(_ENTRY)[0])
        quantized, *shape = (True,) if pruned >= 0 else unpack(_MATRIX)
        if quantized:
            raise InputError(f"{source.path} is a quantized fastText model: use its .bin or .vec.")
        if shape != [words + buckets, dimensions]:
            raise source.damaged("has a matrix that does not fit its dictionary")
        Source(source.path).check_promise(words + buckets, dimensions, row_bytes)
        keys, vectors, subwords = keys[:wanted], read_rows(wanted), None
        if buckets and max_n:
            deque(source.blocks(stream, (words - wanted) * row_bytes), maxlen=0)
            subwords = subwords_for(keys, read_rows(buckets), min_n, max_n)
            add_ngrams(keys, vectors, subwords)
    return Contents(keys, vectors, np.array(counts[:wanted]), subwords)


def _read_key(source: Source, stream: Any) -> bytes:
    key = bytearray()
    while (byte := stream.read(1)) != b"\0":
        if not byte or len(key) > MAX_KEY_BYTES:
            raise source.damaged("is cut off or damaged in its dictionary")
        key += byte
    return bytes(key)


def write(model: Model, stream: IO[bytes]) -> None:
    subwords = model.subwords
    if subwords is None:
        raise SettingError(
            f"{model.name} has no subwords: train with --subwords, or choose the format binary."
        )
    if any("\0" in word for word in model.words):
        raise InputError("fastText cannot hold a key with a NUL character: choose another format.")
    spellings = list(map(to_jamo, model.words)) if subwords.jamo else model.words
    counts = np.arange(len(model), 0, -1) if model.counts is None else model.counts
    (words, dimensions), buckets = model.vectors.shape, len(subwords.vectors)
    run = model.record.get("settings", {}).get
    stream.write(MAGIC)
    stream.write(
        _SETTINGS.pack(
            *(_VERSION, dimensions, run("window", 5), run("epochs", 5), run("min_count", 1)),
            *(run("negative", 5), 1, 2 if run("negative", 5) else 1, 2 if run("sg", 1) else 1),
            *(buckets, subwords.min_n, subwords.max_n, 100, run("sample", 1e-4)),
        )
    )
    stream.write(_DICTIONARY.pack(words, words, 0, counts.sum(), -1))
    for word, count in zip(spellings, counts.tolist(), strict=True):
        stream.write(word.encode() + b"\0" + _ENTRY.pack(count, False))

    stream.write(_MATRIX.pack(False, words + buckets, dimensions))
    for start in range(0, words, WORDS_AT_ONCE):
        # Readers average a word's row with its n-grams, so this is the row that gives our vector.
        part = slice(start, start + WORDS_AT_ONCE)
        sums, sizes = subwords.sums(_with_ngrams(spellings[part]))
        stream.write(_bytes(model.vectors[part] * sizes - sums))
    stream.write(_bytes(subwords.vectors))

    layers = (model.weights.outputs, model.weights.tree) if model.weights else ()
    outputs = next((layer for layer in layers if layer is not None), None)
    stream.write(_MATRIX.pack(False, words, dimensions))
    stream.write(_bytes(np.zeros_like(model.vectors) if outputs is None else outputs))


def _bytes(rows: np.ndarray) -> memoryview:
    return np.ascontiguousarray(rows, FLOAT).data.cast("B")
