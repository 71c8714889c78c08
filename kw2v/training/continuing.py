"""Going on from an earlier model."""

from typing import Any

from kw2v.console import log
from kw2v.corpus import Corpus
from kw2v.errors import SettingError
from kw2v.model import Model
from kw2v.model.weights import weights_of
from kw2v.text import Tokenizer

_FIXED_BY_THE_WEIGHTS = ("vector_size", "sg", "hs", "subwords", "min_n", "max_n", "bucket")
# These suit the new text, not the old.
_CHOSEN_AGAIN = ("min_count", "min_alpha", "max_final_vocab", "engine", "workers")
_WORDS_SHOWN = 10


def inherited_options(earlier: Model, options: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    if earlier.weights is None:
        raise SettingError(f"{earlier.name} holds only vectors: start from a model folder.")
    settings = earlier.record["settings"]
    if settings["hs"]:
        raise SettingError(
            "New words change the tree of hs=1: train on the old and new text at once."
        )
    for name in _FIXED_BY_THE_WEIGHTS:
        if given.get(name, settings[name]) != settings[name]:
            raise SettingError(f"{earlier.name} has {name}={settings[name]}: leave out {name}.")
    kept = {name: value for name, value in settings.items() if name not in _CHOSEN_AGAIN}
    return {**kept, "join_names": False, "weight_decay": 0, **given}


def inherited_tokenizer(earlier: Model, given: Tokenizer | str | None, source: Any) -> Tokenizer:
    if isinstance(source, Corpus) and source.tokenizer != earlier.tokenizer:
        raise SettingError(
            f"{earlier.name} keeps its tokenizer: use Corpus.build(source, model.tokenizer)."
        )
    if given not in (None, earlier.tokenizer, earlier.tokenizer.analyzer):
        raise SettingError(f"{earlier.name} keeps its tokenizer: leave out the tokenizing options.")
    return earlier.tokenizer


def copy_weights(earlier: Model, words: list[str], network: Any) -> None:
    row_of = {word: row for row, word in enumerate(words)}
    rows = [row_of[word] for word in earlier.words]
    for name, layer in vars(weights_of(network)).items():
        if layer is not None:
            layer[rows] = getattr(earlier.weights, name)
    if earlier.subwords:
        network.wv.vectors_ngrams[:] = earlier.subwords.vectors


def history(earlier: Model, words: list[str]) -> dict[str, Any]:
    """What the record of a continued run holds besides its own figures."""
    known = set(earlier.words)
    new_words = [word for word in words if word not in known]
    more = ", ..." if len(new_words) > _WORDS_SHOWN else ""
    examples = f": {', '.join(new_words[:_WORDS_SHOWN])}{more}" if new_words else "."
    log.info("%s new words%s", f"{len(new_words):,}", examples)
    last_run = {k: v for k, v in earlier.record.items() if k not in ("earlier_runs", "new_words")}
    return {
        "new_words": new_words,
        "earlier_runs": [*earlier.record.get("earlier_runs", []), last_run],
    }
