"""Read a test file. Its content tells analogies, pairs to cross and rated pairs apart."""

import csv
import re
from pathlib import Path
from typing import NoReturn

from kw2v.console import log
from kw2v.decoding import read_text
from kw2v.errors import InputError
from kw2v.evaluation.cells import Row, number, split_rows, usual_width
from kw2v.evaluation.sets import (
    AnalogySet,
    EvaluationSet,
    Question,
    RatedPair,
    SimilaritySet,
    crossed,
)
from kw2v.storage import StrPath, existing_path

MAX_BYTES = 50_000_000
MAX_CROSSED_QUESTIONS = 500_000
_UNNAMED_SECTION = "questions"
_FORMAT = (
    "write four words a line (한국 서울 일본 도쿄), a pair (한국 서울), "
    "or a pair and its rating (호랑이,고양이,7.2)"
)
_SECTION_TITLE = re.compile(
    r"section|category|relation|type|group|구분|분류|범주|관계|유형|영역|섹션|카테고리", re.I
)
_ANSWER_TITLES = ("expected", "answer", "target", "정답", "답")
_WORD_TITLE = re.compile(
    r"(word|term|w|q|col|column|input|question|단어|낱말|어휘|입력|문제|질문)[ _-]?[\da-d]"
    r"|[a-dxy][*'12]?|word|source|first|second|단어|" + "|".join(_ANSWER_TITLES),
    re.I,
)
_RATING_TITLE = re.compile(r"score|sim|rating|mean|average|점수|유사|평균|평점", re.I)


def read_set(path: StrPath) -> EvaluationSet:
    """Read a text, CSV or TSV file. docs/evaluation.md lists the layouts."""
    file = existing_path(path)
    if file.is_dir():
        raise InputError(f"{path} is a folder: give a test file.")
    if file.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB: give a test set, not a corpus.")
    try:
        rows = split_rows(read_text(file))
    except csv.Error as error:
        raise InputError(
            f"{path} is not readable as a table ({error}): check its quotes."
        ) from None
    # pandas numbers the columns that have no name.
    numbers = [cell for row in rows[:1] for cell in row.cells if cell]
    if numbers == list(map(str, range(len(numbers)))):
        rows = rows[1:]
    if not rows:
        raise InputError(f"{path} holds no questions: {_FORMAT}.")
    return _Table(file, rows).as_set()


def _at(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[column] for column in columns if column < len(row.cells)]


def _word_columns(columns: list[int], titles: list[str]) -> list[int]:
    """Two or four titled columns in the order of their titles, or else all, as they stand."""
    titled = [column for column in columns if _WORD_TITLE.fullmatch(titles[column])]
    if len(titled) != 4 and (len(titled) != 2 or len(columns) > 3):
        return columns
    names = [title.lower() for title in titles]
    return sorted(titled, key=lambda column: (names[column] in _ANSWER_TITLES, names[column]))


class _Table:
    def __init__(self, file: Path, rows: list[Row]) -> None:
        self.file, self.rows = file, rows
        self.width = usual_width(rows)
        self.widest = self.width
        full = [row.cells for row in rows if len(row.cells) == self.width]
        self.numeric = [
            column
            for column, cells in enumerate(zip(*full, strict=True))
            # The top cell may be a title.
            if 2 * sum(number(cell) is not None for cell in cells[1:] or cells) > len(cells) - 1
        ]
        self.textual = [column for column in range(self.width) if column not in self.numeric]

    def as_set(self) -> EvaluationSet:
        # Numbers may be words, too: 하나 1 둘 2 is an analogy.
        if self.width == 4 and self.numeric in ([0, 2], [1, 3]):
            return self._analogies([0, 1, 2, 3])
        # A first column that counts upwards numbers the rows.
        firsts = [n for row in self.rows if (n := number(row.cells[0])) is not None]
        is_numbered = all(n % 1 == 0 for n in firsts) and firsts == sorted(set(firsts))
        ratings = [column for column in self.numeric if column or not is_numbered]
        if ratings and len(self.textual) >= 2:
            return self._rated_pairs(ratings)
        return self._analogies(self.textual)

    def _rated_pairs(self, ratings: list[int]) -> SimilaritySet:
        start = next(
            place
            for place, row in enumerate(self.rows)
            if len(row.cells) >= 3 and any(number(cell) is not None for cell in _at(row, ratings))
        )
        # What stands between the header and the first rating is a pair that lacks its own.
        headers = [
            place
            for place, row in enumerate(self.rows[:start])
            if len(row.cells) >= self.width and any(map(_RATING_TITLE.search, row.cells))
        ]
        start = headers[-1] + 1 if headers else start
        titles = self._titles(start)
        before = [column for column in self.textual if column < ratings[0]]
        words = _word_columns(before if len(before) >= 2 else self.textual, titles)
        if len(ratings) > 1:
            ratings = [column for column in ratings if _RATING_TITLE.search(titles[column])]
        if len(words) != 2 or len(ratings) != 1:
            raise InputError(
                f"{self.file} has several columns that could be the words or the rating: "
                "title just three of them word1, word2 and score."
            )
        pairs = []
        for row in self.rows[start:]:
            first, second, cell = self._filled(row, [*words, *ratings])
            if (rating := number(cell)) is None:
                self._refuse(row, f"the rating {cell[:20]!r} is not a number: mend or remove it")
            pairs.append(RatedPair(first, second, rating))
        return SimilaritySet(self.file.name, pairs)

    def _analogies(self, columns: list[int]) -> AnalogySet:
        # Under a section header, a line of another width is a mistake and not a title.
        start = next(
            place
            for place, row in enumerate(self.rows)
            if len(row.cells) == self.width or row.section
        )
        start += self._is_header(self.rows[start])
        titles = self._titles(start)
        titled = (column for column in columns if _SECTION_TITLE.fullmatch(titles[column]))
        section_column = next(titled, None)
        words = _word_columns([column for column in columns if column != section_column], titles)
        if section_column is None and len(words) == 5:
            section_column, *words = words
        if len(words) not in (2, 4) or start == len(self.rows):
            self._refuse(self.rows[min(start, len(self.rows) - 1)], f"no question: {_FORMAT}")

        if not any(titles) and self.file.suffix.lower() in (".csv", ".tsv"):
            first = self.rows[start]
            log.info(
                "%s: line %d (%s) counts as words. If it holds titles, delete it.",
                *(self.file.name, first.line, ", ".join(_at(first, words))),
            )
        sections: dict[str, list[list[str]]] = {}
        name = _UNNAMED_SECTION
        for row in self.rows[start:]:
            cells = self._filled(row, words)
            if section_column is None:
                name = row.section or _UNNAMED_SECTION
            else:
                # A spreadsheet's merged cells name only their first row.
                name = "".join(row.cells[section_column : section_column + 1]) or name
            sections.setdefault(name, []).append(cells)
        if len(words) == 2:
            return AnalogySet(self.file.name, self._crossed(sections))
        questions = {name: [Question(*cells) for cells in rows] for name, rows in sections.items()}
        return AnalogySet(self.file.name, questions)

    def _crossed(self, sections: dict[str, list[list[str]]]) -> dict[str, list[Question]]:
        pairs = {name: dict.fromkeys((a, b) for a, b in rows) for name, rows in sections.items()}
        if sum(len(each) * (len(each) - 1) for each in pairs.values()) > MAX_CROSSED_QUESTIONS:
            raise InputError(
                f"The pairs in {self.file} would make over {MAX_CROSSED_QUESTIONS:,} questions: "
                "divide them into smaller sections, each under a line such as ': capitals'."
            )
        if lone := [name for name, each in pairs.items() if len(each) < 2]:
            raise InputError(f"{self.file}: {lone[0]} has one pair, and an analogy needs two.")
        return {name: crossed(each) for name, each in pairs.items()}

    def _is_header(self, row: Row) -> bool:
        titles = sum(bool(_WORD_TITLE.fullmatch(cell)) for cell in row.cells)
        has_section = len(row.cells) % 2 and any(map(_SECTION_TITLE.fullmatch, row.cells))
        titles_row_numbers = self.numeric == [0] and number(row.cells[0]) is None
        return bool(has_section or titles_row_numbers) or titles >= min(3, len(row.cells))

    def _titles(self, start: int) -> list[str]:
        """The column titles above the row at `start`. Anything else up there is skipped aloud."""
        above = self.rows[:start]
        titles = above[-1].cells if above and len(above[-1].cells) >= self.width else []
        if titles and (self._is_header(above[-1]) or any(map(_RATING_TITLE.search, titles))):
            above = above[:-1]
        # A titled column that is mostly empty, such as one for remarks, may be filled anywhere.
        self.widest = max(self.width, len(titles))
        for row in above[:3]:
            log.warning("%s: skipped line %d as a title.", self.file.name, row.line)
        return titles + [""] * self.width

    def _filled(self, row: Row, columns: list[int]) -> list[str]:
        cells = _at(row, columns)
        if len(row.cells) > self.widest or len(cells) < len(columns) or not all(cells):
            filled = sum(map(bool, row.cells))
            self._refuse(row, f"expected {self.width} values, not {filled}: {_FORMAT}")
        return cells

    def _refuse(self, row: Row, reason: str) -> NoReturn:
        raise InputError(f"{self.file}, line {row.line}: {reason}.")
