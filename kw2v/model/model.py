"""The model and the questions that it answers, all on raw Korean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from kw2v.checks import check_whole
from kw2v.errors import InputError, Kw2vError, UnknownWordError
from kw2v.model import folder
from kw2v.model.encoder import Encoder
from kw2v.model.encoder_rows import Filled, build_encoder, fill_matrix, key_vectors
from kw2v.model.foreign_keys import has_foreign_keys, other_spellings
from kw2v.model.formula import parse_formula
from kw2v.model.lookup import Lookup, WordFinder
from kw2v.model.weights import Subwords, Weights, set_vocabulary, untrained_gensim, weights_of
from kw2v.storage import StrPath
from kw2v.text import Tokenizer
from kw2v.text.batches import tokenized, warn_if_raw
from kw2v.text.intake import Texts, each_word

Term = str | np.ndarray
Terms = Term | Iterable[Term]


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors scaled to length 1; zero vectors stay zero."""
    return vectors / _lengths(vectors)[..., None]


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.maximum(np.sqrt(np.einsum("...i,...i", vectors, vectors)), np.float32(1e-20))


def _terms(terms: Terms) -> list[Term]:
    is_one = (
        isinstance(terms, str)
        or not isinstance(terms, Iterable)
        or (isinstance(terms, np.ndarray) and terms.dtype.kind == "f" and terms.ndim == 1)
    )
    return [terms] if is_one else list(terms)  # type: ignore[list-item]


def spaced_words(words: str | Iterable[str]) -> list[str]:
    """A few words: in a list, or in one string with spaces or commas between them."""
    listed = words.replace(",", " ").split() if isinstance(words, str) else each_word(words)
    return list(filter(None, listed))


def check_model(model: Any) -> None:
    if not isinstance(model, Model):
        raise InputError(f"Give a kw2v model, not {type(model).__name__}: open one with kw2v.load.")
    # Nothing compares as better than NaN, so a damaged model would seem never to be wrong.
    if not (np.isfinite(model._row_lengths).all() or np.isfinite(model.vectors).all()):
        raise InputError(f"{model.name} has vectors that are not numbers: train it again.")


class Model:
    """Word vectors with the tokenizer that made their keys.

    Attributes:
        words: the keys, most frequent first.
        vectors: a float32 row for each key.
        counts: how often each key occurred in training, where that is known.
        record: the settings, losses, times and versions of the run.
    """

    def __init__(
        self,
        words: Sequence[str],
        vectors: np.ndarray,
        tokenizer: Tokenizer,
        counts: np.ndarray | None = None,
        record: dict[str, Any] | None = None,
        *,
        weights: Weights | None = None,
        subwords: Subwords | None = None,
        name: str = "model",
    ) -> None:
        self.words = list(words)
        self.vectors = np.ascontiguousarray(vectors, np.float32)
        if self.vectors.ndim != 2 or len(self.vectors) != len(self.words):
            raise InputError(
                f"{len(self.words)} words need as many rows, not {self.vectors.shape}."
            )
        self.tokenizer = tokenizer
        self.counts = None if counts is None else np.asarray(counts, np.int64)
        self.record = record or {}
        self.weights = weights
        self.subwords = subwords
        self.name = name
        self._finder = WordFinder(self)

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each key, and of each of `other_spellings`."""
        index = dict(zip(self.words, range(len(self.words)), strict=True))
        index.update(self.other_spellings)
        return index

    @cached_property
    def other_spellings(self) -> dict[str, int]:
        return other_spellings(self.words) if has_foreign_keys(self.record) else {}

    @cached_property
    def unit_vectors(self) -> np.ndarray:
        return self.vectors / self._row_lengths[:, None]

    @property
    def vector_size(self) -> int:
        return int(self.vectors.shape[1])

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: str) -> bool:
        """Whether the word itself is in the vocabulary."""
        return self.key(word) is not None

    def __getitem__(self, word: str) -> np.ndarray:
        return self.word_vector(word)

    def __repr__(self) -> str:
        return (
            f"<Model {self.name}: {len(self):,} words, {self.vector_size} dimensions, "
            f"{self.tokenizer.analyzer}>"
        )

    def _repr_html_(self) -> str:
        facts = {
            "Words": f"{len(self):,}",
            "Dimensions": self.vector_size,
            "Analyzer": self.tokenizer.analyzer,
        }
        if tokens := self.record.get("corpus", {}).get("tokens"):
            facts["Corpus"] = f"{tokens:,} tokens"
        if settings := self.record.get("settings"):
            main = ("sg", "window", "min_count", "epochs", "seed")
            facts["Training"] = ", ".join(f"{k}={settings[k]}" for k in main if k in settings)
        facts["First words"] = " ".join(self.words[:10])
        rows = "".join(
            f'<tr><th>{name}</th><td style="text-align:left">{escape(str(value))}</td></tr>'
            for name, value in facts.items()
        )
        return f"<p><b>{escape(self.name)}</b></p><table>{rows}</table>"

    def describe(self) -> dict[str, Any]:
        """Size, tokenizer and the record of the run, as JSON values."""
        size = {"name": self.name, "words": len(self), "dimensions": self.vector_size}
        return {**size, "tokenizer": self.tokenizer.settings(), **self.record}

    def key(self, word: str) -> str | None:
        """The key that is this very word, allowing for Unicode form, case, spaces and a tag."""
        return self._finder.key(word)

    def lookup(self, word: str) -> Lookup:
        """A word's vector, and the route by which it was found."""
        return self._finder.lookup(word)

    def word_vector(self, word: str) -> np.ndarray:
        return self.lookup(word).vector.copy()

    def sentence_vector(self, text: str) -> np.ndarray:
        """The mean vector of the text's known tokens."""
        [vector] = self.sentence_vectors([text])
        if not vector.any():
            raise UnknownWordError(
                f"No word of {text!r:.50} is known: try other text, or sentence_vectors."
            )
        return vector

    def sentence_vectors(self, texts: Texts) -> np.ndarray:
        """A row for each text or token list; it is zero where no token is known."""
        tokens = tokenized(self.tokenizer, texts)
        vectors = key_vectors(self, tokens.keys)
        is_known = np.array([key in vectors for key in tokens.keys], bool)
        matrix = np.zeros((len(tokens.keys), self.vector_size), np.float32)
        matrix[is_known] = np.reshape(list(vectors.values()), (-1, self.vector_size))
        warn_if_raw(self.tokenizer, int(is_known[tokens.ids].sum()), len(tokens.ids))
        return tokens.mean_rows(matrix, tokens.ids, is_known[tokens.ids])

    def most_similar(
        self,
        positive: Terms = (),
        negative: Terms = (),
        topn: int = 10,
        restrict_vocab: int | None = None,
    ) -> list[tuple[str, float]]:
        """The keys nearest to the positive words less the negative ones, with their cosines.

        Args:
            restrict_vocab: look only among this many of the most frequent words.
        """
        check_whole("topn", topn)
        signed = [(1, t) for t in _terms(positive)] + [(-1, t) for t in _terms(negative)]
        if not signed:
            raise InputError("Give at least one word.")
        query = np.zeros(self.vector_size, np.float32)
        asked: set[int] = set()
        for sign, term in signed:
            if isinstance(term, str):
                found = self.lookup(term)
                asked.update(self.index[key] for key in found.keys)
                term = found.vector
            elif np.shape(term) != (self.vector_size,):
                raise InputError(f"Give words or vectors, not {term!r:.50}; a count is topn=N.")
            query += sign * unit(term)
        if not query.any():
            raise InputError("The query comes to a vector of zeros, which is near to nothing.")
        cosines = self.cosines(query)
        cosines[list(asked)] = -np.inf
        if restrict_vocab is not None:
            cosines = cosines[: check_whole("restrict_vocab", restrict_vocab)]
        count = min(topn, len(cosines) - sum(row < len(cosines) for row in asked))
        best = np.argpartition(-cosines, max(count - 1, 0))[:count]
        best = best[np.lexsort((best, -cosines[best]))]
        return [(self.words[row], float(cosines[row])) for row in best]

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """The cosine of every key with a vector."""
        return (self.vectors @ unit(vector.astype(np.float32))) / self._row_lengths

    def calc(self, formula: str, topn: int = 10) -> list[tuple[str, float]]:
        """The keys nearest to a formula such as "한국 + 도쿄 - 서울"."""
        return self.most_similar(*self.formula_terms(formula), topn=topn)

    def formula_terms(self, formula: str) -> tuple[list[str], list[str]]:
        """The words that a formula adds, and those that it subtracts."""
        return parse_formula(formula, self.key)

    def similarity(self, first: str, second: str) -> float:
        return float(unit(self[first]) @ unit(self[second]))

    def doesnt_match(self, words: str | Iterable[str]) -> str:
        """The word farthest from the mean of all."""
        words = spaced_words(words)
        if len(words) < 3:
            raise InputError("Give at least three words to find the odd one.")
        vectors = unit(np.array([self[word] for word in words]))
        return words[int(np.argmin(vectors @ vectors.mean(axis=0)))]

    def encoder(
        self, max_length: int | None = None, *, top: int | None = None, texts: Texts | None = None
    ) -> Encoder:
        """What turns raw texts into padded ids, with the matrix that those ids index.

        Args:
            max_length: pad and cut each text to this many ids. Default: pad to the longest.
            top: keep only this many of the most frequent words.
            texts: keep only the words of these texts, ranked by their frequency there.
                A subword model also gives rows to those that it has never seen.
        """
        return build_encoder(self, max_length, top, texts)

    def embedding_matrix(self, word_index: Mapping[str, int]) -> Filled:
        """The matrix for your own {word: id}, and the words that have no vector."""
        return fill_matrix(self, word_index)

    @cached_property
    def wv(self) -> Any:
        """A copy as a gensim KeyedVectors, whose methods may change its vectors in place."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.vector_size)
        # gensim, too, gives falling counts to vectors that come without any.
        counts = np.arange(len(self), 0, -1) if self.counts is None else self.counts
        set_vocabulary(keyed, self.words, counts)
        keyed.vectors = self.vectors.copy()
        return keyed

    def to_gensim(self) -> Any:
        """A copy as a gensim Word2Vec (FastText, with subwords) that can go on training."""
        if self.weights is None or self.counts is None:
            raise Kw2vError(f"{self.name} holds only vectors and cannot go on training: use .wv.")
        model = untrained_gensim(self.words, self.counts, self.record["settings"])
        for layer, target in vars(weights_of(model)).items():
            if target is not None:
                target[:] = getattr(self.weights, layer)
        if self.subwords:
            model.wv.vectors_ngrams[:] = self.subwords.vectors
            model.wv.adjust_vectors()
        model.corpus_count = self.record["corpus"]["passages"]
        model.corpus_total_words = self.record["corpus"]["tokens"]
        return model

    def save(self, path: StrPath) -> None:
        """Write the model folder. An older model there is replaced whole or not at all."""
        folder.write_model(self, path)
        self.name = Path(path).resolve().name

    @classmethod
    def load(cls, path: StrPath) -> "Model":
        return cls(**folder.read_model(path))

    @cached_property
    def _row_lengths(self) -> np.ndarray:
        return _lengths(self.vectors)
