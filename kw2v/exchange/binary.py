"""word2vec binary: a header line, then each key, a space and its float32 bytes."""

import codecs
import io
import re
from typing import IO

import numpy as np

from kw2v.exchange.source import (
    BLOCK_BYTES,
    FLOAT,
    MAX_KEY_BYTES,
    Contents,
    Source,
    matrix,
    row_blocks,
)
from kw2v.exchange.text import HEADER, header_line, row_width
from kw2v.model import Model

# ASCII, Hangul or Hanja and then a space: by chance, few vectors begin so.
_MORE_KEY = re.compile(rb"(?:[!-~]|[\xe1-\xed][\x80-\xbf]{2}){1,50} ")
_PRINTED_ROW = re.compile(rb"\s*\S+[ \t][-+0-9.,eE \t]{12}")
# Text or misplaced bytes, read as floats, mostly fall outside these sizes.
_SMALLEST, _LARGEST = 1e-15, 1e6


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
    numbers = io.BytesIO()
    with source.open() as stream:
        stream.read(header.end())
        rest, ended = b"", False
        while len(keys) < wanted and not ended:
            block = stream.read(BLOCK_BYTES)
            data, ended = rest + block, not block
            # Until the file ends, a row is read only with the next key in sight.
            stop = len(data) - size - (0 if ended else 2 * MAX_KEY_BYTES)
            rest = data[_take_rows(data, stop, size, wanted, keys, numbers) :]
            if len(keys) < wanted and len(rest) > size + 3 * MAX_KEY_BYTES:
                raise source.damaged(f"has no word where row {len(keys) + 1:,} should begin")
        has_more = wanted == promised and bool((rest + stream.read(BLOCK_BYTES)).strip())
    source.check_rows(promised, len(keys) + (has_more and len(keys) == promised))
    return Contents(keys, matrix(numbers, dimensions))


def _take_rows(
    data: bytes, stop: int, size: int, wanted: int, keys: list[bytes], numbers: io.BytesIO
) -> int:
    """Move the rows whose numbers begin by `stop`; give the place of the next row."""
    view, place, stop = memoryview(data), 0, max(stop, 0)
    for _ in range(wanted - len(keys)):
        start = data.find(b" ", place, stop) + 1
        if not start:
            break
        if _MORE_KEY.match(data, start):
            start = _after_spaced_key(data, start, size)
        # The original tool ends each row with a line break, and gensim does not.
        keys.append(data[place : start - 1].lstrip(b"\n"))
        place = start + size
        numbers.write(view[start:place])
    return place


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
