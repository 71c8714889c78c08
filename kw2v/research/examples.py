"""The passages behind a word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from kw2v.checks import check_whole
from kw2v.console import log
from kw2v.corpus import Corpus
from kw2v.errors import InputError, UnknownWordError
from kw2v.model import Model
from kw2v.model.model import check_model
from kw2v.text.intake import each_word

# Passages of this many tokens show a word's use and still fit on a screen.
_READABLE = (5, 80)


@dataclass(frozen=True)
class Examples:
    keys: tuple[str, ...]
    total: int
    """How many passages hold all the keys."""
    passages: list[str]

    def __iter__(self) -> Iterator[str]:
        return iter(self.passages)

    def __len__(self) -> int:
        return len(self.passages)


def training_corpus(model: Model) -> Corpus:
    """The corpus of the model's last training run, if the cache still has it."""
    described = model.record.get("corpus", {})
    if corpus := Corpus.from_cache(described.get("cache_key", "")):
        if "earlier_runs" in model.record:
            log.info("Examples come from the text of the last run; --corpus names other text.")
        return corpus
    sources = f" ({', '.join(described['sources'][:3])})" if "sources" in described else ""
    raise InputError(
        f"A model holds no text, and the corpus of {model.name}{sources} is not in this "
        "machine's cache: give its files with --corpus."
    )


def examples(
    model: Model, words: str | Iterable[str], topn: int = 10, corpus: Any = None, **building: Any
) -> Examples:
    """Passages that hold all the words, in any inflection, spread evenly over the corpus.

    Args:
        corpus: a Corpus or source to search; by default the one that the model was trained on.
        building: options for `Corpus.build`, where `corpus` is a source.
    """
    check_whole("topn", topn)
    check_model(model)
    keys = tuple(dict.fromkeys(key for word in each_word(words) for key in _keys(model, word)))
    if not keys:
        raise InputError("Give at least one word to look for.")
    if corpus is None:
        corpus = training_corpus(model)
    elif not isinstance(corpus, Corpus):
        corpus = Corpus.build(corpus, model.tokenizer, **building)

    found = corpus.passages_with(keys)
    lengths = corpus.tokens.offsets[found + 1] - corpus.tokens.offsets[found]
    readable = found[(lengths >= _READABLE[0]) & (lengths <= _READABLE[1])]
    pool = readable if len(readable) >= topn else found
    chosen = pool[np.linspace(0, len(pool) - 1, min(topn, len(pool))).astype(int)]
    return Examples(keys, len(found), list(corpus.texts(chosen.tolist())))


def _keys(model: Model, word: str) -> Iterable[str]:
    try:
        keys = model.lookup(word).keys
    except UnknownWordError:
        keys = ()
    # The corpus also has the words that were too rare for a vector.
    return keys or model.tokenizer.content_keys(word)
