"""Tokenizing texts that are in memory, on all cores if they are many."""

from functools import cache
from itertools import pairwise
from multiprocessing import current_process

import numpy as np

from kw2v.console import log
from kw2v.text.intake import Texts, each_text
from kw2v.text.tokenizer import Tokenizer
from kw2v.text.tokens import Tokens
from kw2v.workers import Processes, worker_count

# Less would not repay the start of a process.
CHARACTERS_PER_WORKER = 800_000
_FEWEST_TOKENS_JUDGED = 20


def tokenized(tokenizer: Tokenizer, texts: Texts, workers: int | None = None) -> Tokens:
    """The tokens of raw texts. Token lists are kept as they are."""
    is_tokens, each = each_text(texts)
    listed = list(each)
    if is_tokens:
        return tokenizer.for_token_lists.tokenize_many(listed)
    ends = np.cumsum([0, *map(len, listed)])
    if tokenizer.adapter.uses_threads:
        return tokenizer.tokenize_many(listed, worker_count(workers) if len(listed) > 100 else 1)
    shares = int(ends[-1]) // CHARACTERS_PER_WORKER
    # A worker of torch's DataLoader may not start processes of its own.
    if shares < 2 or current_process().daemon or (cores := worker_count(workers)) < 2:
        return tokenizer.tokenize_many(listed)
    cuts = ends.searchsorted(np.linspace(0, ends[-1], min(shares, cores), endpoint=False))
    own, *others = (listed[start:end] for start, end in pairwise([*cuts, len(listed)]))
    with Processes(len(others)) as pool:
        parts = pool.map(tokenizer.tokenize_many, others)
        return Tokens.joined([tokenizer.tokenize_many(own), *parts])


def warn_if_raw(tokenizer: Tokenizer, known: int, total: int) -> None:
    """Raw text, cut only at spaces, misses the keys of a model that learned from token lists."""
    if tokenizer.analyzer == "pretokenized" and total >= max(2 * known, _FEWEST_TOKENS_JUDGED):
        _warn_once()


@cache
def _warn_once() -> None:
    log.warning(
        "Most words of these texts have no vector, and this model cuts text only at spaces. Give "
        'it token lists, or name their analyzer when you train: train(token_lists, "okt").'
    )
