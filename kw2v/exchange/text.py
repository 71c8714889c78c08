"""Reading word2vec text, fastText .vec and GloVe: a key and its numbers on each line.

Arrow parses the numbers, a block of lines on each thread.
"""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import takewhile
from statistics import mode
from typing import IO, Any

import numpy as np

from kw2v.decoding import text_blocks
from kw2v.errors import InputError
from kw2v.exchange.source import (
    BLOCK_BYTES,
    MAX_LINE_BYTES,
    Contents,
    Source,
    matrix,
)
from kw2v.workers import in_order

HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*(?:\n|\Z)")
_NUMBER = re.compile(rb"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
# Unlike the 2.0 of a key such as "웹 2.0".
_SURELY_A_VALUE = re.compile(rb"-?\d*\.\d{3,}(?:e[-+]?\d+)?|-\d*\.\d+", re.IGNORECASE)
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINES_SAMPLED = 20
_MOST_THREADS = 8


class _BadLine(Exception):
    """The arguments are the line's number in its block and what is wrong with it."""


def _start(source: Source) -> bytes:
    start = source.start
    if start.startswith(_UTF16_MARKS):
        start = start.decode("utf-16", "ignore").encode()
    return start if b"\n" in start else start.replace(b"\r", b"\n")


def _numbers_at_end(line: bytes) -> int:
    return len(list(takewhile(_NUMBER.fullmatch, line.split()[:0:-1])))


def has_header(source: Source) -> bool:
    return bool(HEADER.match(_start(source)))


def row_width(source: Source) -> int:
    """How many numbers follow the key on most of the first lines; 0 if this is no such text."""
    start = _start(source)
    header = HEADER.match(start)
    lines = start[header.end() if header else 0 :].split(b"\n")[:_LINES_SAMPLED]
    widths = [_numbers_at_end(line) for line in lines if line.strip()]
    return mode(filter(None, widths)) if 2 * sum(map(bool, widths)) >= max(len(widths), 1) else 0


def read(source: Source) -> Contents:
    promised, line = 0, 1
    if header := HEADER.match(_start(source)):
        promised, dimensions = map(int, header.groups())
        source.check_promise(promised, dimensions, 2 * dimensions)
    else:
        dimensions = row_width(source)
        source.check_promise(1, dimensions, 0)
    keys: list[bytes] = []
    numbers = io.BytesIO()
    with source.open() as stream:
        blocks = _blocks(source, _chunks(source, stream), dimensions, bool(header))
        try:
            for some_keys, rows, lines in threaded(partial(_parse, dimensions), blocks):
                keys += some_keys
                numbers.write(rows.data)
                line += lines
                if source.limit and len(keys) >= source.limit:
                    break
        except _BadLine as bad:
            number, cause = bad.args
            raise InputError(
                f"{source.path}, line {line + number}: {cause}; mend it, or get the file again."
            ) from None
    keys = keys[: source.limit]
    if header:
        source.check_rows(promised, len(keys))
    elif len(keys) > 1 and all(map(_SURELY_A_VALUE.fullmatch, keys[:2])):
        raise InputError(
            f"{source.path} holds numbers without words, as for the Embedding Projector: "
            "open the model or another export of it."
        )
    return Contents(keys, matrix(numbers, dimensions)[: len(keys)])


def _chunks(source: Source, stream: IO[bytes]) -> Iterator[bytes]:
    if source.start.startswith(_UTF16_MARKS):
        return map(str.encode, text_blocks(stream, str(source.path), "utf-16"))
    stream.read(len(codecs.BOM_UTF8) * source.start.startswith(codecs.BOM_UTF8))
    chunks = iter(partial(stream.read, BLOCK_BYTES), b"")
    # Some Mac programs end lines with a lone carriage return.
    return chunks if b"\n" in source.start else (chunk.replace(b"\r", b"\n") for chunk in chunks)


def _blocks(
    source: Source, chunks: Iterator[bytes], dimensions: int, skip_header: bool
) -> Iterator[list[bytes]]:
    """Lists of lines that each end with a whole row, since a key can span lines."""
    rest = b""
    for chunk in chunks:
        if skip_header and (header := HEADER.match(chunk)):
            chunk = b"\n" * header[0].count(b"\n") + chunk[header.end() :]
        skip_header = False
        lines = io.BytesIO(rest + chunk).readlines() or [b""]
        end = len(lines) - 1
        while end and len(lines[end - 1].split()) < dimensions:
            end -= 1
        rest = b"".join(lines[end:])
        if len(rest) > 2 * MAX_LINE_BYTES:
            raise source.damaged(f"has a stretch of megabytes with no row of {dimensions} numbers")
        yield lines[:end]
    yield io.BytesIO(rest).readlines()


def threaded(work: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterator[Any]:
    import pyarrow

    threads = min(pyarrow.cpu_count(), _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        for _, future in in_order(lambda task: pool.submit(work, task), tasks, threads):
            yield future.result()


def _parse(dimensions: int, lines: list[bytes]) -> tuple[list[bytes], np.ndarray, int]:
    plain = [line.rstrip().partition(b" ") for line in lines if not line.isspace()]
    with suppress(ValueError):
        vectors = _floats([values for _, _, values in plain], dimensions)
        return [key for key, _, _ in plain], vectors, len(lines)
    rows = list(_irregular_rows(lines, dimensions))
    try:
        vectors = _floats([b" ".join(values) for _, _, values in rows], dimensions)
    except ValueError:
        fields = ((number, value) for number, _, values in rows for value in values)
        number, value = next(field for field in fields if not _NUMBER.fullmatch(field[1]))
        raise _BadLine(number, f"{value[:30].decode(errors='replace')!r} is no number") from None
    return [key for _, key, _ in rows], vectors, len(lines)


def _irregular_rows(
    lines: list[bytes], dimensions: int
) -> Iterator[tuple[int, bytes, list[bytes]]]:
    """Rows counted from the right, for tabs and for keys that hold spaces or line breaks."""
    key_start = b""
    for number, line in enumerate(lines):
        fields = line.rsplit(None, dimensions)
        if len(fields) == dimensions and line[:1] in b" \t":
            fields.insert(0, b"")
        if len(fields) > dimensions:
            key, *values = fields
            if len(words := key.split()) > 1 and _SURELY_A_VALUE.fullmatch(words[-1]):
                raise _BadLine(number, f"more than {dimensions} numbers follow the word")
            yield number, key_start + key, values
            key_start = b""
        elif (found := _numbers_at_end(line)) > 1 or any(map(_SURELY_A_VALUE.match, fields[1:])):
            raise _BadLine(number, f"{found} numbers follow the word, not {dimensions}")
        elif fields:
            key_start += line
    if key_start:
        raise _BadLine(len(lines) - 1, "the file ends in the middle of a row")


def _floats(rows: list[bytes], dimensions: int) -> np.ndarray:
    import pyarrow
    from pyarrow import csv

    if not rows:
        return np.empty(0, np.float32)
    names = list(map(str, range(dimensions)))
    data = b"\n".join([*rows, b""])
    table = csv.read_csv(
        pyarrow.BufferReader(data),
        csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
        csv.ParseOptions(delimiter=" ", quote_char=False, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pyarrow.float32()), null_values=[]),
    )
    [batch] = table.combine_chunks().to_batches()
    return batch.to_tensor().to_numpy().reshape(len(rows) * dimensions)
