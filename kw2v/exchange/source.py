"""A vector file being read, and what a reader finds in it."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

import numpy as np

from kw2v.decoding import decompressed, reporting_damage
from kw2v.errors import InputError
from kw2v.model import Subwords

MAX_DIMENSIONS = 100_000
MAX_KEY_BYTES = 1 << 16
MAX_LINE_BYTES = 1 << 22
BLOCK_BYTES = 1 << 22
FLOAT = np.dtype("<f4")

_SIGNATURES = {".gz": rb"\x1f\x8b", ".bz2": rb"BZh\d1AY&SY", ".xz": rb"\xfd7zXZ\0"}


@dataclass(frozen=True)
class Contents:
    """A file's rows, with the keys as the file spells them."""

    keys: Sequence[bytes]
    vectors: np.ndarray
    counts: np.ndarray | None = None
    subwords: Subwords | None = None


@dataclass(frozen=True)
class Source:
    path: Path
    limit: int | None = None

    @cached_property
    def compression(self) -> str:
        """The ending that the file's compression usually has, whatever its name is."""
        with self.path.open("rb") as file:
            start = file.read(16)
        return next((end for end, mark in _SIGNATURES.items() if re.match(mark, start)), "")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with decompressed(self.path, f"file{self.compression}") as stream:
            yield reporting_damage(stream, str(self.path)) if self.compression else stream

    @cached_property
    def start(self) -> bytes:
        """Enough of the decompressed file to tell its format."""
        with self.open() as stream:
            return stream.read(1 << 16) + stream.readline(MAX_LINE_BYTES)

    def wanted(self, rows: int) -> int:
        return min(rows, self.limit or rows)

    def damaged(self, cause: str) -> InputError:
        return InputError(f"{self.path} {cause}: download, copy or export it again.")

    def check_promise(self, rows: int, dimensions: int, least_row_bytes: int) -> None:
        """Refuse an impossible header before any row is read.

        A compressed file's size says little: its readers allocate as rows arrive.
        """
        if rows < 1 or not 1 <= dimensions <= MAX_DIMENSIONS:
            raise InputError(
                f"{self.path} declares {rows:,} rows of {dimensions:,} numbers, and kw2v reads "
                f"1 or more rows of 1 to {MAX_DIMENSIONS:,}: check that it is a vector file."
            )
        size = self.path.stat().st_size
        if not self.compression and self.wanted(rows) * least_row_bytes > size:
            raise self.damaged(
                f"promises {rows:,} rows of {dimensions:,} numbers, "
                f"more than its {size:,} bytes can hold"
            )

    def check_rows(self, promised: int, found: int) -> None:
        if found < self.wanted(promised):
            raise self.damaged(f"promises {promised:,} rows and is cut off after {found:,}")
        if found > promised:
            raise self.damaged(f"holds more than the {promised:,} rows that it declares")

    def blocks(self, stream: IO[bytes], size: int) -> Iterator[bytes]:
        """Exactly `size` more bytes."""
        while size:
            if not (block := stream.read(min(size, BLOCK_BYTES))):
                raise self.damaged("is cut off")
            size -= len(block)
            yield block


def matrix(numbers: io.BytesIO, dimensions: int) -> np.ndarray:
    """The float32 rows gathered in a buffer, not copied."""
    return np.frombuffer(numbers.getbuffer(), FLOAT).reshape(-1, dimensions)


def row_blocks(vectors: np.ndarray) -> Iterator[slice]:
    step = max(1, BLOCK_BYTES // 4 // vectors[0].nbytes)
    return (slice(start, start + step) for start in range(0, len(vectors), step))
