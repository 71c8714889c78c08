"""From paths, folders, globs and corpus names to files."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kw2v import downloads
from kw2v.corpus.readers.files import File
from kw2v.errors import InputError, MissingFileError
from kw2v.outputs import MODEL_MANIFEST, is_own_output
from kw2v.storage import StrPath, is_clutter

_LONGEST_PATH = 1000
_EXAMINED_ITEMS = 100
_FILE_NAME = re.compile(
    r".*\.(?:txt|[ct]sv|jsonl?|xml|xlsx?|parquet|gz|bz2|xz|zip|hwpx?|pdf|docx?)"
    r"|\S*[\w*)]\.[a-z][a-z\d]{1,6}|(?:\.\.?|~|[a-z]:)[/\\]\w.*|/?[\w.*-]+(?:[/\\][\w.*-]*)+",
    re.IGNORECASE,
)


def places_in(source: Any) -> list[StrPath]:
    """The paths that a source consists of; none if it holds texts."""
    if isinstance(source, str | os.PathLike):
        return [source]
    if not isinstance(source, list | tuple):
        return []
    first = source[:_EXAMINED_ITEMS]
    if not all(isinstance(item, str | os.PathLike) for item in first):
        return []
    if any(isinstance(item, os.PathLike) for item in first):
        return list(source)
    # A mistyped name must be reported as missing, not trained on as a one-word text.
    names = [item for item in first if _could_be_a_path(item)]
    existing = {name for name in names if os.path.exists(name) or name in downloads.CORPORA}
    likely = sum(name in existing or _looks_like_a_path(name) for name in names)
    is_paths = 4 * likely >= len(first) if existing else 2 * likely > len(first)
    return list(source) if is_paths else []


def _could_be_a_path(text: str) -> bool:
    is_plain = len(text) < _LONGEST_PATH and not re.search("[\0\n]|://", text)
    return is_plain and bool(text.strip("./\\ "))


def _looks_like_a_path(text: str) -> bool:
    in_a_folder = os.path.isdir(os.path.dirname(text).strip(". "))
    return in_a_folder or bool(_FILE_NAME.fullmatch(text) and re.search("[A-Za-z]", text))


def files_at(places: Iterable[StrPath]) -> list[File]:
    files: dict[Path, File] = {}
    for place in places:
        for file in _files_at(place):
            files.setdefault(file.path.resolve(), file)
    return list(files.values())


def _file(path: Path, name: str, is_named: bool) -> File:
    return File(path, name.encode(errors="replace").decode(), is_named)


def _files_at(place: StrPath, is_named: bool = True) -> list[File]:
    if not isinstance(place, str | os.PathLike) or not os.fspath(place):
        raise InputError(f"{place!r} is not a path: give only paths, or only texts.")
    path = Path(os.path.expanduser(place))
    if os.path.isdir(path):
        if is_named and (path / MODEL_MANIFEST).exists():
            raise InputError(f"{place} is a model, not text: give the files that it learned from.")
        inside = (
            found.relative_to(path)
            for found in sorted(path.rglob("*"))
            if found.is_file() and not is_own_output(found)
        )
        files = [
            _file(path / name, name.as_posix(), False) for name in inside if not is_clutter(name)
        ]
        if is_named and not files:
            raise InputError(f"The folder {place} holds no files: check the path.")
        return files
    if os.path.isfile(path):
        return [_file(path, path.name, is_named)]
    if os.path.exists(path):
        raise InputError(f"{place} is a pipe or device: save the text to a file first.")
    if str(place) in downloads.CORPORA:
        return [_file(found, found.name, True) for found in downloads.corpus_files(str(place))]
    # Brackets are far more often part of a name, as in [2024] 뉴스, than a set of characters.
    for pattern in (str(path).replace("[", "[[]"), str(path)):
        matches = map(Path, sorted(glob.glob(pattern, recursive=True)))
        kept = [match for match in matches if match.exists() and not is_clutter(Path(match.name))]
        kept = [match for match in kept if match.is_dir() or not is_own_output(match)]
        if files := [file for match in kept for file in _files_at(match, False)]:
            return files
    hint = (
        "; to train on texts, pass them in a list" if " " in str(place) and not path.suffix else ""
    )
    raise MissingFileError(f"{str(place)[:_LONGEST_PATH]} does not exist: check the path{hint}.")
