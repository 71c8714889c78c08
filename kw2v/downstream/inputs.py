"""The words that a classifier reads, and the rows that they start from."""

from dataclasses import replace

import numpy as np

from kw2v.console import log
from kw2v.downstream.settings import Settings
from kw2v.errors import InputError
from kw2v.model import Encoder, Model
from kw2v.model.encoder import SPECIAL_WORDS
from kw2v.model.encoder_rows import encoder_of, frequent_keys, key_vectors
from kw2v.model.model import unit
from kw2v.text import Tokenizer
from kw2v.text.tokens import Tokens

# Words outside the training texts keep their vectors, so that the classifier understands them
# later. The limit keeps a million-word model from making every classifier a gigabyte.
_MOST_MODEL_WORDS = 200_000
_FEWEST_USES_OF_A_NEW_ROW = 3
_VECTOR_SPREAD, _NEW_ROW_SPREAD = 0.5, 0.15


def task_tokenizer(model: Model, settings: Settings) -> Tokenizer:
    """A network also reads punctuation: "..." and "!!" say much about a review."""
    return model.tokenizer if settings.is_linear else replace(model.tokenizer, punctuation=True)


def starting_encoder(
    model: Model, tokenizer: Tokenizer, tokens: Tokens, settings: Settings
) -> tuple[Encoder, np.ndarray]:
    """The encoder before training, and which of its rows came from the model."""
    vectors: dict[str, np.ndarray] = {}
    rows = np.empty((0, model.vector_size), np.float32)
    if settings.embeddings != "random":
        vectors = key_vectors(model, [*model.words[:_MOST_MODEL_WORDS], *tokens.keys])
        uses = dict(zip(tokens.keys, np.bincount(tokens.ids).tolist(), strict=True))
        if vectors.keys().isdisjoint(uses):
            raise InputError(
                f"{model.name} knows no word of the training texts: check the text column."
            )
        rows = np.array(list(vectors.values()))
        rows = _standardized(rows, np.sqrt([uses.get(key, 0) + 1 for key in vectors]))
    new_words = []
    if not settings.is_linear:
        common = frequent_keys(tokens, _FEWEST_USES_OF_A_NEW_ROW)
        new_words = [key for key in common if key not in vectors]
        if not (vectors or new_words):
            raise InputError("No word recurs in the training texts: give more of them.")
        _note_long_texts(tokens, settings.max_length)
    shape = (len(new_words), model.vector_size)
    new_rows = np.random.default_rng(settings.seed).normal(0, _NEW_ROW_SPREAD, shape)
    special = np.zeros((len(SPECIAL_WORDS), model.vector_size))
    matrix = np.vstack([special, rows, new_rows], dtype=np.float32)
    from_model = np.repeat([False, True, False], [len(special), len(rows), len(new_rows)])
    return encoder_of(model, tokenizer, [*vectors, *new_words], matrix), from_model


def _standardized(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Centred and of one size, so that one learning rate suits vectors from any training."""
    shares = (weights / weights.sum()).astype(np.float32)
    centred = unit(vectors)
    centred -= shares @ centred
    spread = np.sqrt(shares @ np.square(centred).mean(axis=1))
    return centred * (_VECTOR_SPREAD / max(spread, 1e-6))


def _note_long_texts(tokens: Tokens, max_length: int) -> None:
    if count := int((np.diff(tokens.offsets) > max_length).sum()):
        log.warning(
            "Only the first %d tokens of %s longer texts are read: raise max_length for more.",
            *(max_length, f"{count:,}"),
        )
