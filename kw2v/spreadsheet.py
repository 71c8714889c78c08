"""Tables as CSV text that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Without a BOM, Excel reads Hangul as cp949.
    text.write("\ufeff")
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run =1+1, and shows '=1+1."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
