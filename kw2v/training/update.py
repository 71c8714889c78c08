"""The negative-sampling update of some input rows against six output rows.

Rows are passed as addresses. Six outputs (the centre word and five negatives) and their six
gradients fit the registers of every common processor; more negatives take more rounds.
"""

import numpy as np

from kw2v.training.compiling import inlined
from kw2v.training.simd import (
    VECTOR_BYTES,
    if_less,
    lane_sums,
    load,
    load_one,
    splat,
    split_exponent,
    store,
)

GROUP = 6
GROUP_LANES = 8
GROUP_BYTES = 4 * GROUP_LANES
# As in gensim, a pair whose score is beyond this is not trained. It keeps runaway rows finite.
MAX_SCORE = 6.0

Address = int
Six = tuple
Vector = np.ndarray  # a simd.Floats, once compiled


@inlined
def _load_six(rows: Six, at: int) -> Six:
    a, b, c, d, e, f = rows
    return load(a + at), load(b + at), load(c + at), load(d + at), load(e + at), load(f + at)


@inlined
def _plus_times(sums: Six, x: Vector, factors: Six) -> Six:
    a, b, c, d, e, f = sums
    p, q, r, s, t, u = factors
    return a + x * p, b + x * q, c + x * r, d + x * s, e + x * t, f + x * u


@inlined
def _plus_products(x: Vector, weights: Six, rows: Six) -> Vector:
    a, b, c, d, e, f = weights
    p, q, r, s, t, u = rows
    return x + a * p + b * q + c * r + d * s + e * t + f * u


@inlined
def _zeros() -> Six:
    zero = splat(0)
    return zero, zero, zero, zero, zero, zero


@inlined
def step_sizes(at: Address) -> Six:
    a, b, c = splat(load_one(at)), splat(load_one(at + 4)), splat(load_one(at + 8))
    return a, b, c, splat(load_one(at + 12)), splat(load_one(at + 16)), splat(load_one(at + 20))


@inlined
def _sigmoid(z: Vector) -> Vector:
    """A Padé approximation, within 2e-6 up to MAX_SCORE."""
    square = z * z
    above = z * (((square + 1512) * square + 277200) * square + 8648640)
    below = ((square * 112 + 50400) * square + 3991680) * square + 34594560
    return above / below + 0.5


@inlined
def _errors(scores: Vector, signs: Vector, loss: Six) -> tuple[Vector, Six]:
    """Label minus prediction. A sign is 1 for the centre word, -1 for a negative, 0 for neither.

    The likelihood is a running product with its exponent kept apart, so that the loss costs
    no logarithm. Its last part sums how far scores went beyond the limit on the wrong side.
    """
    mantissa, exponent, excess = loss
    z = if_less(signs * signs, 0.5, MAX_SCORE, scores * signs)
    bounded = if_less(z, -MAX_SCORE, -MAX_SCORE, z)
    chance = if_less(z, MAX_SCORE, _sigmoid(bounded), 1)
    mantissa, shift = split_exponent(mantissa * chance)
    errors = if_less(-MAX_SCORE, z, signs - signs * chance, 0)
    return errors, (mantissa, exponent + shift, excess + (bounded - z))


@inlined
def score_rows(
    inputs: np.ndarray,
    count: int,
    outputs: Six,
    signs: Vector,
    alpha: float,
    steps: Address,
    loss: Six,
    row_bytes: int,
) -> Six:
    """Write each input row's eight step sizes to `steps`, and return the new loss."""
    for place in range(count):
        row = inputs[place]
        sums = _zeros()
        for at in range(0, row_bytes, VECTOR_BYTES):
            sums = _plus_times(sums, load(row + at), _load_six(outputs, at))
        errors, loss = _errors(lane_sums(sums), signs, loss)
        store(steps + place * GROUP_BYTES, errors * alpha)
    return loss


@inlined
def update_rows(
    inputs: np.ndarray, count: int, outputs: Six, steps: Address, row_bytes: int
) -> None:
    """Move the inputs and the outputs, each by its gradient from before the move."""
    for at in range(0, row_bytes, VECTOR_BYTES):
        chunks = _load_six(outputs, at)
        gradients = _zeros()
        for place in range(count):
            x = load(inputs[place] + at)
            sizes = step_sizes(steps + place * GROUP_BYTES)
            gradients = _plus_times(gradients, x, sizes)
            store(inputs[place] + at, _plus_products(x, sizes, chunks))
        # Reading each row again keeps both updates of a negative that was drawn twice.
        for k in range(GROUP):
            add_to(outputs[k] + at, gradients[k])


@inlined
def update_outputs(x: Vector, sizes: Six, outputs: Six, at: int) -> Vector:
    """Move one chunk of the outputs for a single input, and return that input's gradient."""
    gradient = _plus_products(splat(0), sizes, _load_six(outputs, at))
    for k in range(GROUP):
        add_to(outputs[k] + at, x * sizes[k])
    return gradient


@inlined
def add_to(address: Address, amount: Vector) -> None:
    store(address, load(address) + amount)
