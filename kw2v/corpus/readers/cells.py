"""What a cell holds, whichever format it came from."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

_FIGURE = re.compile(
    r"[-+−(₩$']?\s*\.?\d[\d\s.,:/'+\-TZeE]*(?:[%)점원]|[AP]M)?"
    r"|\d+년[\d\s월일시분초:]*|[\d\s./-]+오[전후][\d\s:]+"
)
_CODE = re.compile(r"(?:https?://|www\.)\S+|(?=\S*[\d@_])[!-~]+")
MISSING = {"", "-", "na", "n/a", "nan", "nat", "none", "null", "inf", "-inf", "infinity"}
MISSING |= {"#n/a", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, Iterable):
        return " ".join(map(cell_text, cell.values() if isinstance(cell, dict) else cell))
    if cell is None or cell != cell:
        return ""
    # Spreadsheets keep every number as a float.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def folded(text: str) -> str:
    """The spelling under which names and values are compared."""
    return unicodedata.normalize("NFKC", text).strip().casefold()


def is_figure(text: str) -> bool:
    """A number, date or time."""
    return len(text) < 40 and _FIGURE.fullmatch(text.strip()) is not None


def is_wording(text: str) -> bool:
    """Words, as against a figure, an id or an address."""
    is_code = len(text) < 2000 and _CODE.fullmatch(text)
    return not is_code and not is_figure(text) and any(map(str.isalpha, text))


def filled(cells: Iterable[Any]) -> list[str]:
    texts = (cell_text(cell).strip() for cell in cells)
    return [text for text in texts if text[:9].lower() not in MISSING]


def are_figures(texts: list[str]) -> bool:
    """A few may be mistyped."""
    allowed = max(len(texts) // 10, len(texts) >= 5)
    return bool(texts) and sum(map(is_figure, texts)) >= len(texts) - allowed


def are_categories(texts: list[str]) -> bool:
    """A few short values that recur, as labels do."""
    values = set(texts)
    return 0 < 2 * len(values) <= len(texts) and all(
        len(value) <= 20 and " " not in value for value in values
    )
