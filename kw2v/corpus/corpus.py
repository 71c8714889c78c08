"""The corpus: a source tokenized once, then served from the cache."""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from kw2v.cache import damaged_file, keep_folder
from kw2v.console import log, progress
from kw2v.corpus import store
from kw2v.corpus.records import Summary
from kw2v.corpus.shards import passages
from kw2v.corpus.sources import Source, open_source
from kw2v.corpus.tokenizing import tokenized_shards
from kw2v.errors import InputError
from kw2v.storage import cache_folder, read_json, value_digest
from kw2v.text import Tokenizer
from kw2v.text.names import BLOCK
from kw2v.text.tokens import Tokens
from kw2v.version import VERSION
from kw2v.workers import worker_count

# Raise this whenever the same source comes to give other records, or the layout changes.
_CACHE_VERSION = 2


class Corpus:
    """Token ids on disk. Iterating gives a list of tokens for each passage, as gensim reads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        manifest = read_json(folder / store.MANIFEST)
        self.summary = Summary(**manifest["summary"])
        self.sources: list[str] = manifest["sources"]
        self._text_folder = folder.with_name(manifest.get("text_from", folder.name))
        self.tokenizer = Tokenizer(**read_json(folder / store.TOKENIZER))

    @classmethod
    def build(
        cls,
        source: Any,
        tokenizer: Tokenizer | str | None = None,
        *,
        join_names: bool = False,
        workers: int | None = None,
        executor: Executor | None = None,
        **reading: Any,
    ) -> "Corpus":
        """Tokenize a source on all cores, or find it in the cache.

        Args:
            source: a path, folder, glob or list of them; a pandas Series or DataFrame; or an
                iterable of raw strings or of token lists.
            tokenizer: a Tokenizer or an analyzer's name; Mecab by default.
            join_names: learn which names the analyzer splits (세종 + 대왕), and join them. The
                corpus's tokenizer then does the same.
            workers: how many cores to use.
            executor: runs the shards in place of local processes.
            reading: how to find the text in the source; see `Reading`.
        """
        workers = worker_count(workers)
        with open_source(source, **reading) as opened:
            if not isinstance(tokenizer, Tokenizer):
                tokenizer = Tokenizer(
                    tokenizer or ("pretokenized" if opened.is_tokens else "mecab")
                )
            key = value_digest([VERSION, _CACHE_VERSION, opened.digest, tokenizer.fingerprint])
            corpus = _cached(
                key, lambda draft, work: _write(draft, work, opened, tokenizer, workers, executor)
            )
            if (
                join_names
                and tokenizer.adapter.gives_tags
                and not (tokenizer.names or opened.is_tokens)
            ):
                corpus = _cached(value_digest([key, "names"]), partial(_write_joined, corpus))
        corpus.sources = opened.names
        log.info("%s; %s tokens.", corpus.summary, f"{corpus.token_count:,}")
        corpus.summary.warn_of_losses()
        if unmatched := corpus.unmatched_user_words:
            log.warning("These user words never occur in the text: %s.", ", ".join(unmatched))
        return corpus

    @classmethod
    def from_cache(cls, key: str) -> "Corpus | None":
        """The corpus whose folder has this name, if it is there and whole."""
        folder = cache_folder() / "corpora" / key
        if not key.isalnum() or damaged_file(folder):
            return None
        corpus = cls(folder)
        has_text = corpus._text_folder == folder or not damaged_file(corpus._text_folder)
        return corpus if has_text else None

    @cached_property
    def tokens(self) -> Tokens:
        return store.mapped_tokens(self.folder)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each of `tokens.keys` occurs."""
        return store.mapped(self.folder, "counts")

    @property
    def token_count(self) -> int:
        return int(self.counts.sum())

    @property
    def unmatched_user_words(self) -> list[str]:
        if not self.tokenizer.user_words:
            return []
        return self.tokenizer.unmatched_user_words(set(self.tokens.keys))

    def passages_with(self, keys: Iterable[str]) -> np.ndarray:
        """The numbers of the passages that hold all these keys."""
        tokens, holds_all = self.tokens, np.ones(len(self), bool)
        for key in keys:
            holds = np.zeros(len(self), bool)
            if key in tokens.keys:
                places = np.flatnonzero(tokens.ids == tokens.keys.index(key))
                holds[tokens.offsets.searchsorted(places, "right") - 1] = True
            holds_all &= holds
        return np.flatnonzero(holds_all)

    def texts(self, numbers: Iterable[int] | None = None) -> Iterator[str]:
        """The passages as they were read: all, or those with these numbers."""
        text, offsets = (store.mapped(self._text_folder, name) for name in ("text", "text_offsets"))
        for number in range(len(self)) if numbers is None else numbers:
            yield text[offsets[number] : offsets[number + 1] - 1].tobytes().decode()

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[list[str]]:
        return iter(store.streamed(self.folder, self.tokens))

    def __reduce__(self) -> tuple:
        return Corpus, (self.folder,)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} passages and {self.token_count:,} tokens>"


def _cached(key: str, write: Callable[[Path, Path], None]) -> Corpus:
    folder = cache_folder() / "corpora" / key
    keep_folder(folder, write, "Waiting for another run that is tokenizing the same text.")
    return Corpus(folder)


def _write(
    folder: Path,
    work: Path,
    source: Source,
    tokenizer: Tokenizer,
    workers: int,
    executor: Executor | None,
) -> None:
    started = time.perf_counter()
    if tokenizer.needs_fit and not source.is_tokens:
        log.info("%s is learning words from the text.", tokenizer.analyzer)
        tokenizer = tokenizer.fit(text for r in source.records(Summary()) for text in passages(r))
    applied = tokenizer
    if source.is_tokens:
        applied = Tokenizer("pretokenized", stop_words=tokenizer.stop_words)

    summary = Summary()
    token_count = 0
    shards = tokenized_shards(source.records(summary), applied, work, workers, executor)

    def parts() -> Iterator[tuple[Tokens, bytes]]:
        nonlocal token_count
        for shard in shards:
            summary.add(shard.summary)
            token_count += len(shard.tokens.ids)
            advance(len(shard.tokens.ids))
            yield shard.tokens, shard.text

    with progress("Tokenizing", "tokens") as advance, closing(shards):
        store.write_arrays(folder, parts())
    if source.has_changed():
        shutil.rmtree(work, ignore_errors=True)
        raise InputError(f"{source} changed while it was being read: run again once it is saved.")
    if token_count == 0:
        suspect = (
            "the spelling in --where"
            if summary.left_out == summary.read > 0
            else "the file and the settings"
        )
        cause = "holds no text" if summary.read == summary.empty else "gave no tokens"
        raise InputError(f"{source} {cause} ({summary}): check {suspect}.")
    store.write_manifest(folder, tokenizer, {"summary": asdict(summary), "sources": source.names})
    log.info("Tokenized with %s in %.1f s.", applied.analyzer, time.perf_counter() - started)


def _write_joined(plain: Corpus, folder: Path, work: Path) -> None:
    tokenizer = plain.tokenizer.fit_names(plain.tokens, plain.counts)
    store.write_arrays(
        folder, ((block, b"") for block in tokenizer.with_names_joined(plain.tokens, BLOCK))
    )
    described = {"summary": asdict(plain.summary), "sources": plain.sources}
    store.write_manifest(folder, tokenizer, {**described, "text_from": plain.folder.name})
    log.info("Joined %s names that the analyzer had split.", f"{len(tokenizer.names):,}")
