"""What training keeps besides the vectors, and the gensim model that holds the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from kw2v.hangul import to_jamo

_GENSIM_SETTINGS = (
    *("sg", "vector_size", "window", "min_count", "negative", "hs", "sample", "alpha"),
    *("min_alpha", "epochs", "ns_exponent", "cbow_mean", "shrink_windows", "workers", "seed"),
)
WORDS_AT_ONCE = 20_000
_LARGEST_SAMPLE_INT = 2**32 - 1
_LAST_IN_CUMULATIVE_TABLE = 2**31 - 1


@dataclass(frozen=True)
class Weights:
    """The trained layers, a row per word."""

    inputs: np.ndarray
    outputs: np.ndarray | None = None
    tree: np.ndarray | None = None
    """The inner nodes of hierarchical softmax."""


@dataclass(frozen=True)
class Subwords:
    """Vectors of hashed character n-grams, as in fastText."""

    vectors: np.ndarray
    min_n: int
    max_n: int
    jamo: bool = True
    """Whether n-grams are cut from jamo. Other people's models cut them from syllables."""

    def spelling(self, word: str) -> str:
        return to_jamo(word) if self.jamo else word

    def vector(self, word: str) -> np.ndarray | None:
        """For a word that has no row of its own."""
        rows = self._rows(self.spelling(word))
        return self.vectors[rows].mean(axis=0) if rows else None

    def sums(self, spellings: Sequence[str | None]) -> tuple[np.ndarray, np.ndarray]:
        """The sum of each word's n-gram rows, and a column of their number plus one for its own."""
        from scipy.sparse import csr_array

        rows = [self._rows(each) if each else [] for each in spellings]
        ends = np.cumsum([0, *map(len, rows)])
        flat = np.fromiter(chain.from_iterable(rows), np.int64)
        bags = csr_array(
            (np.ones(ends[-1], np.float32), flat, ends), (len(rows), len(self.vectors))
        )
        return bags @ self.vectors, (np.diff(ends) + 1).astype(np.float32)[:, None]

    def compose(self, spellings: Sequence[str | None], rows: np.ndarray) -> None:
        """Turn the words' own rows into their vectors: the mean with their n-grams."""
        for start in range(0, len(spellings), WORDS_AT_ONCE):
            part = slice(start, start + WORDS_AT_ONCE)
            sums, sizes = self.sums(spellings[part])
            rows[part] = (rows[part] + sums) / sizes

    def _rows(self, spelling: str) -> list[int]:
        from gensim.models.fasttext import ft_ngram_hashes

        return ft_ngram_hashes(spelling, self.min_n, self.max_n, len(self.vectors))


def set_vocabulary(keyed_vectors: Any, words: list[str], counts: np.ndarray) -> None:
    keyed_vectors.index_to_key = list(words)
    keyed_vectors.key_to_index = {word: row for row, word in enumerate(words)}
    keyed_vectors.expandos["count"] = counts.astype(np.int64)


def keep_chances(counts: np.ndarray, sample: float) -> np.ndarray:
    """The chance that subsampling keeps each word, in 32-bit fixed point, by gensim's formula."""
    threshold = sample * counts.sum() if sample < 1 else int(sample * (3 + 5**0.5) / 2)
    chances = np.ones(len(counts))
    if sample:
        rarity = threshold / np.maximum(counts, 1)
        chances = np.minimum(np.sqrt(rarity) + rarity, 1)
    return (chances * _LARGEST_SAMPLE_INT).astype(np.uint32)


def untrained_gensim(words: list[str], counts: np.ndarray, settings: Mapping[str, Any]) -> Any:
    """gensim's model with this vocabulary, in this order, and fresh weights.

    It equals what `build_vocab_from_freq` makes, which loops over the words in Python and takes
    as long as a fast training run.
    """
    from gensim.models import FastText, Word2Vec

    options = {name: settings[name] for name in _GENSIM_SETTINGS if name in settings}
    if settings.get("subwords"):
        model = FastText(**options, **{n: settings[n] for n in ("min_n", "max_n", "bucket")})
        words = list(map(to_jamo, words))
    else:
        model = Word2Vec(**options)
    set_vocabulary(model.wv, words, counts)
    model.wv.expandos["sample_int"] = keep_chances(counts, model.sample)
    model.effective_min_count = model.min_count
    if model.hs:
        model.create_binary_tree()
    if model.negative:
        shares = np.cumsum(counts.astype(np.float64) ** model.ns_exponent)
        model.cum_table = np.round(shares / shares[-1] * _LAST_IN_CUMULATIVE_TABLE).astype(
            np.uint32
        )
    model.prepare_weights()
    return model


def weights_of(model: Any) -> Weights:
    """The arrays of a gensim model, not copied."""
    inputs = getattr(model.wv, "vectors_vocab", model.wv.vectors)
    return Weights(inputs, getattr(model, "syn1neg", None), getattr(model, "syn1", None))


def trained_arrays(model: Any) -> dict[str, np.ndarray]:
    """Every array of a gensim model that training changes, n-grams too."""
    arrays = {**vars(weights_of(model)), "ngrams": getattr(model.wv, "vectors_ngrams", None)}
    return {name: array for name, array in arrays.items() if array is not None}
