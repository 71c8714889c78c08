"""Results on stdout, as an aligned table or as JSON; or in a file."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from kw2v.console import log
from kw2v.spreadsheet import csv_text


@contextmanager
def printing_to(path: Path | None) -> Iterator[None]:
    """Send what the block prints to this file, if there is one."""
    from kw2v.storage import replacing_file

    if path is None:
        yield
        return
    with (
        replacing_file(path) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as file,
        redirect_stdout(file),
    ):
        yield
    log.info("Wrote %s.", path)


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(rows: Sequence[Mapping[str, Any]], as_json: bool = False) -> None:
    if as_json:
        return print_json(rows)
    if not rows:
        return None
    from rich.cells import cell_len

    names = list(rows[0])
    lines = [names, *([_cell(row[name]) for name in names] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    is_number = [any(isinstance(row[name], int | float) for row in rows) for name in names]
    for line in lines:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        cells = zip(line, gaps, is_number, strict=True)
        print("  ".join(gap + c if right else c + gap for c, gap, right in cells).rstrip())
    return None


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return f"{value:,}" if type(value) is int else str(value)


def show_table(rows: Sequence[Mapping[str, Any]], arguments: Namespace) -> None:
    """As the options of `add_table_options` ask."""
    if not arguments.csv:
        print_table(rows, arguments.json)
        return
    cells = ([_cell(v) if isinstance(v, list) else v for v in row.values()] for row in rows)
    with printing_to(arguments.csv):
        print(csv_text([*rows[:1], *cells]), end="")


def neighbour_rows(neighbours: list[tuple[str, float]]) -> list[dict[str, Any]]:
    return [{"word": word, "cosine": cosine} for word, cosine in neighbours]


def frame_rows(frame: Any) -> list[dict[str, Any]]:
    return json.loads(frame.to_json(orient="records"))
