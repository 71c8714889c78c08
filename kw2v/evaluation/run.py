"""Evaluate one model on the sets that a user names."""

import os
from collections.abc import Iterable
from copy import deepcopy

from kw2v.errors import InputError, SettingError
from kw2v.evaluation.analogies import score_analogies
from kw2v.evaluation.analogy_sets import AnalogySet, builtin_set, read_analogy_set
from kw2v.evaluation.result import ModelSummary, Result
from kw2v.model import Model
from kw2v.storage import StrPath
from kw2v.version import VERSION

SetSource = StrPath | AnalogySet


def evaluate(model: Model, sets: SetSource | Iterable[SetSource] | None = None) -> Result:
    """Score `model` on one analogy file or several, or else on the built-in set.

    An answer is the top word by 3CosAdd over the whole vocabulary, the three inputs aside.
    A question with an unknown word, or whose answer is an input, counts as wrong.
    """
    if not isinstance(model, Model):
        raise InputError(
            f"evaluate needs a kw2v model, not {type(model).__name__}: open one with kw2v.load."
        )
    sets = builtin_set() if sets is None else sets
    analogies = [score_analogies(model, analogy_set) for analogy_set in _read_sets(sets)]
    return Result(_summarize(model), analogies, VERSION)


def _read_sets(sets: SetSource | Iterable[SetSource]) -> list[AnalogySet]:
    sources = [sets] if isinstance(sets, str | os.PathLike | AnalogySet) else list(sets)
    if not sources:
        raise SettingError("No test set was given: name an analogy file.")
    by_name: dict[str, AnalogySet] = {}
    for source in sources:
        found = source if isinstance(source, AnalogySet) else read_analogy_set(source)
        # Tables and reports tell sets apart by name alone.
        if by_name.setdefault(found.name, found) != found:
            raise InputError(f"Two different test sets are named {found.name}: rename one.")
    return list(by_name.values())


def _summarize(model: Model) -> ModelSummary:
    return ModelSummary(
        name=model.name,
        vocabulary_size=len(model),
        vector_size=model.vector_size,
        tokenizer=model.tokenizer.settings(),
        analyzer_version=model.tokenizer.version,
        record=deepcopy(model.record),
    )
