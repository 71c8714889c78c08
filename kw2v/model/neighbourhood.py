"""A word or formula with its neighbours, as the explorer and the plots show it."""

from dataclasses import dataclass

import numpy as np

from kw2v.errors import InputError, SettingError
from kw2v.model.lookup import Lookup
from kw2v.model.model import Model, check_model, unit
from kw2v.model.plane import on_plane

MOST_WORDS = 200
LONGEST_QUERY = 200


@dataclass(frozen=True)
class Neighbourhood:
    terms: list[tuple[str, Lookup]]
    """What was asked for, each with its sign: "+" or "-"."""
    neighbours: list[tuple[str, float]]
    points: np.ndarray
    """The terms' places on the map, then the neighbours'."""


def neighbourhood(model: Model, query: str, topn: int, method: str = "pca") -> Neighbourhood:
    check_model(model)
    positive, negative = query_terms(model, query)
    if isinstance(topn, int | np.integer) and topn > MOST_WORDS:
        raise SettingError(f"A map holds at most {MOST_WORDS} neighbours: lower topn.")
    neighbours = model.most_similar(positive, negative, topn)
    terms = [("+", model.lookup(word)) for word in positive]
    terms += [("-", model.lookup(word)) for word in negative]
    vectors = [found.vector for _, found in terms]
    vectors += [model.vectors[model.index[word]] for word, _ in neighbours]
    return Neighbourhood(terms, neighbours, on_plane(unit(np.array(vectors)), method))


def query_terms(model: Model, query: str) -> tuple[list[str], list[str]]:
    # A key is itself, even if it looks like arithmetic.
    if model.key(query):
        return [query.strip()], []
    if len(query) > LONGEST_QUERY:
        raise InputError(f"A query has at most {LONGEST_QUERY} characters: shorten it.")
    return model.formula_terms(query)
