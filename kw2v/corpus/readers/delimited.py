"""CSV and TSV, and telling them from prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from kw2v.corpus.readers.cells import are_figures, filled, is_figure, is_wording
from kw2v.corpus.readers.files import File
from kw2v.corpus.readers.grid import Layout
from kw2v.corpus.readers.splitting import Line, Shape, Splitter
from kw2v.corpus.readers.table import SAMPLE_ROWS, Row, Table
from kw2v.corpus.records import Summary

_DELIMITERS = "\t,;|"
_ONE_COLUMN = "\uffff"  # No text holds this, and the csv module must have some delimiter.
_MAX_COLUMNS = 16_384  # As in Excel.
_EXCEL_HINT = re.compile(r'"?sep=([^"])"?')
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_NSMC_COLUMNS = ["id", "document", "label"]
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


@dataclass(frozen=True)
class _Attempt:
    """The start of a file, as it looks when split at one delimiter."""

    delimiter: str
    layout: Layout
    shape: Shape
    regularity: float
    is_spaced: bool
    """Most delimiters have a space after them, as a sentence's commas do."""

    @classmethod
    def of(cls, lines: list[Line], delimiter: str, mentioned: list[str]) -> "_Attempt":
        layout = Layout.of(islice(Splitter(lines, delimiter), SAMPLE_ROWS), mentioned)
        shape = Shape(layout.sample)
        body = (line for line in lines if line[0] > layout.header_number)
        rows = islice(Splitter(body, delimiter, shape), SAMPLE_ROWS)
        fits = [len(cells) == shape.width for _, cells in rows if "".join(cells).strip()]
        # A title may stand above rows that have no header.
        if True in fits[: len(fits) // 3]:
            fits = fits[fits.index(True) :]
        text = "\n".join(line for _, line in lines)
        is_spaced = 2 * text.count(f"{delimiter} ") > text.count(delimiter)
        return cls(delimiter, layout, shape, sum(fits) / len(fits) if fits else 1, is_spaced)

    def is_table(self, expected: bool) -> bool:
        """Unless a table is expected, a header or a column of codes must prove it."""
        layout, has_codes = self.layout, bool(self.shape.checks)
        if self.shape.width < 2:
            return False
        if layout.has_common_name:
            is_terse = self.delimiter == "\t" or " " not in "".join(layout.header)
            return expected or (self.regularity >= 0.5 and (has_codes or is_terse))
        if self.delimiter == "," and self.is_spaced and not has_codes:
            return False
        if expected:
            return self.regularity >= (0.5 if has_codes else 0.9)
        columns = [cells for cells in map(filled, layout.sample.values()) if cells]
        if self.regularity < 0.9 or not has_codes or len(columns) < 2:
            return False
        if self.delimiter == "\t":
            return True
        # Prose has its own regular commas: 그러나, ... and 1,000원 ...
        is_cut_number = all(_THOUSANDS.match(cell) for cell in columns[1])
        has_rows = len(columns[0]) >= (3 if layout.header else 5)
        return has_rows and any(map(are_figures, columns)) and not is_cut_number


def delimited_table(file: File, kind: str, mentioned: list[str], summary: Summary) -> Table | None:
    """Read `kind` "csv" or "tsv"; any other file only if it plainly is a table."""
    lines = list(enumerate(file.first_lines(), 1))
    hint = _EXCEL_HINT.fullmatch(lines[0][1]) if lines else None
    start = int(bool(hint))
    lines = lines[start:]
    is_declared = kind in ("csv", "tsv")
    present = [mark for mark in (hint[1] if hint else _DELIMITERS) if mark in file.head_text]
    attempts = [
        _Attempt.of(lines, mark, mentioned)
        for mark in present
        if is_declared or _could_delimit(lines, mark)
    ]
    # A .tsv file that has no tab is one column, whatever its commas suggest.
    tables = [
        attempt
        for attempt in attempts
        if attempt.is_table(
            bool(mentioned) or kind == "csv" or (kind == "tsv" and attempt.delimiter == "\t")
        )
    ]
    best = max(tables, key=_merit, default=None)
    if is_declared and not (best and best.layout.has_common_name):
        single = _Attempt.of(lines, _ONE_COLUMN, mentioned)
        if not best or (single.layout.has_common_name and not best.shape.checks):
            best = single
    if best is None:
        return None
    return Table(file.name, best.layout.sample, _Rows(file, best, start, summary).select)


def _could_delimit(lines: list[Line], mark: str) -> bool:
    """A quick look that spares most prose the closer one."""
    counts = [line.count(mark) for _, line in lines if line]
    return 3 * sum(map(bool, counts)) >= len(counts) and max(counts, default=0) < _MAX_COLUMNS


def _merit(attempt: _Attempt) -> tuple:
    layout = attempt.layout
    return layout.has_common_name, round(attempt.regularity, 1), bool(attempt.shape.checks)


@dataclass
class _Rows:
    file: File
    found: _Attempt
    start: int
    summary: Summary

    def select(self, columns: list[str]) -> Iterator[Row]:
        layout, delimiter, shape = self.found.layout, self.found.delimiter, self.found.shape
        places = layout.positions(columns)
        text_place, width, header = places[0], shape.width, layout.header
        is_nsmc, text_only = list(layout.sample) == _NSMC_COLUMNS, len(places) == 1
        self.summary.leave_out(layout.titles)
        lines = islice(enumerate(self.file.lines(), 1), layout.header_number or self.start, None)
        is_transcript = text_only and self.file.suffix not in (".csv", ".tsv")
        may_continue = False
        figures = [
            p for p, check in shape.checks.items() if check is is_figure and delimiter != "\t"
        ]
        for number, cells in Splitter(lines, delimiter, shape):
            if may_continue and cells != header and _is_more_text(cells, width, figures):
                yield number, (delimiter.join(cells),)
                continue
            if len(cells) != width and not (cells := self._mended(number, cells, text_place)):
                continue
            text, may_continue = cells[text_place], is_transcript
            # Files that were joined together repeat their header.
            if cells == header or not (text.strip() or "".join(cells).strip()):
                continue
            # NSMC went through a CSV writer twice.
            if is_nsmc and '"' in text and (quoted := _QUOTED.fullmatch(text)):
                text = cells[text_place] = quoted[1].replace('""', '"')
            yield number, (text,) if text_only else [cells[place] for place in places]

    def _mended(self, number: int, cells: list[str], text_place: int) -> list[str]:
        """Give a row the table's width, or else count it as skipped."""
        shape = self.found.shape
        if not "".join(cells).strip():
            return []
        surplus = len(cells) - shape.width
        if surplus < 0:
            if text_place < len(cells) or (shape.checks and shape.agrees(cells)):
                return cells + [""] * -surplus
        elif not "".join(cells[shape.width :]).strip() and shape.agrees(cells):
            return cells[: shape.width]
        else:
            # The text held the delimiter and was not quoted.
            end = text_place + surplus + 1
            text = self.found.delimiter.join(cells[text_place:end])
            joined = [*cells[:text_place], text, *cells[end:]]
            if shape.agrees(joined) or not shape.agrees(cells):
                return joined
            return cells[: shape.width]
        place = f"{self.file.name}, line {number}"
        self.summary.skip(place, f"it has only {len(cells)} of {shape.width} columns")
        return []


def _is_more_text(cells: list[str], width: int, figures: list[int]) -> bool:
    """Whether a line goes on from the row above, as in a transcript, perhaps with commas."""
    if len(cells) == 1 < width:
        return is_wording(cells[0])
    return bool(figures) and all(is_wording(cells[min(p, len(cells) - 1)]) for p in figures)
