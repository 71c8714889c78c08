"""Reaching a word's rows: prefetching, n-grams, and each thread's copies of frequent words.

Two cores that write the same row pass its cache lines back and forth, which can make two threads
slower than one. So each thread trains its own copy of the most frequent words, and every few
updates adds what it has learned to the shared row and takes the result back.
"""

from kw2v.training.compiling import inlined
from kw2v.training.plan import FRESH_EVERY, Plan, Tables
from kw2v.training.simd import CACHE_LINE, VECTOR_BYTES, load, prefetch, store
from kw2v.training.update import GROUP, Address, Six, Vector, add_to

_AHEAD = 3


@inlined
def outputs_at(plan: Plan, i: int, group: int) -> Six:
    rows = plan.targets
    a, b, c = rows[i, group, 0], rows[i, group, 1], rows[i, group, 2]
    return a, b, c, rows[i, group, 3], rows[i, group, 4], rows[i, group, 5]


@inlined
def _shared_input(tables: Tables, word: int, at: int, subwords: bool, row_bytes: int) -> Vector:
    """Part of a word's input vector: with subwords, the mean of its own row and its n-grams'."""
    chunk = load(tables.rows + 2 * row_bytes * word + at)
    if not subwords:
        return chunk
    start, end = tables.ngram_offsets[word], tables.ngram_offsets[word + 1]
    for ngram in range(start, end):
        chunk = chunk + load(tables.ngram_rows[ngram] + at)
    return chunk * (1 / (end - start + 1))


@inlined
def _move_shared_input(
    tables: Tables, word: int, at: int, amount: Vector, subwords: bool, row_bytes: int
) -> None:
    add_to(tables.rows + 2 * row_bytes * word + at, amount)
    if subwords:
        for ngram in range(tables.ngram_offsets[word], tables.ngram_offsets[word + 1]):
            add_to(tables.ngram_rows[ngram] + at, amount)


@inlined
def _needs_ngrams(plan: Plan, i: int, subwords: bool) -> bool:
    """A private input row holds the mean already, which spares the frequent words this work."""
    return subwords and plan.words[i] >= len(plan.touches) - 1


@inlined
def input_chunk(
    tables: Tables, plan: Plan, i: int, at: int, subwords: bool, row_bytes: int
) -> Vector:
    if _needs_ngrams(plan, i, subwords):
        return _shared_input(tables, plan.words[i], at, subwords, row_bytes)
    return load(plan.targets[i, 0, 0] - row_bytes + at)


@inlined
def move_input_chunk(
    tables: Tables, plan: Plan, i: int, at: int, amount: Vector, subwords: bool, row_bytes: int
) -> None:
    if _needs_ngrams(plan, i, subwords):
        _move_shared_input(tables, plan.words[i], at, amount, subwords, row_bytes)
    else:
        add_to(plan.targets[i, 0, 0] - row_bytes + at, amount)


@inlined
def _prefetch_bytes(address: Address, size: int) -> None:
    for at in range(0, size, CACHE_LINE):
        prefetch(address + at)


@inlined
def prefetch_rows(
    tables: Tables, plan: Plan, i: int, size: int, negative: int, subwords: bool, row_bytes: int
) -> None:
    entering = i + tables.window + _AHEAD
    if entering < size:
        _prefetch_bytes(plan.targets[entering, 0, 0] - row_bytes, row_bytes)
        if _needs_ngrams(plan, entering, subwords):
            word = plan.words[entering]
            for ngram in range(tables.ngram_offsets[word], tables.ngram_offsets[word + 1]):
                _prefetch_bytes(tables.ngram_rows[ngram], row_bytes)
    if 0 <= i + _AHEAD < size:
        _prefetch_bytes(plan.targets[i + _AHEAD, 0, 0], row_bytes)
        for k in range(1, negative + 1, FRESH_EVERY):
            _prefetch_bytes(plan.targets[i + _AHEAD, k // GROUP, k % GROUP], row_bytes)


@inlined
def _last_shared(plan: Plan, row_bytes: int) -> Address:
    """Where the private rows are kept as they were when last shared."""
    return plan.private_rows + 2 * row_bytes * (len(plan.touches) - 1)


@inlined
def copy_word(tables: Tables, plan: Plan, word: int, subwords: bool, row_bytes: int) -> None:
    inputs = 2 * row_bytes * word
    outputs = inputs + row_bytes
    for at in range(0, row_bytes, VECTOR_BYTES):
        input_part = _shared_input(tables, word, at, subwords, row_bytes)
        output_part = load(tables.rows + outputs + at)
        for copy in (plan.private_rows, _last_shared(plan, row_bytes)):
            store(copy + inputs + at, input_part)
            store(copy + outputs + at, output_part)


@inlined
def share_word(tables: Tables, plan: Plan, word: int, subwords: bool, row_bytes: int) -> None:
    inputs = 2 * row_bytes * word
    outputs = inputs + row_bytes
    now, before = plan.private_rows, _last_shared(plan, row_bytes)
    for at in range(0, row_bytes, VECTOR_BYTES):
        learned = load(now + inputs + at) - load(before + inputs + at)
        _move_shared_input(tables, word, at, learned, subwords, row_bytes)
        add_to(tables.rows + outputs + at, load(now + outputs + at) - load(before + outputs + at))
    copy_word(tables, plan, word, subwords, row_bytes)


@inlined
def share_due_words(
    tables: Tables, plan: Plan, i: int, size: int, subwords: bool, row_bytes: int
) -> None:
    for place in range(plan.due_offsets[i], plan.due_offsets[i + 1]):
        if place + 2 < plan.due_offsets[size]:
            upcoming = 2 * row_bytes * plan.due[place + 2]
            _prefetch_bytes(tables.rows + upcoming, 2 * row_bytes)
            _prefetch_bytes(_last_shared(plan, row_bytes) + upcoming, 2 * row_bytes)
        share_word(tables, plan, plan.due[place], subwords, row_bytes)
