"""Tokens of many texts as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kw2v.text.morpheme import TAGS

ATTACHED = 0x80
"""The bit of a mark that says: no space and no dropped token comes before this one."""


class Numbering(dict):
    """Numbers what it is asked for, in order of first sight."""

    def __init__(self) -> None:
        self.items_in_order: list = []

    def __missing__(self, item: object) -> int:
        number = self[item] = len(self)
        self.items_in_order.append(item)
        return number


@dataclass(frozen=True)
class Tokens:
    keys: list[str]
    ids: np.ndarray
    """int32 places in `keys`, one per token."""
    marks: np.ndarray
    """uint8 per token: its place in TAGS, plus ATTACHED."""
    offsets: np.ndarray
    """Text i holds the tokens from offsets[i] up to offsets[i + 1]."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[str]]:
        keys = np.array(self.keys, dtype=object)
        texts_per_block = 2000
        for first in range(0, len(self), texts_per_block):
            bounds = self.offsets[first : first + texts_per_block + 1]
            block = keys[self.ids[bounds[0] : bounds[-1]]].tolist()
            for start, end in pairwise((bounds - bounds[0]).tolist()):
                yield block[start:end]

    def tagged(self) -> Iterator[list[tuple[str, str]]]:
        """Each text's keys with their parts of speech."""
        tags = (TAGS[mark % ATTACHED] for mark in self.marks.tolist())
        return ([(key, next(tags)) for key in keys] for keys in self)
