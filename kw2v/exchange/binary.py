"""word2vec binary: a header line, then each key, a space and its float32 bytes."""

import codecs
import re
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kw2v.exchange.printing import header_line
from kw2v.exchange.source import (
    BLOCK_BYTES,
    FLOAT,
    MAX_KEY_BYTES,
    Contents,
    Source,
    row_blocks,
)
from kw2v.exchange.text import HEADER, row_width
from kw2v.model import Model

# ASCII, Hangul or Hanja and then a space: by chance, few vectors begin so.
_MORE_KEY = re.compile(rb"(?:[!-~]|[\xe1-\xed][\x80-\xbf]{2}){1,50} ")
_PRINTED_ROW = re.compile(rb"\s*\S+[ \t][-+0-9.,eE \t]{12}")
# Text or misplaced bytes, read as floats, mostly fall outside these sizes.
_SMALLEST, _LARGEST = 1e-15, 1e6
_COPYING_THREADS = 2


def is_binary(source: Source) -> bool:
    header = HEADER.match(source.start)
    if header is None or _PRINTED_ROW.match(source.start, header.end()):
        return False
    # A row's bytes can end like one printed number by chance, but not like several.
    return row_width(source) < min(int(header[2]), 2)


def read(source: Source) -> Contents:
    header = HEADER.match(source.start)
    assert header
    promised, dimensions = map(int, header.groups())
    size, wanted = dimensions * FLOAT.itemsize, source.wanted(promised)
    source.check_promise(promised, dimensions, size + 1)
    keys: list[bytes] = []
    vectors = np.empty((0 if source.compression else wanted, dimensions), FLOAT)
    copies: list[Future] = []
    # Filling fresh memory takes longer than finding the rows, so other threads do it.
    with source.open() as stream, ThreadPoolExecutor(_COPYING_THREADS) as pool:
        stream.read(header.end())
        rest, ended = b"", False
        while len(keys) < wanted and not ended:
            block = stream.read(BLOCK_BYTES)
            data, ended = rest + block, not block
            # Until the file ends, a row is read only with the next key in sight.
            stop = len(data) - size - (0 if ended else 2 * MAX_KEY_BYTES)
            new_keys, starts = _find_rows(data, stop, size, wanted - len(keys))
            keys += new_keys
            must_grow = len(keys) > len(vectors)
            while len(copies) > (0 if must_grow else _COPYING_THREADS):
                copies.pop(0).result()
            if must_grow:
                vectors.resize((min(2 * len(keys), wanted), dimensions), refcheck=False)
            if starts:
                rows = vectors[len(keys) - len(starts) : len(keys)]
                copies.append(pool.submit(_copy_rows, data, starts, rows))
            rest = data[starts[-1] + size :] if starts else data
            if len(keys) < wanted and len(rest) > size + 3 * MAX_KEY_BYTES:
                raise source.damaged(f"has no word where row {len(keys) + 1:,} should begin")
        has_more = wanted == promised and bool((rest + stream.read(BLOCK_BYTES)).strip())
    for copy in copies:
        copy.result()
    source.check_rows(promised, len(keys) + (has_more and len(keys) == promised))
    return Contents(keys, vectors)


def _copy_rows(data: bytes, starts: list[int], rows: np.ndarray) -> None:
    windows = sliding_window_view(np.frombuffer(data, np.uint8), rows[0].nbytes)
    rows[:] = windows[starts].view(FLOAT)


def _find_rows(data: bytes, stop: int, size: int, most: int) -> tuple[list[bytes], list[int]]:
    """The keys of the rows whose numbers begin by `stop`, and where those numbers begin."""
    keys, starts = [], []
    place, stop = 0, max(stop, 0)
    for _ in range(most):
        start = data.find(b" ", place, stop) + 1
        if not start:
            break
        if _MORE_KEY.match(data, start):
            start = _after_spaced_key(data, start, size)
        # The original tool ends each row with a line break, and gensim does not.
        keys.append(data[place : start - 1].lstrip(b"\n"))
        starts.append(start)
        place = start + size
    return keys, starts


def _after_spaced_key(data: bytes, first: int, size: int) -> int:
    """Where the numbers begin, given that gensim writes keys with spaces as they are."""
    start = first
    while not _is_plausible_row(data, start, size):
        more = _MORE_KEY.match(data, start)
        if not more or more.end() + size > len(data):
            return first
        start = more.end()
    return start


def _is_plausible_row(data: bytes, start: int, size: int) -> bool:
    after, space, _ = data[start + size : start + size + 1000].lstrip(b"\n").partition(b" ")
    next_key = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(after)
    values = np.frombuffer(data, FLOAT, size // FLOAT.itemsize, start)
    is_key_or_end = "".join(next_key.split()).isprintable() if space else not after
    sizes = np.abs(values[values != 0])
    return is_key_or_end and bool(((sizes > _SMALLEST) & (sizes < _LARGEST)).all())


def write(model: Model, stream: IO[bytes]) -> None:
    stream.write(header_line(model))
    for rows in row_blocks(model.vectors):
        block = model.vectors[rows].astype(FLOAT, copy=False)
        parts = [b"\n"] * (3 * len(block))
        parts[0::3] = [word.encode() + b" " for word in model.words[rows]]
        parts[1::3] = block.view(f"V{block[0].nbytes}").ravel().tolist()
        stream.write(b"".join(parts))
