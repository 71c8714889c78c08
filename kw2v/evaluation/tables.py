"""Rows of figures as a DataFrame, as a notebook's table and as the command's tables."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]

_LABELS = ("model", "set", "protocol", "subset", "section")
_TEXTS = (*_LABELS, "note")
_BOTH = ("section", "questions", "accuracy", "accuracy_low", "accuracy_high", "coverage")
_MAIN_COLUMNS = {
    "exact": (*_BOTH, "answerable_accuracy", "top_k_accuracy", "cosmul_accuracy"),
    "composed": (*_BOTH, "control_accuracy"),
    "similarity": ("questions", "spearman", "spearman_low", "spearman_high", "pearson", "coverage"),
    "extra": ("value", "note"),
}
_CAPTIONS = {
    "exact": "analogies, exact words",
    "composed": "analogies, composed vectors, beside a control on random vectors",
    "similarity": "word similarity",
    "extra": "added score",
}


def with_same_columns(rows: Iterable[Row]) -> list[Row]:
    rows = list(rows)
    columns = dict.fromkeys([*_LABELS, *(name for row in rows for name in row)])
    return [{name: row.get(name) for name in columns} for row in rows]


class Figures(ABC):
    """What a result and a comparison have in common."""

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def to_frame(self) -> "pd.DataFrame":
        """`rows()` as a DataFrame. Accuracy and coverage run from 0 to 1."""
        import pandas as pd

        frame = pd.DataFrame(self.rows())
        return frame.apply(lambda cells: cells if cells.name in _TEXTS else pd.to_numeric(cells))

    def tables(self) -> dict[str, list[Row]]:
        """The main figures, in a captioned table for each set and protocol."""
        rows = self.rows()
        labels = ["model"] if len({row["model"] for row in rows}) > 1 else []
        tables: dict[str, list[Row]] = {}
        for caption, group in groupby(rows, _caption):
            tables.setdefault(caption, []).extend(
                {name: row[name] for name in (*labels, *_MAIN_COLUMNS[row["protocol"]])}
                for row in group
            )
        return tables

    def _repr_html_(self) -> str:
        from html import escape

        import pandas as pd

        return "".join(
            f"<p><b>{escape(caption)}</b></p>"
            + pd.DataFrame(rows).to_html(index=False, float_format="{:.3f}".format, na_rep="–")
            for caption, rows in self.tables().items()
        )


def _caption(row: Row) -> str:
    subset = ", only what all models can answer" if row["subset"] == "shared" else ""
    return f"{row['set']}: {_CAPTIONS[row['protocol']]}{subset}"
