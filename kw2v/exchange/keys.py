"""Other tools' keys made into ours: NFC, without white space, each once."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice

import numpy as np

from kw2v.decoding import text_encoding

_KEYS_SAMPLED = 10_000


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    rows: list[int] | slice
    """The file's rows that are kept."""
    repaired: int = 0
    skipped: int = 0


def _decoded(keys: Sequence[bytes]) -> list[str]:
    """The keys as text, with U+FFFD where one is cut in mid-character."""
    try:
        return list(map(bytes.decode, keys))
    except UnicodeDecodeError:
        sample = islice(filterfalse(bytes.isascii, keys), _KEYS_SAMPLED)
        encoding = text_encoding(b" ".join(sample) + b" ")
        return [key.decode(encoding, "replace") for key in keys]


def _rows_without_numbers(vectors: np.ndarray) -> set[int]:
    # The sums find the few rows worth a look, without a copy of the matrix.
    suspects = np.flatnonzero(~np.isfinite(np.einsum("ij->i", vectors)))
    return {row for row in suspects.tolist() if not np.isfinite(vectors[row]).all()}


def are_plain(words: list[str]) -> bool:
    """Whether no word is empty or holds white space."""
    joined = "".join(words)
    return all(words) and joined.split(maxsplit=1) == [joined]


def tidy_vocabulary(keys: Sequence[bytes], vectors: np.ndarray) -> Vocabulary:
    words = [unicodedata.normalize("NFC", word) for word in _decoded(keys)]
    unusable = _rows_without_numbers(vectors)
    is_sound = are_plain(words) and "\ufffd" not in "".join(words)
    if is_sound and not unusable and len(set(words)) == len(words):
        return Vocabulary(words, slice(None))

    row_of: dict[str, int] = {}
    mended: list[tuple[str, int]] = []
    for row, word in enumerate(words):
        if row not in unusable:
            tidy = "".join(word.replace("\ufffd", "").split())
            if tidy == word:
                row_of.setdefault(word, row)
            else:
                mended.append((unicodedata.normalize("NFC", tidy), row))
    row_of.pop("", None)
    sound = len(row_of)
    # A repaired key never takes the place of one that was right.
    for word, row in mended:
        if word:
            row_of.setdefault(word, row)
    kept = sorted(row_of, key=row_of.__getitem__)
    rows = [row_of[word] for word in kept]
    return Vocabulary(kept, rows, len(kept) - sound, len(words) - len(kept))
