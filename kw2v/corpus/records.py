"""What readers produce, and the account of what became of it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from kw2v.console import log


class Record(NamedTuple):
    """One text: a line, a table row, an article."""

    text: str
    file: str
    number: int
    """Where the user finds it: the line, row or item, counted from 1."""
    extract: Callable[[str], list[str]] | None = None
    """Turns marked-up text into plain passages. It runs in a worker, so it must be picklable."""
    is_tokens: bool = False
    """The text was a list of tokens, and no analyzer may cut it again."""

    @property
    def place(self) -> str:
        return f"{self.file}, record {self.number}"


@dataclass
class Summary:
    """Every record that was read is trained on, empty, left out by choice, or skipped."""

    read: int = 0
    empty: int = 0
    left_out: int = 0
    """Rows that the selection did not choose; wiki pages that are not articles."""
    repaired: int = 0
    """Records that were kept after broken characters were removed."""
    skipped: list[str] = field(default_factory=list)
    """The place and cause of each record that was lost."""

    def add(self, other: "Summary") -> None:
        for name, value in asdict(other).items():
            setattr(self, name, getattr(self, name) + value)

    def skip(self, place: str, cause: str) -> None:
        self.read += 1
        self.skipped.append(f"{place}: {cause}")

    def leave_out(self, count: int = 1) -> None:
        self.read += count
        self.left_out += count

    def warn_of_losses(self) -> None:
        for loss in self.skipped:
            log.warning("Skipped %s.", loss)

    def __str__(self) -> str:
        left_out = f", {self.left_out:,} left out" if self.left_out else ""
        return (
            f"{self.read:,} records read: {self.empty:,} empty, {self.repaired:,} repaired, "
            f"{len(self.skipped):,} skipped{left_out}"
        )
