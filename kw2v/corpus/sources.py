"""What a user may pass as a source, behind one interface."""

import glob
import os
import pickle
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import IO, Any

import xxhash

from kw2v.corpus.readers import Reading, read_file
from kw2v.corpus.records import Record, Summary
from kw2v.corpus.shards import batches
from kw2v.errors import InputError, MissingFileError
from kw2v.storage import StrPath, cache_folder, file_digest, is_clutter, value_digest

_LONGEST_PATH = 260


class Source(ABC):
    names: list[str]
    """File names without their folders, fit to be saved with a model."""
    digest: str
    is_tokens = False

    @abstractmethod
    def records(self, summary: Summary) -> Iterator[Record]:
        """Read from the start. Records that are not passed on are counted in `summary`."""

    def has_changed(self) -> bool:
        return False

    def __str__(self) -> str:
        more = f" and {len(self.names) - 1} more" if len(self.names) > 1 else ""
        return self.names[0] + more


class _Files(Source):
    def __init__(self, places: Iterable[StrPath], reading: Reading) -> None:
        self._paths = list(dict.fromkeys(chain.from_iterable(map(_files_at, places))))
        self._reading = reading
        self._stamps = self._current_stamps()
        self.names = [path.name.encode(errors="replace").decode() for path in self._paths]
        contents = [(path.suffixes, file_digest(path)) for path in self._paths]
        self.digest = value_digest([contents, asdict(reading)])

    def records(self, summary: Summary) -> Iterator[Record]:
        for path in self._paths:
            yield from read_file(path, self._reading, summary)

    def has_changed(self) -> bool:
        return self._current_stamps() != self._stamps

    def _current_stamps(self) -> list[tuple[int, int]]:
        return [(stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, self._paths)]


class _Items(Source):
    """Texts or token lists from Python, spooled to disk because a generator runs only once."""

    def __init__(self, items: Iterable[Any], spool: IO[bytes]) -> None:
        self.names = ["the given texts"]
        self._spool = spool
        self._batch_count = 0
        self._kinds: set[bool] = set()
        digest = xxhash.xxh3_128()
        for batch in batches(self._record(item, n) for n, item in enumerate(items, 1)):
            pickle.dump(list(map(tuple, batch)), spool)
            digest.update(value_digest([record.text for record in batch]).encode())
            self._batch_count += 1
        self.is_tokens = True in self._kinds
        self.digest = value_digest([digest.hexdigest(), self.is_tokens])

    def records(self, summary: Summary) -> Iterator[Record]:
        self._spool.seek(0)
        for _ in range(self._batch_count):
            yield from map(Record._make, pickle.load(self._spool))

    def _record(self, item: Any, number: int) -> Record:
        if isinstance(item, str):
            text = item
            self._kinds.add(False)
        elif isinstance(item, Iterable) and not isinstance(item, bytes | dict):
            tokens = list(item)
            if not all(isinstance(token, str) for token in tokens):
                raise InputError(f"Item {number} holds tokens that are not strings: {tokens[:5]}.")
            text = " ".join("".join(token.split()) for token in tokens)
            self._kinds.add(True)
        elif _is_missing(item):
            text = ""
        elif isinstance(item, int | float):
            text = str(item)
        else:
            raise InputError(f"Item {number} is {type(item).__name__}: give texts or token lists.")
        if len(self._kinds) > 1:
            raise InputError(f"Item {number} mixes raw texts with token lists: give one kind.")
        return Record(text, self.names[0], number)


def _is_missing(item: Any) -> bool:
    import pandas

    return pandas.isna(item) is True


def _files_at(place: StrPath) -> list[Path]:
    path = Path(place).expanduser()
    if path.is_dir():
        inside = (found for found in sorted(path.rglob("*")) if found.is_file())
        files = [file for file in inside if not is_clutter(file.relative_to(path))]
        if not files:
            raise InputError(f"The folder {place} holds no files: check the path.")
        return files
    if path.is_file():
        return [path]
    if path.exists():
        raise InputError(f"{place} is a pipe or device: save the text to a file first.")
    if matches := sorted(glob.glob(str(path), recursive=True)):
        return [file for match in matches for file in _files_at(match)]
    raise MissingFileError(f"{place} does not exist: check the path.")


def _names_a_file(item: Any) -> bool:
    if isinstance(item, os.PathLike):
        return True
    if not isinstance(item, str) or len(item) > _LONGEST_PATH or "\0" in item:
        return False
    # A mistyped name must be reported as missing, not trained on as a one-word text.
    return os.path.isfile(item) or (
        (os.path.isdir(item) and item.strip("./\\ ") != "") or _has_data_suffix(item)
    )


def _has_data_suffix(name: str) -> bool:
    suffixes = ".txt .tsv .csv .json .jsonl .xml .xlsx .xls .parquet .gz .bz2 .xz .zip"
    return "://" not in name and os.path.splitext(name)[1].lower() in suffixes.split()


@contextmanager
def open_source(source: Any, **reading: Any) -> Iterator[Source]:
    options = Reading(**reading)
    if isinstance(source, str | os.PathLike):
        yield _Files([source], options)
    elif isinstance(source, list | tuple) and source and all(map(_names_a_file, source)):
        yield _Files(source, options)
    elif isinstance(source, Iterable):
        with tempfile.TemporaryFile(dir=cache_folder()) as spool:
            yield _Items(source, spool)
    else:
        raise InputError(f"A source is a path or an iterable of texts, not {type(source).__name__}.")
