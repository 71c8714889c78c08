"""Logistic regression on mean word vectors."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from kw2v.model.encoder import UNKNOWN, Encoder
from kw2v.text.tokens import Tokens


def mean_vectors(encoder: Encoder, tokens: Tokens) -> np.ndarray:
    ids = encoder.ids_of(tokens)
    return tokens.mean_rows(encoder.matrix, ids, ids != UNKNOWN)


def fit_probe(features: np.ndarray, answers: np.ndarray) -> dict[str, np.ndarray]:
    """Minimize the summed log loss plus half the squared weights."""
    count, classes = len(answers), int(answers.max()) + 1
    centre = features.mean(axis=0, dtype=np.float64)
    centred = features - centre
    # The search runs along the features' principal axes, each at its own scale. It finds the
    # same weights in a fraction of the steps.
    variances, axes = np.linalg.eigh(centred.T @ centred / count)
    scales = (variances.clip(0) + 10 / count) ** -0.5
    inputs = centred @ (axes * scales)
    penalties = scales[:, None] ** 2

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        bias, weights = flat[:classes], flat[classes:].reshape(-1, classes)
        logs = log_softmax(inputs @ weights + bias, axis=1)
        loss = (penalties * weights**2).sum() / 2 - logs[np.arange(count), answers].sum()
        errors = np.exp(logs)
        errors[np.arange(count), answers] -= 1
        slopes = (errors.T @ inputs).T + penalties * weights
        return loss / count, np.append(errors.sum(axis=0), slopes) / count

    start = np.zeros((features.shape[1] + 1) * classes)
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
    weights = (axes * scales) @ best[classes:].reshape(-1, classes)
    return {"weights": weights, "bias": best[:classes] - centre @ weights}
