"""From a file to its bytes and its text, with errors that name the line."""

import codecs
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any
from zipfile import BadZipFile

from kw2v.errors import InputError
from kw2v.storage import StrPath, existing_path

_ENCODINGS = ["utf-8", "utf-8-sig", "cp949", "utf-16"]
_BLOCK_BYTES = 1 << 19
_DECOMPRESSION_ERRORS = (
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    BadZipFile,
)
ARCHIVE_ERRORS = (*_DECOMPRESSION_ERRORS, LookupError, TypeError, SyntaxError, TokenError)
"""What zipfile and NumPy raise for a damaged archive of arrays."""
ENCODING_SAMPLE_BYTES = 200_000
COMPRESSIONS = {".gz": "gzip", ".bz2": "indexed_bzip2", ".xz": "lzma"}


def _open_bz2(file: Path | IO[bytes]) -> IO[bytes]:
    # Several times as fast as the standard library's bz2, on one core.
    import indexed_bzip2

    if not isinstance(file, Path):
        return indexed_bzip2.open(file, parallelization=1)
    # Python opens any path on any system; the library duplicates the descriptor.
    with file.open("rb") as opened:
        return indexed_bzip2.open(opened.fileno(), parallelization=1)


def decompressed(file: Path | IO[bytes], name: str) -> IO[bytes]:
    module = COMPRESSIONS.get(Path(name).suffix.lower())
    if module == "indexed_bzip2":
        return _open_bz2(file)
    if module:
        return import_module(module).open(file, "rb")
    return file.open("rb") if isinstance(file, Path) else file


def open_binary(path: StrPath) -> IO[bytes]:
    """Open a local file for reading, decompressed as its name says."""
    found = existing_path(path)
    stream: Any = decompressed(found, found.name)
    # The decompressors' own buffers are slow for lines and small reads.
    return stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)


class _DamageReporter(io.RawIOBase):
    def __init__(self, stream: Any, name: str) -> None:
        self._stream, self._name, self._line = stream, name, 1

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read1(len(buffer))
        except _DECOMPRESSION_ERRORS as error:
            if getattr(error, "errno", None):
                raise
            raise InputError(
                f"{self._name}, line {self._line}: the compressed data further on is cut off or "
                f"damaged ({error}); download or copy the file again."
            ) from None
        self._line += data.count(b"\n")
        buffer[: len(data)] = data
        return len(data)


def reporting_damage(stream: IO[bytes], name: str) -> IO[bytes]:
    """The same bytes, but a failure to decompress them names the file and line."""
    return io.BufferedReader(_DamageReporter(stream, name))


def text_encoding(sample: bytes) -> str:
    import chardet

    guess = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    return guess["encoding"] or "utf-8"


def text_blocks(stream: IO[bytes], name: str, encoding: str, advice: str = "") -> Iterator[str]:
    """Decode a stream piece by piece, with plain line ends and no byte-order marks."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line = 1
    while True:
        data = stream.read(_BLOCK_BYTES)
        try:
            block = decoder.decode(data, final=not data)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                before = error.object[: error.start].decode(error.encoding, "ignore")
                line += len(re.findall("\r\n?|\n", before))
            raise InputError(
                f"{name}, line {line}: not readable as {encoding} text; save it as UTF-8{advice}."
            ) from None
        line += block.count("\n")
        # Files that were joined together have a mark at each seam.
        yield block.replace("\ufeff", "")
        if not data:
            return


def read_text(path: StrPath) -> str:
    """A small text file in any encoding that Korean users save, with plain line ends."""
    if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{path} is a workbook: save the sheet as CSV.")
    with open_binary(path) as file:
        content = reporting_damage(file, str(path)).read()
    encoding = text_encoding(content[:ENCODING_SAMPLE_BYTES])
    return "".join(text_blocks(io.BytesIO(content), str(path), encoding))
