"""What a user may pass as a source, behind one interface."""

import pickle
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import IO, Any

import xxhash

from kw2v.corpus.readers import Reader, Reading
from kw2v.corpus.readers.cells import cell_text
from kw2v.corpus.readers.places import files_at, places_in
from kw2v.corpus.readers.sheets import frame_table
from kw2v.corpus.records import Record, Summary
from kw2v.corpus.shards import batches
from kw2v.errors import InputError, SettingError
from kw2v.storage import StrPath, cache_folder, file_digest, value_digest
from kw2v.text.intake import are_token_lists, each_text


class Source(ABC):
    names: list[str]
    """File names without their folders, fit to be saved with a model."""
    digest: str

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
        self._files = files_at(places)
        self._paths = [file.path for file in self._files]
        self._reading = reading
        self._stamps = self._current_stamps()
        self.names = [path.name.encode(errors="replace").decode() for path in self._paths]
        contents = [(path.suffixes, file_digest(path)) for path in self._paths]
        self.digest = value_digest([contents, asdict(reading)])

    def records(self, summary: Summary) -> Iterator[Record]:
        readers = (Reader(each, summary) for each in self._reading.by_text_column())
        return chain.from_iterable(reader.records(self._files) for reader in readers)

    def has_changed(self) -> bool:
        return self._current_stamps() != self._stamps

    def _current_stamps(self) -> list[tuple[int, int]]:
        return [(stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, self._paths)]


class _Items(Source):
    """Texts or token lists from Python, spooled to disk because a generator runs only once."""

    def __init__(self, items: Iterable[Any], spool: IO[bytes], passed_over: Summary) -> None:
        self.names = ["the given texts"]
        self._spool = spool
        self._passed_over = passed_over
        self._batch_count = 0
        digest = xxhash.xxh3_128()
        is_tokens, texts = each_text(items)
        numbered = enumerate(texts, 1)
        for batch in batches(Record(t, self.names[0], n, None, is_tokens) for n, t in numbered):
            pickle.dump(list(map(tuple, batch)), spool)
            digest.update(value_digest([record.text for record in batch]).encode())
            self._batch_count += 1
        self.digest = value_digest([digest.hexdigest(), is_tokens, asdict(passed_over)])

    def records(self, summary: Summary) -> Iterator[Record]:
        summary.add(self._passed_over)
        self._spool.seek(0)
        for _ in range(self._batch_count):
            yield from map(Record._make, pickle.load(self._spool))


def _is_frame(source: Any) -> bool:
    # Whoever holds a DataFrame has imported pandas; nobody else should wait for it.
    return "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame)


@contextmanager
def open_source(source: Any, **reading: Any) -> Iterator[Source]:
    options = Reading.checked(reading)
    if places := places_in(source):
        yield _Files(places, options)
        return
    passed_over = Summary()
    if _is_frame(source):
        table, readers = frame_table(source), options.by_text_column()
        source = (row[0] for each in readers for _, row in Reader(each, passed_over).rows(table))
    elif not isinstance(source, Iterable) or isinstance(source, bytes | Mapping):
        kind = type(source).__name__
        raise InputError(f"A source is a path, a DataFrame or an iterable of texts, not {kind}.")
    elif options != Reading():
        raise SettingError("Texts have no columns or encoding: give a file or a whole DataFrame.")
    with tempfile.TemporaryFile(dir=cache_folder()) as spool:
        yield _Items(source, spool, passed_over)


def read_labelled(
    source: Any, label_column: str | int | None = None, **reading: Any
) -> Iterator[tuple[str, str]]:
    """Yield each row's raw text and its value in another column, both as strings.

    Args:
        source: paths or a DataFrame, as for `Corpus.build`.
        label_column: named as `text_column` is; by default the plain label column.
        reading: how to find the text in the source; see `Reading`.
    """
    summary = Summary()
    options, *others = Reading.checked(reading).by_text_column()
    if others:
        raise SettingError("A labelled text is one column: join the columns into one first.")
    reader = Reader(options, summary)
    if places := places_in(source):
        tables = reader.tables(files_at(places))
    elif _is_frame(source):
        tables = iter([frame_table(source)])
    else:
        raise InputError("Labelled texts come from a table: give a file or a DataFrame.")
    for table in tables:
        for _, (text, label, *_) in reader.labelled_rows(table, label_column):
            # As it prints, a token list is a string that is still known for one.
            is_tokens = isinstance(text, list) and are_token_lists([text])
            yield str(text) if is_tokens else cell_text(text), cell_text(label).strip()
    summary.warn_of_losses()
