"""The one way from a lone word to its vector."""

import difflib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from kw2v.errors import InputError, UnknownWordError
from kw2v.hangul import is_syllable, to_jamo
from kw2v.text.morpheme import GRAMMAR_TAGS
from kw2v.text.normalize import normalize

if TYPE_CHECKING:
    from kw2v.model.model import Model

# A part that makes up this share of the corpus counts half as much as a rare one.
_HALF_WEIGHT_SHARE = 1e-3


@dataclass(frozen=True)
class Lookup:
    word: str
    route: str
    """One of key, analyzed, composed and subwords."""
    keys: tuple[str, ...]
    vector: np.ndarray

    def __str__(self) -> str:
        if self.route == "key":
            return f"{self.word} is in the vocabulary"
        if self.route == "subwords":
            return f"{self.word} is not in the vocabulary; its vector comes from its spelling"
        return f"{self.word} was read as {' + '.join(self.keys)}"


class WordFinder:
    def __init__(self, model: "Model") -> None:
        self._model = model

    def key(self, word: str) -> str | None:
        if not isinstance(word, str):
            raise InputError(f"A word must be a string, not {type(word).__name__}.")
        words, index = self._model.words, self._model.index
        if word in index:
            return words[index[word]]
        tidy = normalize(word)
        for spelling in (unicodedata.normalize("NFC", word).strip(), tidy, tidy.replace(" ", "")):
            if spelling in index:
                return words[index[spelling]]
            if spelling in self._keys_by_form:
                return self._keys_by_form[spelling]
        return None

    def lookup(self, word: str) -> Lookup:
        if found := self.find(word):
            return found
        raise UnknownWordError(self._advice(word))

    def find(self, word: str) -> Lookup | None:
        """Like `lookup`, without the search for near spellings that a miss costs there."""
        model = self._model
        # The vocabulary goes first: alone, 오타와 is analyzed as 오타 + 와.
        if key := self.key(word):
            return Lookup(word, "key", (key,), model.vectors[model.index[key]])
        keys = model.tokenizer.content_keys(word)
        if keys and all(key in model.index for key in keys):
            rows = [model.index[key] for key in keys]
            keys = tuple(model.words[row] for row in rows)
            if len(rows) == 1:
                return Lookup(word, "analyzed", keys, model.vectors[rows[0]])
            if not any(map(self._is_shattered, word.split())):
                return Lookup(word, "composed", keys, self._composed(rows))
        if model.subwords and normalize(word):
            vector = model.subwords.vector(normalize(word).replace(" ", ""))
            if vector is not None:
                return Lookup(word, "subwords", (), vector)
        return None

    def _is_shattered(self, word: str) -> bool:
        """Whether the parts are stray syllables, as a typo gives: 컴 + 퓨 + 타, 강 + 아 + 쥐."""
        tokenizer = self._model.tokenizer
        [parts] = tokenizer.tokenize_many([word]).tagged()
        content = [tokenizer.form(key) for key, tag in parts if tag not in GRAMMAR_TAGS]
        lone_syllables = sum(len(form) == 1 and is_syllable(form) for form in content)
        noun_after_ending = any(
            before in GRAMMAR_TAGS and tag == "noun" for (_, before), (_, tag) in pairwise(parts)
        )
        # N-grams are the better guess as soon as one part is in doubt.
        allowed = 0 if self._model.subwords else 1
        return len(content) > 1 and (lone_syllables > allowed or noun_after_ending)

    def _composed(self, rows: list[int]) -> np.ndarray:
        """The parts' mean, in which 하다 says less about 공부하다 than 공부 does."""
        counts = self._model.counts
        weights = None
        if counts is not None:
            weights = 1 / (_HALF_WEIGHT_SHARE + counts[rows] / counts.sum())
        return np.average(self._model.vectors[rows], axis=0, weights=weights).astype(np.float32)

    @cached_property
    def _keys_by_form(self) -> dict[str, str]:
        """For tagged keys, the most frequent one of each form."""
        if not self._model.tokenizer.tagged:
            return {}
        return {self._model.tokenizer.form(key): key for key in reversed(self._model.words)}

    def _advice(self, word: str) -> str:
        tidy, keys = normalize(word), self._model.tokenizer.content_keys(word)
        if tidy and not keys:
            return (
                f"This model's tokenizer drops {word!r} (by pos, stop_words or punctuation): "
                "ask for another word, or train without that filter."
            )
        syllables = set(tidy)
        candidates = {
            to_jamo(key): key
            for key in self._model.words
            if abs(len(key) - len(tidy)) <= 2 and not syllables.isdisjoint(key)
        }
        near = [candidates[j] for j in difflib.get_close_matches(to_jamo(tidy), candidates, 5)]
        reading = f" (read as {' + '.join(keys)})" if keys and keys != (tidy,) else ""
        fix = f"Did you mean {', '.join(near)}? Or t" if near else "Check the spelling, or t"
        return (
            f"{word!r}{reading} is not in the vocabulary. "
            f"{fix}rain on more text or with a lower min_count."
        )
