"""The reading options, and the limits on what is read."""

from dataclasses import dataclass, fields, replace
from typing import Any

from kw2v.corpus.readers.selection import Condition
from kw2v.errors import InputError, SettingError

FORMATS = ("text", "csv", "tsv", "json", "jsonl", "xml", "excel", "parquet")
MAX_RECORD_CHARACTERS = 50_000_000
MAX_NESTING = 100


@dataclass(frozen=True)
class Reading:
    """How to find the text in a source.

    Attributes:
        text_column: a name, a number from 1, a JSON path or an XML element; or a list of them.
        where: a condition such as "rating>=9", or several that must all hold.
        encoding: the encoding of text files, if it is not UTF-8, cp949 or UTF-16.
        format: one of `FORMATS`, where a file's name and content mislead.
    """

    text_column: Any = None
    where: tuple[str, ...] = ()
    encoding: str | None = None
    format: str | None = None

    @classmethod
    def checked(cls, keywords: dict[str, Any]) -> "Reading":
        names = [field.name for field in fields(cls)]
        if unknown := sorted(keywords.keys() - set(names)):
            raise SettingError(f"There is no option {unknown[0]}: use {', '.join(names)}.")
        where = keywords.get("where")
        conditions = where if isinstance(where, list | tuple) else [] if where is None else [where]
        if not all(isinstance(condition, str) for condition in conditions):
            raise SettingError('where takes conditions as text, such as "rating>=9".')
        return cls(**{**keywords, "where": tuple(filter(None, conditions))})

    def __post_init__(self) -> None:
        if not all(isinstance(column, str | int | None) for column in self._text_columns()):
            raise SettingError("text_column is a name, a number, or a list of them.")
        if self.format not in (None, *FORMATS):
            raise SettingError(f"There is no format {self.format}: use {', '.join(FORMATS)}.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise SettingError(f"There is no encoding {self.encoding}: try cp949.") from None
        self.conditions()

    def by_text_column(self) -> list["Reading"]:
        """A reading for each text column. A `Reader` takes one of these."""
        return [replace(self, text_column=name) for name in dict.fromkeys(self._text_columns())]

    def _text_columns(self) -> list[Any]:
        is_several = isinstance(self.text_column, list | tuple) and self.text_column
        return list(self.text_column) if is_several else [self.text_column]

    def conditions(self) -> list[Condition]:
        return [Condition(text) for text in self.where]

    def columns(self) -> list[str]:
        """The columns that the user has mentioned."""
        text = [] if self.text_column is None else [str(self.text_column)]
        return text + [condition.column for condition in self.conditions()]


def too_long(place: str) -> InputError:
    return InputError(
        f"{place}: a record is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters; "
        "split it into shorter ones."
    )


def too_deep(place: str) -> InputError:
    return InputError(f"{place}: nested deeper than the limit of {MAX_NESTING} levels; flatten it.")
