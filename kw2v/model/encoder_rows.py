"""Which words get a row in an embedding matrix, and with what vector."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kw2v.checks import check_whole
from kw2v.console import log
from kw2v.errors import InputError
from kw2v.model.encoder import SPECIAL_WORDS, UNKNOWN, Encoder
from kw2v.model.lookup import WordFinder
from kw2v.text import Tokenizer
from kw2v.text.batches import tokenized
from kw2v.text.intake import Texts
from kw2v.text.tokens import Tokens

if TYPE_CHECKING:
    from kw2v.model.model import Model

_MAX_ID = 50_000_000
_PLACEHOLDERS = ("pad", "unk", "oov", "bos", "eos", "sos", "cls", "sep", "mask", "s", "/s")


class Filled(NamedTuple):
    matrix: np.ndarray
    missing: list[str]
    """The words whose row stayed zero."""


def frequent_keys(tokens: Tokens, min_count: int = 1) -> list[str]:
    counts = np.bincount(tokens.ids, minlength=len(tokens.keys))
    order = np.argsort(-counts, kind="stable")
    return [tokens.keys[place] for place in order[counts[order] >= min_count].tolist()]


def key_vectors(model: "Model", keys: Iterable[str]) -> dict[str, np.ndarray]:
    """The vector of each key that the model knows, or can build from its spelling."""
    vectors = {}
    for key in keys:
        if key in model.index:
            vectors[key] = model.vectors[model.index[key]]
        elif model.subwords and (vector := model.subwords.vector(key)) is not None:
            vectors[key] = vector
    return vectors


def build_encoder(
    model: "Model", max_length: int | None, top: int | None, texts: Texts | None
) -> Encoder:
    if top is not None:
        check_whole("top", top, 1, _MAX_ID)
    if texts is None:
        words, rows = model.words[:top], model.vectors[:top]
    else:
        keys = frequent_keys(tokenized(model.tokenizer, texts))
        vectors = key_vectors(model, keys)
        if not vectors:
            raise InputError(f"{model.name} knows no word of these texts: check both.")
        words = list(vectors)[:top]
        rows = np.array([vectors[word] for word in words])
    special = np.zeros((len(SPECIAL_WORDS), model.vector_size), np.float32)
    special[UNKNOWN] = rows.mean(axis=0, dtype=np.float64)
    return encoder_of(model, model.tokenizer, words, np.vstack([special, rows]), max_length)


def encoder_of(
    model: "Model",
    tokenizer: Tokenizer,
    words: list[str],
    matrix: np.ndarray,
    max_length: int | None = None,
) -> Encoder:
    """An encoder of these words, which finds them under all the spellings that the model does."""
    encoder = Encoder([*SPECIAL_WORDS, *words], matrix, tokenizer, max_length)
    for spelling, row in model.other_spellings.items():
        if number := encoder.index.get(model.words[row]):
            encoder.other_spellings[spelling] = number
    return encoder


def fill_matrix(model: "Model", word_index: Mapping[str, int]) -> Filled:
    if not isinstance(word_index, Mapping) or not word_index:
        raise InputError('word_index maps each word to its id, like {"영화": 1, "배우": 2}.')
    for word, number in word_index.items():
        check_whole(f"The id of {word!r}", number, 0, _MAX_ID)
    matrix = np.zeros((max(word_index.values()) + 1, model.vector_size), np.float32)
    finder = WordFinder(model)
    found = set()
    for word, number in word_index.items():
        if (word in model or not _is_placeholder(word)) and (lookup := finder.find(word)):
            matrix[number] = lookup.vector
            found.add(word)
    missing = [word for word in word_index if word not in found]
    if missing:
        counts = f"{len(missing):,} of {len(word_index):,}"
        log.warning("%s words have no vector and a zero row: %s.", counts, ", ".join(missing[:10]))
    return Filled(matrix, missing)


def _is_placeholder(word: str) -> bool:
    """Such as <PAD>, which would otherwise be read as the English word."""
    name = word.strip("<>[]_")
    return name != word and name.lower() in _PLACEHOLDERS
