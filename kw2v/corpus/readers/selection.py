"""Conditions on a column, such as `rating>=9` or `date=2004..2009`."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from kw2v.corpus.readers.cells import MISSING, cell_text, folded
from kw2v.errors import SettingError

_CONDITION = re.compile(r"\s*([^<>=!]*[^<>=!\s])\s*(>=|<=|!=|==|=|>|<)\s*(?![<>=\s])(.*?)\s*")
_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_NUMBER = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d{1,3})?) ?[%점원년개]?")
_TIME = r"(?:[ t.일(].*)?"
_DATE = re.compile(rf"(\d{{4}}|\d\d)[-./년] ?(\d\d?)[-./월] ?(\d\d?){_TIME}")
_MONTH = re.compile(r"(\d{4})[-/년] ?(\d\d?)월?")
_YEAR_LAST = re.compile(rf"\d\d?[-./]\d\d?[-./](\d{{4}}){_TIME}")
_PACKED_DATE = re.compile(r"([12]\d{3})\.?(\d\d)(?:(\d\d)(?:\d{4}|\d{6})?)?")
_PERIOD = re.compile(r"(\d{4}|\d\d)(?:[-./년] ?(\d\d?)(?:[-./월] ?(\d\d?))?)?[.년월일]?")
_DATE_COLUMN = re.compile(r"date|time|day|month|ym|일자|일시|날짜|[일월]$")
_LAST_SHORT_YEAR = 68

Test = tuple[Callable[[Any, Any], bool], str]


class Condition:
    def __init__(self, text: str) -> None:
        self.text = text
        parts = _CONDITION.fullmatch(text)
        if not parts or (parts[2] in _ORDERS and not parts[3]):
            raise SettingError(
                f'"{text}" is not a condition: write it in quotes, like "rating>=9", '
                '"date=2004..2009" or "year=2013,2014".'
            )
        self.column, sign, value = parts[1], parts[2], folded(parts[3]).strip("'\"")
        self._negated = sign == "!="
        # 20150825 is a date only where the column's name says so.
        self._names_dates = bool(_DATE_COLUMN.search(folded(self.column)))
        self._whole = None if sign in _ORDERS else value
        self._choices: list[list[Test]] = (
            [[(_ORDERS[sign], value)]]
            if sign in _ORDERS
            else [self._tests(choice.strip()) for choice in value.split(",")]
        )
        self._holds_for = lru_cache(maxsize=1 << 14)(self._judge)

    def holds(self, cell: Any) -> bool:
        """Raises ValueError for a cell that cannot be compared."""
        if isinstance(cell, list):
            return any(self._holds_for(cell_text(part)) for part in cell) != self._negated
        return self._holds_for(cell_text(cell)) != self._negated

    def _tests(self, choice: str) -> list[Test]:
        low, dots, high = map(str.strip, choice.partition(".."))
        if not dots or not (low + high)[:1].strip(".") or not re.search(r"\d", choice):
            return [(operator.eq, choice)]
        ends = [(operator.ge, low), (operator.le, high)]
        return [(compare, end) for compare, end in ends if end]

    def _judge(self, text: str) -> bool:
        cell = folded(text)
        return cell == self._whole or any(
            all(self._passes(cell, *test) for test in tests) for tests in self._choices
        )

    def _passes(self, cell: str, compare: Callable[[Any, Any], bool], value: str) -> bool:
        if cell in MISSING:
            return compare is operator.eq and cell == value
        date = _date(cell, _DATE, _MONTH, _YEAR_LAST)
        if not date and self._names_dates:
            date = _date(cell, _PACKED_DATE)
        if date and (period := _date(value, _PERIOD, _PACKED_DATE)):
            if len(date) < len(period):
                raise ValueError("write the dates in full with the year first, like 2015-08-25")
            return compare(date[: len(period)], period)
        numbers = [_NUMBER.fullmatch(side) for side in (cell, value)]
        if all(numbers):
            return compare(*(Decimal(n[1].replace(",", "")) for n in numbers if n))
        if compare is not operator.eq or _DATE.fullmatch(cell):
            raise ValueError("both must be numbers like 9.5, or dates like 2015-08-25")
        return cell == value


def _date(text: str, *patterns: re.Pattern[str]) -> tuple[int, ...]:
    """The year, month and day, as far as they are given; nothing if it is not a date."""
    for pattern in patterns:
        if found := pattern.fullmatch(text):
            year, *rest = (int(part) for part in found.groups() if part)
            if year < 100:
                year += 2000 if year <= _LAST_SHORT_YEAR else 1900
            if all(1 <= part <= most for part, most in zip(rest, (12, 31), strict=False)):
                return (year, *rest)
    return ()
