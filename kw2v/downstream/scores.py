"""How well a classifier did on test texts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from kw2v.console import log
from kw2v.downstream.examples import Examples
from kw2v.errors import InputError

if TYPE_CHECKING:
    from kw2v.downstream.classifier import Classifier


@dataclass(frozen=True)
class Classification:
    """Shares run from 0 to 1. What needs the training texts is None for a loaded classifier."""

    accuracy: float
    accuracy_low: float
    accuracy_high: float
    """With accuracy_low, the 95% Wilson interval."""
    macro_f1: float
    majority_share: float
    """The accuracy of always giving the commonest test label."""
    test_texts: int
    train_texts: int | None
    also_in_train: int | None
    accuracy_not_in_train: float | None
    classifier: "Classifier" = field(repr=False)

    def figures(self) -> dict[str, Any]:
        """The figures and the settings, as JSON values."""
        own = {name: value for name, value in vars(self).items() if name != "classifier"}
        return {**own, "labels": self.classifier.labels, **self.classifier.settings.in_use()}


def check_test_labels(known: list[str], test: Examples) -> None:
    if set(known).isdisjoint(test.labels):
        raise InputError(
            f"The test labels (such as {test.labels[0][:30]!r}) are not the training labels "
            f"({', '.join(known[:5])}): spell them alike, or check --label-column."
        )


def score_predictions(
    classifier: "Classifier", test: Examples, train: Examples | None = None
) -> Classification:
    from scipy.stats import binomtest

    check_test_labels(classifier.labels, test)
    if unseen := sorted(set(test.labels) - set(classifier.labels)):
        log.warning("Test labels that training lacks count as wrong: %s.", ", ".join(unseen[:10]))
    predicted = classifier.predict(test.texts)
    is_right = np.array([p == label for p, label in zip(predicted, test.labels, strict=True)])
    true, given = Counter(test.labels), Counter(predicted)
    hits = Counter(label for label, right in zip(predicted, is_right, strict=True) if right)
    f1s = [2 * hits[label] / uses for label, uses in (true + given).items()]
    interval = binomtest(int(is_right.sum()), len(test)).proportion_ci(method="wilson")
    seen = set(train.texts if train else ())
    is_new = np.array([text not in seen for text in test.texts])
    return Classification(
        accuracy=float(is_right.mean()),
        accuracy_low=float(interval.low),
        accuracy_high=float(interval.high),
        macro_f1=float(np.mean(f1s)),
        majority_share=max(true.values()) / len(test),
        test_texts=len(test),
        train_texts=len(train) if train else None,
        also_in_train=int((~is_new).sum()) if train else None,
        accuracy_not_in_train=float(is_right[is_new].mean()) if train and is_new.any() else None,
        classifier=classifier,
    )
