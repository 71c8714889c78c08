"""Tokens of many texts as arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from kw2v.text.morpheme import TAGS

ATTACHED = 0x80
"""The bit of a mark that says: no space and no dropped token comes before this one."""


class Numbering(dict):
    """Numbers what it is asked for, in order of first sight."""

    def __init__(self, items: Iterable = ()) -> None:
        self.items_in_order = list(items)
        super().__init__(zip(self.items_in_order, count(), strict=False))

    def __missing__(self, item: object) -> int:
        number = self[item] = len(self)
        self.items_in_order.append(item)
        return number

    def numbers(self, items: Iterable) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, items), np.int32)


def gather(offsets: np.ndarray, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the numbered stretches of an array: the places of their items, and their new offsets."""
    firsts = offsets[numbers]
    sizes = offsets[numbers + 1] - firsts
    ends = np.concatenate([[0], np.cumsum(sizes)])
    return np.repeat(firsts - ends[:-1], sizes) + np.arange(ends[-1]), ends


@dataclass(frozen=True)
class Tokens:
    keys: list[str]
    ids: np.ndarray
    """int32 places in `keys`, one per token."""
    marks: np.ndarray
    """uint8 per token: its place in TAGS, plus ATTACHED."""
    offsets: np.ndarray
    """Text i holds the tokens from offsets[i] up to offsets[i + 1]."""

    @classmethod
    def joined(cls, parts: list["Tokens"]) -> "Tokens":
        """The texts of all parts, one after another."""
        keys = Numbering()
        ids = [keys.numbers(part.keys)[part.ids] for part in parts]
        sizes = np.concatenate([[0], *(np.diff(part.offsets) for part in parts)])
        marks = np.concatenate([part.marks for part in parts])
        return cls(keys.items_in_order, np.concatenate(ids), marks, np.cumsum(sizes))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[str]]:
        keys = np.array(self.keys, dtype=object)
        for block in self.blocks(50_000):
            words = keys[block.ids].tolist()
            for start, end in pairwise(block.offsets.tolist()):
                yield words[start:end]

    def blocks(self, size: int) -> Iterator["Tokens"]:
        """Runs of whole texts, of about `size` tokens each."""
        inner = np.searchsorted(self.offsets, np.arange(size, self.offsets[-1], size))
        for first, last in pairwise([0, *sorted({*inner.tolist(), len(self)})]):
            offsets = self.offsets[first : last + 1]
            part = slice(offsets[0], offsets[-1])
            yield Tokens(self.keys, self.ids[part], self.marks[part], offsets - offsets[0])

    def take(self, numbers: np.ndarray) -> "Tokens":
        """The texts with these numbers, in this order."""
        places, offsets = gather(self.offsets, numbers)
        taken = Tokens(self.keys, self.ids[places], self.marks[places], offsets)
        return taken.select(np.ones(len(places), bool))

    def select(self, kept: np.ndarray) -> "Tokens":
        """Only the kept tokens and their keys, which are listed in order of first use."""
        offsets = np.concatenate([[0], np.cumsum(kept)])[self.offsets]
        ids = self.ids[kept]
        first_use = np.full(len(self.keys), len(ids), np.int32)
        np.minimum.at(first_use, ids, np.arange(len(ids), dtype=np.int32))
        used = ids[np.sort(first_use[first_use < len(ids)])]
        renumbered = np.empty_like(first_use)
        renumbered[used] = np.arange(len(used))
        keys = list(map(self.keys.__getitem__, used.tolist()))
        return Tokens(keys, renumbered[ids], self.marks[kept], offsets)

    def mean_rows(self, matrix: np.ndarray, rows: np.ndarray, is_known: np.ndarray) -> np.ndarray:
        """Each text's mean of its known tokens' rows, or zeros. Both arrays go by token."""
        from scipy.sparse import csr_array

        shape = (len(self), len(matrix))
        bags = csr_array((is_known.astype(np.float32), rows, self.offsets), shape=shape)
        return (bags @ matrix) / np.maximum(bags.sum(axis=1), 1)[:, None]

    def tagged(self) -> Iterator[list[tuple[str, str]]]:
        """Each text's keys with their parts of speech."""
        tags = (TAGS[mark % ATTACHED] for mark in self.marks.tolist())
        return ([(key, next(tags)) for key in keys] for keys in self)
