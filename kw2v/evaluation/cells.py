"""Cut a test file into rows of cells, whatever separates them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_DELIMITERS = "\t;,|"
_SECTION_MARKS = ("#", ":")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d{1,2})?")
# Files that were joined together keep a BOM at each seam.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")


class Row(NamedTuple):
    line: int
    section: str | None
    """The last header above the row that starts with # or a colon."""
    cells: list[str]


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-")
    return float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def split_rows(text: str) -> list[Row]:
    """The rows that hold anything, less the columns that are empty throughout."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    rows: list[Row] = []
    section = None
    for line, cells in _cells_by_line(text):
        filled = " ".join(filter(None, cells))
        if filled.startswith(_SECTION_MARKS):
            section = filled.lstrip("".join(_SECTION_MARKS)).strip() or None
        elif filled:
            rows.append(Row(line, section, cells))
    if all(all(row.cells) for row in rows):
        return rows
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    return [row._replace(cells=_in_columns(row.cells, used)) for row in rows]


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _in_columns(cells: list[str], columns: list[int]) -> list[str]:
    kept = [cells[column] for column in columns if column < len(cells)]
    while not kept[-1]:
        kept.pop()
    return kept


def _cells_by_line(text: str) -> Iterator[tuple[int, list[str]]]:
    lines = text.split("\n")
    content = [line for line in map(str.strip, lines) if line and line[0] not in _SECTION_MARKS]
    for delimiter in _DELIMITERS:
        if 2 * sum(delimiter in line for line in content) > len(content):
            reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            return ((reader.line_num, [" ".join(c.split()) for c in cells]) for cells in reader)
    return enumerate(map(str.split, lines), start=1)
