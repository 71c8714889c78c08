"""The keys of every distinct unit seen so far, so that each is analyzed once."""

from array import array
from collections.abc import Callable, Iterable

import numpy as np

from kw2v.text.analyzers.base import Analyzer
from kw2v.text.morpheme import TAGS, Morpheme, Unit, tag_by_script
from kw2v.text.tokens import ATTACHED, Numbering, Tokens, gather

_DROPPED = -1


class Lexicon:
    def __init__(self, analyzer: Analyzer, key_of: Callable[[str, str], str | None]) -> None:
        self._analyzer = analyzer
        self._key_of = key_of
        self.clear()

    def clear(self) -> None:
        self._units = Numbering()
        self._keys = Numbering()
        self._codes: dict[Morpheme, tuple[int, int]] = {}
        # The morphemes of unit u are at _starts[u]:_starts[u + 1] in _ids and _marks.
        self._starts = array("q", [0])
        self._ids = array("i")
        self._marks = array("B")

    def keys(self, pieces: Iterable[Iterable[Unit]]) -> tuple[list[str], list[int]]:
        """The keys and marks of one text, without the fixed cost of array work."""
        numbers, _ = self._number(pieces, threads=1)
        keys, ids, starts = self._keys.items_in_order, self._ids, self._starts
        places = [i for u in numbers for i in range(starts[u], starts[u + 1]) if ids[i] != _DROPPED]
        return [keys[ids[i]] for i in places], list(map(self._marks.__getitem__, places))

    def tokens(self, pieces: Iterable[Iterable[Unit]], threads: int) -> Tokens:
        """The tokens of each piece."""
        numbers, unit_offsets = self._number(pieces, threads)
        places, ends = gather(np.asarray(self._starts), np.asarray(numbers))
        ids, marks = np.asarray(self._ids)[places], np.asarray(self._marks)[places]

        kept = ids != _DROPPED
        marks[1:][~kept[:-1]] &= ATTACHED - 1
        return Tokens(self._keys.items_in_order, ids, marks, ends[unit_offsets]).select(kept)

    def _number(self, pieces: Iterable[Iterable[Unit]], threads: int) -> tuple[array, list[int]]:
        if len(self._units) > self._analyzer.remembered_units:
            self.clear()
        numbers, offsets = array("i"), [0]
        number_of = self._units.__getitem__
        try:
            for units in pieces:
                numbers.fromlist(list(map(number_of, units)))
                offsets.append(len(numbers))
            self._analyze_new_units(threads)
        except BaseException:
            # Units that were numbered and never analyzed would get other units' keys.
            self.clear()
            raise
        return numbers, offsets

    def _analyze_new_units(self, threads: int) -> None:
        new_units, self._units.items_in_order = self._units.items_in_order, []
        raw_units = [unit for unit in new_units if isinstance(unit, str)]
        analyses = iter(self._analyzer.analyze(raw_units, threads) if raw_units else ())
        for unit in new_units:
            for morpheme in next(analyses) if isinstance(unit, str) else [unit]:
                key_id, mark = self._codes.get(morpheme) or self._code(morpheme)
                self._ids.append(key_id)
                self._marks.append(mark)
            self._starts.append(len(self._ids))

    def _code(self, morpheme: Morpheme) -> tuple[int, int]:
        tag = tag_by_script(morpheme.form, morpheme.tag)
        # Some entries of Mecab's and Kiwi's dictionaries hold a space, and a key never does.
        key = self._key_of(morpheme.form.replace(" ", ""), tag)
        mark = TAGS.index(tag) + (0 if morpheme.starts_word else ATTACHED)
        code = self._codes[morpheme] = (self._keys[key] if key else _DROPPED, mark)
        return code
