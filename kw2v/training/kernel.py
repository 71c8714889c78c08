"""Skip-gram and CBOW over a run of sentences, in compiled code.

Both slide a window along the block. A word's input vector is read once, as it enters the window,
and its summed gradient is written once, as it leaves.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from kw2v.training.compiling import compiled, inlined
from kw2v.training.plan import POOL, Plan, Tables, draw_negative, plan_targets, plan_windows
from kw2v.training.rows import (
    copy_word,
    input_chunk,
    move_input_chunk,
    outputs_at,
    prefetch_rows,
    share_due_words,
    share_word,
)
from kw2v.training.simd import VECTOR_BYTES, load, load_eight, splat, store
from kw2v.training.update import (
    GROUP,
    GROUP_BYTES,
    Six,
    add_to,
    score_rows,
    step_sizes,
    update_outputs,
    update_rows,
)


@inlined
def _skipgram(
    tables: Tables, plan: Plan, size: int, alpha: float, loss: Six, shape: tuple[int, bool, int]
) -> Six:
    """All context words of a centre share its negatives (Ji et al. 2016)."""
    negative, subwords, row_bytes = shape
    window, ring, contexts, groups = tables.window, plan.ring, plan.contexts, negative // GROUP + 1
    signs = np.int64(plan.signs.ctypes.data)
    for i in range(-window, size + window):
        prefetch_rows(tables, plan, i, size, negative, subwords, row_bytes)
        entering, leaving = i + window, i - window
        if entering < size:
            slot = ring[entering]
            for at in range(0, row_bytes, VECTOR_BYTES):
                chunk = input_chunk(tables, plan, entering, at, subwords, row_bytes)
                store(slot + at, chunk)
                store(slot + row_bytes + at, chunk)
        if 0 <= i < size:
            first = plan.firsts[i]
            count = plan.lasts[i] - first
            for place in range(count):
                contexts[place] = ring[np.uint64(first + place + (first + place >= i))]
            for group in range(groups):
                outputs = outputs_at(plan, i, group)
                labels = load_eight(signs + (i * groups + group) * GROUP_BYTES)
                loss = score_rows(
                    contexts, count, outputs, labels, alpha, plan.steps, loss, row_bytes
                )
                update_rows(contexts, count, outputs, plan.steps, row_bytes)
            share_due_words(tables, plan, i, size, subwords, row_bytes)
        if leaving >= 0:
            slot = ring[leaving]
            for at in range(0, row_bytes, VECTOR_BYTES):
                learned = load(slot + at) - load(slot + row_bytes + at)
                move_input_chunk(tables, plan, leaving, at, learned, subwords, row_bytes)
    return loss


@inlined
def _cbow(
    tables: Tables, plan: Plan, size: int, alpha: float, loss: Six, shape: tuple[int, bool, int]
) -> Six:
    """CBOW at a cost that does not grow with the window.

    A position's first ring row is the sum of all inputs before it, so a window's sum is a
    difference of two. Its second row is how its gradient differs from its predecessor's.
    Each centre is scored one step ahead of its update, so that the two overlap in the processor.
    """
    negative, subwords, row_bytes = shape
    window, ring, groups = tables.window, plan.ring, negative // GROUP + 1
    signs = np.int64(plan.signs.ctypes.data)
    means, gradient = plan.scratch, plan.scratch + 2 * row_bytes
    for address in range(gradient, ring.max() + 2 * row_bytes, VECTOR_BYTES):
        store(address, splat(0))

    for i in range(-window - 1, size + window):
        prefetch_rows(tables, plan, i + 1, size, negative, subwords, row_bytes)
        entering, scored, leaving = i + window + 1, i + 1, i - window
        if entering < size:
            before, after = ring[entering], ring[entering + 1]
            for at in range(0, row_bytes, VECTOR_BYTES):
                chunk = input_chunk(tables, plan, entering, at, subwords, row_bytes)
                store(after + at, load(before + at) + chunk)
        if 0 <= scored < size:
            start, left_end, right_start, end = _window_edges(plan, scored)
            mean = means + (scored & 1) * row_bytes
            share = np.float32(1) / np.float32(plan.lasts[scored] - plan.firsts[scored])
            for at in range(0, row_bytes, VECTOR_BYTES):
                left = load(left_end + at) - load(start + at)
                store(mean + at, (left + (load(end + at) - load(right_start + at))) * share)
            for group in range(groups):
                outputs = outputs_at(plan, scored, group)
                labels = load_eight(signs + (scored * groups + group) * GROUP_BYTES)
                steps = plan.steps + (2 * group + (scored & 1)) * GROUP_BYTES
                loss = score_rows((mean,), 1, outputs, labels, alpha, steps, loss, row_bytes)
        if 0 <= i < size:
            start, left_end, right_start, end = _window_edges(plan, i)
            mean = means + (i & 1) * row_bytes
            for group in range(groups):
                outputs = outputs_at(plan, i, group)
                sizes = step_sizes(plan.steps + (2 * group + (i & 1)) * GROUP_BYTES)
                for at in range(0, row_bytes, VECTOR_BYTES):
                    # As in gensim, each context word gets the whole gradient.
                    step = update_outputs(load(mean + at), sizes, outputs, at)
                    add_to(start + row_bytes + at, step)
                    add_to(left_end + row_bytes + at, step * -1)
                    add_to(right_start + row_bytes + at, step)
                    add_to(end + row_bytes + at, step * -1)
            share_due_words(tables, plan, i, size, subwords, row_bytes)
        if leaving >= 0:
            change = ring[leaving] + row_bytes
            for at in range(0, row_bytes, VECTOR_BYTES):
                learned = load(gradient + at) + load(change + at)
                store(gradient + at, learned)
                store(change + at, splat(0))
                move_input_chunk(tables, plan, leaving, at, learned, subwords, row_bytes)
    return loss


@inlined
def _window_edges(plan: Plan, i: int) -> tuple[int, int, int, int]:
    ring = plan.ring
    return ring[np.uint64(plan.firsts[i])], ring[i], ring[i + 1], ring[np.uint64(plan.lasts[i] + 1)]


@cache
def kernel(skipgram: bool, negative: int, subwords: bool, row_bytes: int) -> Callable:
    """The training loop, with these four as compile-time constants."""

    @compiled
    def train_spans(
        tables: Tables,
        plan: Plan,
        spans: np.ndarray,
        alphas: tuple[float, float],
        share_every: int,
        seed: int,
    ) -> tuple[float, int]:
        """Return the summed loss and the number of predictions."""
        state = np.uint64(seed)
        for place in range(POOL):
            state, plan.pool[place] = draw_negative(state, tables.aliases)
        for word in range(len(plan.touches) - 1):
            copy_word(tables, plan, word, subwords, row_bytes)
        shape = (negative, subwords, row_bytes)
        totals = np.int64(plan.loss.ctypes.data)
        total_loss, predictions, span = 0.0, 0, 0
        while span < len(spans):
            alpha = np.float32(alphas[0] + (alphas[1] - alphas[0]) * span / len(spans))
            size, span, state = plan_windows(tables, plan, spans, span, state)
            state = plan_targets(tables, plan, size, state, share_every, negative, row_bytes)
            zero = load_eight(totals + 3 * GROUP_BYTES)
            if skipgram:
                loss = _skipgram(tables, plan, size, alpha, (zero + 1, zero, zero), shape)
                for i in range(size):
                    predictions += plan.lasts[i] - plan.firsts[i]
            else:
                loss = _cbow(tables, plan, size, alpha, (zero + 1, zero, zero), shape)
                predictions += size
            for part in range(3):
                store(totals + part * GROUP_BYTES, loss[part])
            for lane in range(GROUP):
                mantissa, exponent = plan.loss[0, lane], plan.loss[1, lane]
                total_loss += plan.loss[2, lane] - np.log(mantissa) - exponent * np.log(2.0)
        for word in range(len(plan.touches) - 1):
            share_word(tables, plan, word, subwords, row_bytes)
        return total_loss, predictions

    return train_spans
