"""Score a model on test sets."""

from kw2v.evaluation.analogy_sets import AnalogySet, Question, crossed, read_analogy_set
from kw2v.evaluation.result import Result
from kw2v.evaluation.run import evaluate

__all__ = ["AnalogySet", "Question", "Result", "crossed", "evaluate", "read_analogy_set"]
