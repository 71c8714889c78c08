"""Score a model on test sets."""

from kw2v.evaluation.catalog import read_sets
from kw2v.evaluation.comparison import Comparison
from kw2v.evaluation.reading import read_set
from kw2v.evaluation.result import Result
from kw2v.evaluation.run import evaluate
from kw2v.evaluation.sets import AnalogySet, Question, RatedPair, SimilaritySet, crossed

__all__ = [
    "AnalogySet",
    "Comparison",
    "Question",
    "RatedPair",
    "Result",
    "SimilaritySet",
    "crossed",
    "evaluate",
    "read_set",
    "read_sets",
]
