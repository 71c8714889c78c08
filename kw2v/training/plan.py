"""All the random choices for a block of tokens, made before any row is touched.

Knowing the rows ahead lets the kernel prefetch them.
"""

from typing import NamedTuple

import numpy as np

from kw2v.training.compiling import inlined
from kw2v.training.update import GROUP

BLOCK = 1000
MAX_SPAN = 1000
POOL = 256
# One negative in five is newly drawn. The rest are picked among the last POOL drawn, which follow
# the same distribution and whose rows are still in the processor's cache.
FRESH_EVERY = 5


class Tables(NamedTuple):
    """What all threads share."""

    ids: np.ndarray
    vocabulary: np.ndarray
    """For each corpus id: the 32-bit chance to keep it, and its row."""
    aliases: np.ndarray
    """For each row: the 32-bit chance to stand as drawn, and the row to take otherwise."""
    rows: int
    """The address of word 0's input row. Its output row follows, then word 1's two rows."""
    ngram_offsets: np.ndarray
    ngram_rows: np.ndarray
    """The addresses of each word's n-gram rows, from ngram_offsets[word]."""
    window: int
    shrink_windows: bool


class Plan(NamedTuple):
    """One thread's memory. Most arrays have an entry for each position in the block."""

    words: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray
    """The window is firsts[i] to lasts[i], both included, without i."""
    targets: np.ndarray
    """Addresses of output rows, in groups of six: the word's own, then the negatives'."""
    signs: np.ndarray
    pool: np.ndarray
    touches: np.ndarray
    """For each private word, its updates since it was last shared; and one spare entry."""
    due: np.ndarray
    due_offsets: np.ndarray
    """The private words to share after position i start at due[due_offsets[i]]."""
    private_rows: int
    """The address of this thread's copies of the most frequent words' rows."""
    ring: np.ndarray
    """Addresses of two scratch rows for each position, reused once it has left the window."""
    contexts: np.ndarray
    scratch: int
    steps: int
    loss: np.ndarray


def alias_table(weights: np.ndarray) -> np.ndarray:
    """Walker's table, for drawing in proportion to the weights with a single memory read."""
    shares = (weights * (len(weights) / weights.sum())).tolist()
    others = list(range(len(shares)))
    short = [row for row in others if shares[row] < 1]
    tall = [row for row in others if shares[row] >= 1]
    while short and tall:
        row, donor = short.pop(), tall[-1]
        others[row] = donor
        shares[donor] -= 1 - shares[row]
        if shares[donor] < 1:
            short.append(tall.pop())
    return np.column_stack([np.clip(shares, 0, 1) * (2**32 - 1), others]).astype(np.uint32)


@inlined
def _random(state: np.uint64) -> tuple[np.uint64, np.int64]:
    """Knuth's 64-bit linear congruential generator: the next state and its top 32 bits."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> np.uint64(32))


@inlined
def draw_negative(state: np.uint64, aliases: np.ndarray) -> tuple[np.uint64, np.int64]:
    state, bits = _random(state)
    row = np.uint64((bits * len(aliases)) >> 32)
    state, bits = _random(state)
    other = np.int64(aliases[row, 1])
    return state, np.int64(row) if bits < aliases[row, 0] else other


@inlined
def plan_windows(
    tables: Tables, plan: Plan, spans: np.ndarray, span: int, state: np.uint64
) -> tuple[int, int, np.uint64]:
    """Subsample spans from `span` on until the block is full: its size and the next span."""
    ids, vocabulary, words, window = tables.ids, tables.vocabulary, plan.words, tables.window
    size = 0
    while span < len(spans) and size < BLOCK:
        start = size
        for token in range(spans[span, 0], spans[span, 1]):
            state, bits = _random(state)
            key = np.uint32(ids[np.uint64(token)])
            words[np.uint64(size)] = vocabulary[key, 1]
            size += bits < vocabulary[key, 0]
        span += 1
        if size - start < 2:
            size = start
        for i in range(start, size):
            state, bits = _random(state)
            reach = 1 + ((bits * window) >> 32) if tables.shrink_windows else window
            plan.firsts[np.uint64(i)] = max(start, i - reach)
            plan.lasts[np.uint64(i)] = min(size - 1, i + reach)
    return size, span, state


@inlined
def plan_targets(
    tables: Tables,
    plan: Plan,
    size: int,
    state: np.uint64,
    share_every: int,
    negative: int,
    row_bytes: int,
) -> np.uint64:
    pool, touches, due, aliases = plan.pool, plan.touches, plan.due, tables.aliases
    private_words = len(touches) - 1
    due_count = 0
    for i in range(size):
        centre = np.int64(plan.words[i])
        for k in range(negative + 1):
            word = centre
            if k > 0:
                state, bits = _random(state)
                place = np.uint64((bits * POOL) >> 32)
                if k % FRESH_EVERY == 1:
                    state, pool[place] = draw_negative(state, aliases)
                word = np.int64(pool[place])
                plan.signs[i, k // GROUP, k % GROUP] = -1 if word != centre else 0
            is_private = word < private_words
            rows = plan.private_rows if is_private else tables.rows
            plan.targets[i, k // GROUP, k % GROUP] = rows + (2 * word + 1) * row_bytes

            # Without branches, since the processor could not predict them.
            counter = np.uint64(word if is_private else private_words)
            is_due = is_private & (touches[counter] + 1 >= share_every)
            touches[counter] = (touches[counter] + 1) * (not is_due)
            due[np.uint64(due_count)] = word
            due_count += is_due
        plan.due_offsets[i + 1] = due_count
    return state
