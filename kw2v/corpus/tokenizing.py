"""Spreading shards over workers, and surviving the ones that crash."""

import pickle
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from kw2v.console import log
from kw2v.corpus.records import Record
from kw2v.corpus.shards import Shard, batches, tokenize_shard
from kw2v.decoding import ARCHIVE_ERRORS
from kw2v.errors import Kw2vError
from kw2v.text import Tokenizer
from kw2v.workers import executor_or_processes, in_order

# No record is to blame for these, so skipping one would only hide them.
_MACHINE_ERRORS = (Kw2vError, OSError, ImportError)
_HARMLESS_RECORD = Record("시험 문장이다", "", 0)

_AHEAD_ON_A_CLUSTER = 128


@lru_cache(maxsize=1)
def _unpickled(parcel: bytes) -> Tokenizer:
    """A worker keeps its tokenizer between tasks, with all that it has analyzed."""
    tokenizer, fingerprint = pickle.loads(parcel)
    if tokenizer.fingerprint != fingerprint:
        raise Kw2vError("A worker has another version of kw2v or the analyzer: install the same.")
    return tokenizer


def _task(
    tokenizer: bytes, threads: int, records: list[tuple], skipped: list[str], path: Path | None
) -> None:
    shard = tokenize_shard(
        list(map(Record._make, records)), _unpickled(tokenizer), threads, skipped
    )
    if path:
        shard.save(path)


@dataclass
class _Crew:
    executor: Executor
    tokenizer: bytes
    threads: int

    def submit(self, records: list[Record], path: Path | None, skipped: list[str]) -> Future:
        if path and path.exists():
            finished: Future = Future()
            finished.set_result(None)
            return finished
        # Plain tuples pickle several times faster than named ones.
        plain = list(map(tuple, records))
        return self.executor.submit(_task, self.tokenizer, self.threads, plain, skipped, path)

    def collect(self, records: list[Record], path: Path, attempt: Future) -> Shard:
        self._finish(records, path, attempt)
        try:
            return Shard.load(path)
        except ARCHIVE_ERRORS:
            log.warning("%s was damaged; tokenizing that part again.", path)
            path.unlink()
        self._finish(records, path, self.submit(records, path, []))
        return Shard.load(path)

    def _finish(self, records: list[Record], path: Path, attempt: Future) -> None:
        # One crash fails every task in the pool, so the batch gets a second chance.
        if _crash(attempt) and _crash(self.submit(records, path, [])):
            self._redo_without_culprits(records, path)
        if not path.exists():
            raise Kw2vError(
                f"The workers do not share the folder {path.parent}: set KW2V_CACHE to one they do."
            )

    def _redo_without_culprits(self, records: list[Record], path: Path) -> None:
        if error := _crash(self.submit([_HARMLESS_RECORD], None, [])):
            raise Kw2vError(f"The analyzer fails on any text ({error!r}): reinstall it.") from error
        culprits = dict(self._culprits(records))
        skipped = [f"{record.place}: {cause}" for record, cause in culprits.items()]
        self.submit([r for r in records if r not in culprits], path, skipped).result()

    def _culprits(self, records: list[Record]) -> Iterator[tuple[Record, str]]:
        if error := _crash(self.submit(records, None, [])):
            if len(records) == 1:
                yield records[0], f"the analyzer crashed ({type(error).__name__})"
            else:
                yield from self._culprits(records[: len(records) // 2])
                yield from self._culprits(records[len(records) // 2 :])


def _crash(attempt: Future) -> BaseException | None:
    error = attempt.exception()
    if isinstance(error, _MACHINE_ERRORS):
        raise error
    return error


def tokenized_shards(
    records: Iterable[Record],
    tokenizer: Tokenizer,
    folder: Path,
    workers: int,
    executor: Executor | None,
) -> Generator[Shard, None, None]:
    """Yield the shards in order. Those already in `folder` are not tokenized again."""
    rest = batches(records)
    first = list(islice(rest, 2))
    if len(first) == 1 and executor is None:
        # Starting a process would take longer than the work.
        try:
            shard = tokenize_shard(first[0], tokenizer, workers, [])
        except _MACHINE_ERRORS:
            raise
        except Exception:
            log.debug("Tokenizing failed; looking for the record.", exc_info=True)
        else:
            yield shard
            return

    threads = workers if tokenizer.adapter.uses_threads else 1
    ahead = _AHEAD_ON_A_CLUSTER if executor else 3 * workers
    tasks = ((batch, folder / f"{n}.npz") for n, batch in enumerate(chain(first, rest)))
    with executor_or_processes(executor, workers // threads) as pool:
        crew = _Crew(pool, pickle.dumps((tokenizer, tokenizer.fingerprint)), threads)
        for task, attempt in in_order(lambda task: crew.submit(*task, []), tasks, ahead):
            yield crew.collect(*task, attempt)
