"""Text classification, as a use and a test of word vectors."""

from kw2v.downstream.classifier import Classifier
from kw2v.downstream.examples import Examples, read_examples
from kw2v.downstream.run import classify, with_linear_probe
from kw2v.downstream.scores import Classification

__all__ = [
    "Classification",
    "Classifier",
    "Examples",
    "classify",
    "read_examples",
    "with_linear_probe",
]
