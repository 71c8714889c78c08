"""Files: the cache folder, reading text, and writing whole or not at all."""

import codecs
import glob
import io
import json
import lzma
import os
import re
import shutil
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile

import xxhash

from kw2v.errors import InputError, MissingFileError

StrPath = str | os.PathLike[str]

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
ENCODING_SAMPLE_BYTES = 200_000
COMPRESSIONS = {".gz": "gzip", ".bz2": "indexed_bzip2", ".xz": "lzma"}


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("KW2V_CACHE") or user_cache_path("kw2v")).expanduser()
    # The cache holds the user's text, so only they may read it.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def existing_path(path: StrPath) -> Path:
    found = Path(path).expanduser()
    if not found.exists():
        recover_folder(found)
    if not found.exists():
        raise MissingFileError(f"{path} does not exist: check the path.")
    return found


def is_clutter(relative: Path) -> bool:
    """What Windows, macOS and Office leave in a folder."""
    return any(
        part.startswith((".", "~$", "__MACOSX")) or part.lower() in ("thumbs.db", "desktop.ini")
        for part in relative.parts
    )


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

    # If a byte is damaged, only the nearest encoding gets as far as that byte's line.
    nearest = min("utf-8", "cp949", key=lambda name: sample.decode(name, "replace").count("\ufffd"))
    guess = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=nearest)
    return guess["encoding"] or nearest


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
    with open_binary(path) as file:
        content = reporting_damage(file, str(path)).read()
    encoding = text_encoding(content[:ENCODING_SAMPLE_BYTES])
    return "".join(text_blocks(io.BytesIO(content), str(path), encoding))


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any, indent: int | None = None) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False, indent=indent).encode())


def value_digest(value: Any) -> str:
    return xxhash.xxh3_128_hexdigest(json.dumps(value, sort_keys=True).encode())


def file_digest(path: Path) -> str:
    digest = xxhash.xxh3_128()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _beside(target: Path, purpose: str) -> Path:
    # The target's name comes last, because writers choose formats by the ending.
    return target.with_name(f".{purpose}-{os.getpid():08x}{uuid.uuid4().hex[:4]}-{target.name}")


def _leftovers(target: Path, purpose: str) -> list[Path]:
    """What `_beside` named for processes that have since died."""
    import psutil

    found = target.parent.glob(f".{purpose}-{'[0-9a-f]' * 12}-{glob.escape(target.name)}")
    return [path for path in found if not psutil.pid_exists(int(path.name.split("-")[1][:8], 16))]


def recover_folder(path: StrPath) -> None:
    """Undo a `replacing_folder` whose process was killed."""
    target = Path(path).expanduser().resolve()
    for leftover in _leftovers(target, "previous"):
        if not target.exists():
            leftover.rename(target)
    for leftover in _leftovers(target, "previous") + _leftovers(target, "draft"):
        shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def replacing_file(path: StrPath) -> Iterator[Path]:
    """Yield a draft path that takes the place of `path` once the block succeeds."""
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise InputError(f"{path} is a folder: give a file name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = _beside(target, "draft")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: StrPath, keeping: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a draft folder that takes the place of `path` once the block succeeds.

    The entries of the old folder that are in `keeping` are copied to the new one.
    """
    target = Path(path).expanduser().resolve()
    draft, previous = _beside(target, "draft"), _beside(target, "previous")
    draft.mkdir(parents=True)
    try:
        yield draft
        for entry in keeping:
            if entry.is_dir() and not entry.is_symlink():
                shutil.copytree(entry, draft / entry.name, symlinks=True)
            else:
                shutil.copy2(entry, draft / entry.name, follow_symlinks=False)
        if target.exists():
            target.rename(previous)
        draft.rename(target)
    finally:
        if previous.exists() and not target.exists():
            previous.rename(target)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(previous, ignore_errors=True)
