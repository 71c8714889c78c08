"""The words that compete to be an answer, and where a test's words stand among them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Self

import numpy as np

from kw2v.evaluation.intervals import SEED
from kw2v.evaluation.sets import Question, distinct_pairs, distinct_words
from kw2v.model import Model
from kw2v.model.model import unit
from kw2v.text import Tokenizer
from kw2v.text.morpheme import GRAMMAR_TAGS
from kw2v.text.tokenizer import TAG_SEPARATOR


@dataclass(frozen=True)
class Candidates:
    """The vocabulary, followed by any composed words."""

    model: Model
    rows: dict[str, int]
    readings: dict[str, list[str]]
    """The tokenizer's keys for each test word that has no row."""
    composed: dict[tuple[int, ...], str] = field(default_factory=dict)
    """The rows of each composed word's parts, and its spelling."""

    @classmethod
    def exact(cls, model: Model, words: list[str]) -> Self:
        # Only the very word counts: an analyzed or composed stand-in would change the question.
        rows = {word: model.index[key] for word in words if (key := model.key(word)) is not None}
        missing = [word for word in words if word not in rows]
        tokens = model.tokenizer.tokenize_many(missing) if missing else ()
        return cls(model, rows, dict(zip(missing, tokens, strict=True)))

    def composing(self, words: Iterable[str]) -> Self:
        """Give a row to each of the words whose keys, particles and endings too, are all known."""
        index = self.model.index
        rows = dict(self.rows)
        numbers: dict[tuple[int, ...], int] = {}
        composed: dict[tuple[int, ...], str] = {}
        for word in words:
            keys = self.readings.get(word)
            if keys and all(key in index for key in keys):
                # Spellings with the same parts have the same vector, so they are one candidate.
                parts = tuple(sorted(index[key] for key in keys))
                if len(parts) == 1:
                    rows[word] = parts[0]
                else:
                    composed.setdefault(parts, word)
                    rows[word] = numbers.setdefault(parts, len(self.model) + len(numbers))
        return replace(self, rows=rows, readings={}, composed=composed)

    @cached_property
    def words(self) -> list[str]:
        return [*self.model.words, *self.composed.values()]

    def is_split(self, word: str) -> bool:
        # 주무시다 is read as 주무시다 + 다, and so could be a key.
        keys = self.readings.get(word, ())
        return len(keys) > 1 and all(key.partition(TAG_SEPARATOR)[0] != word for key in keys)

    @cached_property
    def vectors(self) -> np.ndarray:
        keys = self.model.unit_vectors
        return np.concatenate([keys, self._composed_from(keys)]) if self.composed else keys

    @cached_property
    def random_vectors(self) -> np.ndarray:
        """The control: the same words composed in the same way, from keys that learned nothing."""
        # In place, since the array is as large as the model.
        vectors = np.random.default_rng(SEED).random(self.vectors.shape, np.float32)
        vectors -= 0.5
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
        vectors[len(self.model) :] = self._composed_from(vectors)
        return vectors

    def _composed_from(self, keys: np.ndarray) -> np.ndarray:
        return unit(np.array([keys[list(parts)].sum(axis=0) for parts in self.composed]))


def asks_about_inflection(questions: list[Question]) -> bool:
    """Whether most pairs hold a word with a particle or an ending, as 밥 밥을 does.

    The default analyzer judges this, so the same sections count for every model.
    """
    words = distinct_words(questions)
    analyses = zip(words, _judge().tokenize_many(words).tagged(), strict=True)
    inflected = {word for word, parts in analyses if _is_inflected(word, parts)}
    pairs = distinct_pairs(questions)
    return 2 * sum(not inflected.isdisjoint(pair) for pair in pairs) > len(pairs)


@cache
def _judge() -> Tokenizer:
    return Tokenizer("mecab")


def _is_inflected(word: str, parts: list[tuple[str, str]]) -> bool:
    is_dictionary_form = any(key == word for key, _ in parts)
    return not is_dictionary_form and any(tag in GRAMMAR_TAGS for _, tag in parts[1:])
