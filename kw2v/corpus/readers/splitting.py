"""From lines to cells, such that a stray quote never swallows the rows after it."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from kw2v.corpus.readers.cells import are_categories, are_figures, filled, is_figure
from kw2v.corpus.readers.reading import MAX_RECORD_CHARACTERS

Line = tuple[int, str]


class Shape:
    """What a row of one table looks like."""

    def __init__(self, sample: dict[str, list[str]]) -> None:
        self.width = len(sample)
        self.checks: dict[int, Callable[[str], bool]] = {}
        for place, cells in enumerate(map(filled, sample.values())):
            if are_figures(cells):
                self.checks[place] = is_figure
            elif are_categories(cells):
                self.checks[place] = set(cells).__contains__

    def agrees(self, cells: list[str]) -> bool:
        return all(
            check(text)
            for place, check in self.checks.items()
            for text in filled(cells[place : place + 1])
        )


class Splitter:
    def __init__(self, lines: Iterable[Line], delimiter: str, shape: Shape | None = None) -> None:
        self._lines = iter(lines)
        self._returned: deque[Line] = deque()
        self._delimiter = delimiter
        self._shape = shape
        mark = re.escape(delimiter)
        self._cell = re.compile(rf'{mark}(?:"((?:[^"]|"")*+)"(?={mark}|$)|([^{mark}]*))')
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        delimiter, returned = self._delimiter, self._returned
        for number, line in self._lines:
            if '"' not in line:
                yield number, line.split(delimiter)
                continue
            yield number, self._quoted(line)
            while returned:
                number, line = returned.popleft()
                yield number, self._quoted(line)

    def _quoted(self, line: str) -> list[str]:
        taken: list[Line] = []
        reader = csv.reader(
            self._continued(line, taken),
            delimiter=self._delimiter,
            strict=True,
            skipinitialspace=True,
        )
        try:
            cells = next(reader) or [""]
        except csv.Error:
            cells = []
        if cells and (self._shape is None or len(cells) == self._shape.width):
            return cells
        literal = self._literal(line)
        if cells and self._shape and taken and len(cells) < self._shape.width > len(literal):
            return cells
        self._returned.extendleft(reversed(taken))
        plain = line.split(self._delimiter)
        is_short = self._shape and len(literal) < self._shape.width == len(plain)
        return plain if is_short and self._row_evidence(plain) else literal

    def _continued(self, line: str, taken: list[Line]) -> Iterator[str]:
        """The line, then as many more as an open quote asks for, unless they are rows."""
        yield line + "\n"
        evidence = self._row_evidence(self._literal(line))
        while following := self._returned.popleft() if self._returned else next(self._lines, None):
            taken.append(following)
            # The two halves of one row would each fill other columns.
            if evidence and evidence & self._row_evidence(self._literal(following[1])):
                return
            yield following[1] + "\n"

    def _literal(self, line: str) -> list[str]:
        """Only a cell that is properly quoted loses its quotes."""
        # The leading delimiter lets an empty first cell match like any other.
        found = self._cell.findall(self._delimiter + line)
        return [bare or quoted.replace('""', '"') for quoted, bare in found]

    def _row_evidence(self, cells: list[str]) -> set[int]:
        """The columns which show that these cells are a whole row, if they are."""
        shape = self._shape
        if shape is None or shape.width == 1 or len(cells) != shape.width:
            return set()
        if self._delimiter == "\t":
            return set(range(shape.width))
        # Any sentence may hold a comma, so there the other columns must bear it out.
        return {p for p in shape.checks if cells[p].strip()} if shape.agrees(cells) else set()
