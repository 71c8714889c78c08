"""A corpus as training sees it: the kept words, and stretches of token ids."""

from dataclasses import dataclass

import numpy as np

from kw2v.corpus import Corpus
from kw2v.errors import InputError
from kw2v.model import Model
from kw2v.text.batches import warn_if_raw


@dataclass(frozen=True)
class TrainingData:
    corpus: Corpus
    words: list[str]
    counts: np.ndarray
    key_ids: np.ndarray
    """Each word's id in the corpus; -1 for a word that only an earlier run has seen."""

    @classmethod
    def select(
        cls, corpus: Corpus, min_count: int, most_words: int | None, earlier: Model | None
    ) -> "TrainingData":
        """The words that occur often enough, most frequent first. No earlier word is lost."""
        keys, counts = corpus.tokens.keys, corpus.counts
        key_ids = np.arange(len(keys))
        is_earlier = np.zeros(len(keys), bool)
        if earlier is not None and earlier.counts is not None:
            row_of = {word: row for row, word in enumerate(earlier.words)}
            rows = np.array([row_of.get(key, -1) for key in keys])
            if not corpus.is_from_token_lists:
                warn_if_raw(corpus.tokenizer, counts[rows >= 0].sum(), corpus.token_count)
            absent = np.setdiff1d(np.arange(len(earlier)), rows)
            keys = keys + [earlier.words[row] for row in absent]
            counts = np.concatenate(
                [counts + earlier.counts[rows] * (rows >= 0), earlier.counts[absent]]
            )
            key_ids = np.concatenate([key_ids, np.full(len(absent), -1)])
            is_earlier = np.concatenate([rows >= 0, np.ones(len(absent), bool)])

        order = np.flatnonzero((counts >= min_count) | is_earlier)
        order = order[np.argsort(-counts[order], kind="stable")]
        order = order[(np.arange(len(order)) < (most_words or len(order))) | is_earlier[order]]
        if not len(order):
            raise InputError(
                f"No word occurs min_count={min_count} times (the most frequent occurs "
                f"{counts.max()}): lower min_count (--min-count), or give more text."
            )
        return cls(corpus, [keys[key] for key in order.tolist()], counts[order], key_ids[order])

    @property
    def ids(self) -> np.ndarray:
        return self.corpus.tokens.ids

    @property
    def key_count(self) -> int:
        return len(self.corpus.counts)

    def spans(self, longest: int) -> np.ndarray:
        """Start and end of each passage; a long one is cut evenly, so that no token is alone."""
        offsets = self.corpus.tokens.offsets
        lengths = np.diff(offsets)
        parts = -(-lengths // longest)
        passage = np.repeat(np.arange(len(lengths)), parts)
        part = np.arange(len(passage)) - (np.cumsum(parts) - parts)[passage]
        starts = offsets[passage] + lengths[passage] * part // parts[passage]
        return np.column_stack([starts, np.append(starts[1:], offsets[-1])])
