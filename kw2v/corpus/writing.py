"""Filling a corpus folder: from a source, or from another corpus with its names joined."""

import shutil
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from kw2v.console import log, progress, silenced
from kw2v.corpus import store
from kw2v.corpus.records import Record, Summary
from kw2v.corpus.shards import passages
from kw2v.corpus.sources import Source
from kw2v.corpus.tokenizing import tokenized_shards
from kw2v.errors import InputError
from kw2v.text import Tokenizer
from kw2v.text.names import BLOCK
from kw2v.text.tokens import Tokens

if TYPE_CHECKING:
    from kw2v.corpus.corpus import Corpus


def write_corpus(
    source: Source,
    tokenizer: Tokenizer,
    workers: int,
    executor: Executor | None,
    folder: Path,
    work: Path,
) -> None:
    started, summary = time.perf_counter(), Summary()
    is_tokens, records = _of_one_kind(source.records(summary))
    if tokenizer.needs_fit and not is_tokens:
        log.info("%s is learning words from the text.", tokenizer.analyzer)
        tokenizer = tokenizer.fit(text for record in records for text in passages(record))
        with silenced():
            _, records = _of_one_kind(source.records(summary := Summary()))
    applied = tokenizer.for_token_lists if is_tokens else tokenizer
    shards = tokenized_shards(records, applied, work, workers, executor)

    def parts() -> Iterator[tuple[Tokens, bytes]]:
        for shard in shards:
            summary.add(shard.summary)
            advance(len(shard.tokens.ids))
            yield shard.tokens, shard.text

    with progress("Tokenizing", "tokens") as advance, closing(shards):
        token_count = store.write_arrays(folder, parts())
    if source.has_changed():
        shutil.rmtree(work, ignore_errors=True)
        raise InputError(f"{source} changed while it was being read: run again once it is saved.")
    if token_count == 0:
        raise _no_tokens(str(source), summary)
    described = {"summary": asdict(summary), "sources": source.names, "token_lists": is_tokens}
    store.write_manifest(folder, tokenizer, described)
    log.info("Tokenized with %s in %.1f s.", applied.analyzer, time.perf_counter() - started)


def write_joined(plain: "Corpus", tokenizer: Tokenizer, folder: Path, work: Path) -> None:
    """`plain` holds the tokenizer's unfiltered tokens."""
    tokenizer = tokenizer.fit_names(plain.tokens, plain.counts)
    blocks = tokenizer.finished(plain.tokens, BLOCK)
    if store.write_arrays(folder, ((block, b"") for block in blocks)) == 0:
        raise _no_tokens(plain.sources[0], plain.summary)
    described = {"summary": asdict(plain.summary), "sources": plain.sources}
    store.write_manifest(folder, tokenizer, {**described, "text_from": plain.folder.name})
    log.info("Joined %s names that the analyzer had split.", f"{len(tokenizer.names):,}")


def _of_one_kind(records: Iterator[Record]) -> tuple[bool, Iterator[Record]]:
    """Whether the records are token lists, as the first one says."""
    if (first := next(records, None)) is None:
        return False, records

    def checked(record: Record) -> Record:
        if record.is_tokens != first.is_tokens:
            raise InputError(
                f"Of {first.file} and {record.file}, one holds token lists and one raw text: "
                "give one kind."
            )
        return record

    return first.is_tokens, chain([first], map(checked, records))


def _no_tokens(name: str, summary: Summary) -> InputError:
    is_all_left_out = summary.left_out == summary.read > 0
    suspect = "the spelling in --where" if is_all_left_out else "the file and the settings"
    cause = "holds no text" if summary.read == summary.empty else "gave no tokens"
    return InputError(f"{name} {cause} ({summary}): check {suspect}.")
