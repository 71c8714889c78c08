"""Files: the cache folder, checksums, and writing whole or not at all."""

import glob
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import xxhash

from kw2v.errors import InputError, InUseError, MissingFileError

StrPath = str | os.PathLike[str]


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("KW2V_CACHE") or user_cache_path("kw2v")).expanduser()
    # The cache holds the user's text, so only they may read it.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def existing_path(path: StrPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give a path, not {type(path).__name__}.")
    found = Path(path).expanduser()
    if not found.exists():
        recover_folder(found)
    if not found.exists():
        raise MissingFileError(f"{path} does not exist: check the path.")
    return found


def check_writable(target: Path) -> None:
    """Refuse a place where a new file or folder cannot be made, before the work to fill it."""
    parent = next(parent for parent in target.parents if parent.exists())
    if not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise InputError(f"{parent} is not a folder that you can write to: save elsewhere.")


def is_clutter(relative: Path) -> bool:
    """What Windows, macOS and Office leave in a folder."""
    return any(
        part.startswith((".", "~$", "__MACOSX")) or part.lower() in ("thumbs.db", "desktop.ini")
        for part in relative.parts
    )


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


def _not_replaced(path: StrPath, error: OSError) -> str:
    # Windows replaces nothing that another program has open.
    reason = str(error.strerror or error).rstrip(".")
    return f"{path} cannot be replaced ({reason}): close Excel or whatever else has it open"


def _copy_into(folder: Path, entries: Iterable[Path]) -> None:
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            shutil.copytree(entry, folder / entry.name, symlinks=True)
        else:
            shutil.copy2(entry, folder / entry.name, follow_symlinks=False)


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
        try:
            draft.replace(target)
        except PermissionError as error:
            raise InUseError(f"{_not_replaced(path, error)}, and try again.") from error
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
        try:
            _copy_into(draft, keeping)
            if target.exists():
                target.rename(previous)
        except OSError as error:
            # The draft may have taken hours to make.
            spare = draft.rename(target.with_name(f"{target.name}-new-{uuid.uuid4().hex[:4]}"))
            raise InUseError(f"{_not_replaced(path, error)}. The new one is {spare}.") from error
        draft.rename(target)
    finally:
        if previous.exists() and not target.exists():
            previous.rename(target)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(previous, ignore_errors=True)
