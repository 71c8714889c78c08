"""The corpus: a source tokenized once, then served from the cache."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from kw2v.cache import damaged_file, keep_folder
from kw2v.console import log
from kw2v.corpus import store
from kw2v.corpus.records import Summary
from kw2v.corpus.sources import open_source
from kw2v.corpus.writing import write_corpus, write_joined
from kw2v.storage import cache_folder, read_json, value_digest
from kw2v.text import Tokenizer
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
        self.is_from_token_lists: bool = manifest.get("token_lists", False)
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
        is_named = bool(tokenizer)
        if not isinstance(tokenizer, Tokenizer):
            tokenizer = Tokenizer(tokenizer or "mecab")
        with open_source(source, **reading) as opened:

            def built(chosen: Tokenizer) -> Corpus:
                key = [VERSION, _CACHE_VERSION, opened.digest, chosen.fingerprint]
                return _cached(key, partial(write_corpus, opened, chosen, workers, executor))

            joins = join_names and tokenizer.adapter.gives_tags and not tokenizer.names
            corpus = built(tokenizer.unfiltered if joins else tokenizer)
            if joins and not corpus.is_from_token_lists:
                key = [corpus.folder.name, tokenizer.fingerprint]
                corpus = _cached(key, partial(write_joined, corpus, tokenizer))
            elif joins:
                corpus = built(tokenizer)
        if corpus.is_from_token_lists:
            log.info("The text is lists of tokens, which are kept as they are.")
            corpus.tokenizer = corpus.tokenizer if is_named else tokenizer.for_token_lists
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
        return Corpus, (self.folder,), {"tokenizer": self.tokenizer, "sources": self.sources}

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} passages and {self.token_count:,} tokens>"


def _cached(key: list[Any], write: Callable[[Path, Path], None]) -> Corpus:
    folder = cache_folder() / "corpora" / value_digest(key)
    keep_folder(folder, write, "Waiting for another run that is tokenizing the same text.")
    return Corpus(folder)
