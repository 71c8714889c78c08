"""Evaluate one model on the sets that a user names."""

import platform
from copy import deepcopy

import numpy as np

from kw2v.checks import check_whole
from kw2v.evaluation.analogies import score_analogies
from kw2v.evaluation.catalog import SetSources, read_sets
from kw2v.evaluation.result import ModelSummary, Result
from kw2v.evaluation.sets import AnalogySet
from kw2v.evaluation.similarity import score_similarity
from kw2v.model import Model
from kw2v.model.model import check_model
from kw2v.version import VERSION


def evaluate(
    model: Model, sets: SetSources = None, *, top_k: int = 10, composed: bool = True
) -> Result:
    """Score `model` on analogies and word similarity.

    Accuracy is top-1 by 3CosAdd over the whole vocabulary, the three inputs aside.
    A question with an unknown word, or whose answer is an input, counts as wrong.

    Args:
        sets: a file, a folder, a public set's name, or a list of them. Default: the built-in set.
        top_k: the k of the top-k figures, which are given beside top-1.
        composed: also score sections of inflected words by composed vectors, in rows of their own.
    """
    check_model(model)
    top_k = check_whole("top_k", top_k, 1, 10**6)
    found = read_sets(sets)
    versions = {"kw2v": VERSION, "python": platform.python_version(), "numpy": np.__version__}
    result = Result(_summarize(model), [], versions=versions)
    for each in found:
        if isinstance(each, AnalogySet):
            result.analogies.extend(score_analogies(model, each, top_k, composed))
        else:
            result.similarities.append(score_similarity(model, each))
    return result


def _summarize(model: Model) -> ModelSummary:
    return ModelSummary(
        name=model.name,
        vocabulary_size=len(model),
        vector_size=model.vector_size,
        tokenizer=model.tokenizer.settings(),
        analyzer_version=model.tokenizer.version,
        record=deepcopy(model.record),
    )
