"""Logistic regression on mean word vectors."""

import numpy as np

from kw2v.model.encoder import UNKNOWN, Encoder
from kw2v.text.tokens import Tokens


def mean_vectors(encoder: Encoder, tokens: Tokens) -> np.ndarray:
    ids = encoder.ids_of(tokens)
    return tokens.mean_rows(encoder.matrix, ids, ids != UNKNOWN)


def fit_probe(features: np.ndarray, answers: np.ndarray) -> dict[str, np.ndarray]:
    """A column of weights and a bias for each label."""
    from sklearn.linear_model import LogisticRegression

    # Newton's method takes a third of the default solver's time on word vectors.
    fitted = LogisticRegression(solver="newton-cg").fit(features, answers)
    weights, bias = fitted.coef_, fitted.intercept_
    if len(bias) == 1:
        # Of two labels, scikit-learn scores only the second.
        weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
    return {"weights": weights.T, "bias": bias}
