"""A short-lived corpus of passages drawn from others, for bootstraps and shuffled controls."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np

from kw2v.corpus import store
from kw2v.corpus.corpus import Corpus
from kw2v.corpus.records import Summary
from kw2v.storage import cache_folder
from kw2v.text.tokens import Tokens

_PASSAGES_AT_ONCE = 100_000


@contextmanager
def mixed_corpus(corpora: Sequence[Corpus], numbers: np.ndarray) -> Iterator[Corpus]:
    """The passages with these numbers, counting on from one corpus to the next, without text."""

    def parts() -> Iterator[tuple[Tokens, bytes]]:
        first = 0
        for corpus in corpora:
            own = numbers[(numbers >= first) & (numbers < first + len(corpus))] - first
            for start in range(0, len(own), _PASSAGES_AT_ONCE):
                yield corpus.tokens.take(own[start : start + _PASSAGES_AT_ONCE]), b""
            first += len(corpus)

    with tempfile.TemporaryDirectory(dir=cache_folder(), ignore_cleanup_errors=True) as name:
        folder = Path(name)
        store.write_arrays(folder, parts())
        summary = asdict(Summary(read=len(numbers)))
        described = {"sources": [], "token_lists": corpora[0].is_from_token_lists}
        store.write_manifest(folder, corpora[0].tokenizer, {"summary": summary, **described})
        mixed = Corpus(folder)
        try:
            yield mixed
        finally:
            # Windows cannot delete a file that is still mapped.
            vars(mixed).clear()
