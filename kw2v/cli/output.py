"""Results on stdout, as an aligned table or as JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import Any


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


def print_neighbours(neighbours: list[tuple[str, float]], as_json: bool = False) -> None:
    print_table([{"word": word, "cosine": cosine} for word, cosine in neighbours], as_json)


def print_frame(frame: Any, as_json: bool = False) -> None:
    print_table(json.loads(frame.to_json(orient="records")), as_json)
