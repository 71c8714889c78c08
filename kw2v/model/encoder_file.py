"""A tokenizer, JSON values and arrays in one zip file, with no pickle."""

import json
import tempfile
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import numpy as np

from kw2v.decoding import ARCHIVE_ERRORS
from kw2v.errors import InputError
from kw2v.storage import StrPath, check_writable, existing_path, replacing_file
from kw2v.text import Tokenizer
from kw2v.text.saved import read_tokenizer, write_tokenizer

FORMAT_VERSION = 1
_TOKENIZER = "tokenizer.json"


def _manifest(kind: str) -> str:
    return f"kw2v-{kind}.json"


def holds(path: StrPath, kind: str) -> bool:
    """Whether the path is a file of this kind, such as "encoder"."""
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            return _manifest(kind) in archive.namelist()
    except ARCHIVE_ERRORS:
        return False


def check_archive_target(path: StrPath, kind: str) -> None:
    """Refuse a place where saving would fail, or destroy anything but an older such file."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not holds(target, kind):
        raise InputError(f"{path} exists and is not a saved {kind}: choose a new file name.")
    check_writable(target)


def write_archive(
    path: StrPath, kind: str, tokenizer: Tokenizer, values: dict, arrays: dict[str, np.ndarray]
) -> None:
    check_archive_target(path, kind)
    manifest = {"format": FORMAT_VERSION, "arrays": list(arrays), **values}
    with replacing_file(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(_manifest(kind), json.dumps(manifest, ensure_ascii=False))
        with tempfile.TemporaryDirectory() as folder:
            write_tokenizer(tokenizer, Path(folder, _TOKENIZER))
            archive.write(Path(folder, _TOKENIZER), _TOKENIZER)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_archive(path: StrPath, kind: str) -> tuple[Tokenizer, dict[str, Any], dict]:
    file = existing_path(path)
    if not holds(file, kind):
        raise InputError(f"{path} is not a saved {kind}, or was cut off: check the path.")
    try:
        with zipfile.ZipFile(file) as archive:
            values = json.loads(archive.read(_manifest(kind)))
            if values["format"] > FORMAT_VERSION:
                raise InputError(f"{path} was saved by a newer kw2v: upgrade kw2v.")
            arrays = {
                name: np.load(BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
                for name in values["arrays"]
            }
            return read_tokenizer(cast(Path, zipfile.Path(archive, _TOKENIZER))), values, arrays
    except InputError:
        raise
    except ARCHIVE_ERRORS:
        raise InputError(f"{path} is damaged: restore it from a copy, or make it again.") from None
