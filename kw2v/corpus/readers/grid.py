"""Rows of cells as people lay them out: perhaps a title, perhaps a header, then the data."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from kw2v.corpus.readers.cells import (
    are_categories,
    are_figures,
    cell_text,
    filled,
    folded,
    is_figure,
)
from kw2v.corpus.readers.table import LABEL_NAMES, RATING_NAMES, TEXT_NAMES, Row
from kw2v.text.intake import are_token_lists, token_list

_COMMON_NAMES = TEXT_NAMES | LABEL_NAMES | RATING_NAMES
_COMMON_NAMES |= {"id", "date", "year", "title", "question"}
_COMMON_NAMES |= {"번호", "날짜", "일자", "제목", "질문", "답변", "응답", "의견", "기사"}
_TITLE_ROWS = 20
_TITLE_ROWS_OF_A_LIST = 4


@dataclass(frozen=True)
class Layout:
    header: list[str]
    """Empty if the data starts at once."""
    header_number: int
    titles: int
    """How many rows stand above the header."""
    has_common_name: bool
    sample: dict[str, list[str]]

    @classmethod
    def of(cls, first_rows: Iterable[Row], mentioned: Iterable[str]) -> "Layout":
        texts = ((number, list(map(cell_text, cells))) for number, cells in first_rows)
        numbered = [(number, cells) for number, cells in texts if "".join(cells).strip()]
        rows = [cells for _, cells in numbered]
        names = _COMMON_NAMES | {folded(name) for name in mentioned if not name.isdecimal()}
        named = _named_header(rows, names)
        place = _unnamed_header(rows) if named is None else named
        if place is None:
            return cls([], 0, 0, False, _sample([""] * usual_width(rows), rows))
        number, header = numbered[place]
        return cls(header, number, place, named is not None, _sample(header, rows[place + 1 :]))

    def positions(self, columns: list[str]) -> list[int]:
        return list(map(list(self.sample).index, columns))


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=widths.__getitem__, default=0)


def unique_names(header: Iterable[str]) -> list[str]:
    """A column with no name, or with that of an earlier one, goes by its number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or str(number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _sample(header: list[str], rows: list[list[str]]) -> dict[str, list[str]]:
    width = len(header)
    whole = [cells for cells in rows if len(cells) >= width and not any(cells[width:])] or rows
    return {
        name: [cells[place] for cells in whole if place < len(cells)]
        for place, name in enumerate(unique_names(header))
    }


def _named_header(rows: list[list[str]], names: set[str]) -> int | None:
    counts = [len(filled(cells)) for cells in rows]
    is_list = 2 * counts.count(1) > len(counts)
    for place, cells in enumerate(rows[:_TITLE_ROWS]):
        texts = filled(cells)
        if len(texts) == 1:
            could_be = is_list and place < _TITLE_ROWS_OF_A_LIST
            # pandas gives its index no name.
            could_be |= place == 0 and len(cells) == 2 and not cells[0]
        else:
            # Below a row as full as this one, a name is only somebody's one-word answer.
            could_be = max(counts[:place], default=0) < len(texts) or place < _TITLE_ROWS_OF_A_LIST
        is_named = any(len(text) < 200 and folded(text) in names for text in texts)
        if could_be and is_named and not any(map(is_figure, texts)):
            return place
    return None


def _unnamed_header(rows: list[list[str]]) -> int | None:
    usual = usual_width(map(filled, rows))
    for place, cells in enumerate(rows[:_TITLE_ROWS]):
        if len(filled(cells)) >= usual - (not cells[0]):
            return place if _differs(cells, rows[place + 1 :]) else None
    return None


def _differs(top: list[str], rows: list[list[str]]) -> bool:
    """Whether the top row is of another kind than those below it."""
    names = filled(top)
    if names == list(map(str, range(len(names)))) and top[-1]:
        return True  # pandas numbers unnamed columns.
    below = _sample(top, rows).values()
    pairs = [(name.strip(), filled(cells)) for name, cells in zip(top, below, strict=True)]
    pairs = [(name, cells) for name, cells in pairs if filled([name]) and cells]
    if any(are_token_lists(cells) and token_list(name) is None for name, cells in pairs):
        return True
    if odd := [name for name, cells in pairs if are_figures(cells) and not is_figure(name)]:
        # "약 5" beside a sentence is a careless first row, which must not be lost.
        has_sentence = any(" " in name for name in names if name not in odd)
        return not (has_sentence and all(is_figure(name.split()[-1]) for name in odd))
    if any(is_figure(name) or name in cells or len(name.split()) > 2 for name, cells in pairs):
        return False
    if all(name.isascii() and name.replace(" ", "_").isidentifier() for name in names):
        return any(not any(map(str.isascii, cells)) for _, cells in pairs)
    stands_out = [
        are_categories(cells) or 3 * len(name) < fmean(map(len, cells)) for name, cells in pairs
    ]
    return len(pairs) > 1 and any(stands_out)
