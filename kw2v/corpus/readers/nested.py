"""Nested items as a table whose columns are paths, such as `document[].paragraph[].form`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from kw2v.corpus.readers.table import SAMPLE_ROWS, Row, Table

Steps = tuple[str | None, ...]
"""Keys from an item down to a value. None stands for each element of a list."""
Items = Callable[[list[str] | None], Iterator[tuple[int, Any]]]
"""Reads numbered items from the start. It may leave out top-level keys other than those given."""

_NIKL_TEXTS = [f"document[].{unit}[].form" for unit in ("paragraph", "sentence", "utterance")]


class Part(dict):
    """One member of an object that is too large to hold, which knows the members before it."""

    def __init__(self, key: str, value: Any, earlier: dict[str, Any]) -> None:
        super().__init__({key: value})
        self.earlier = earlier


def nested_table(name: str, items: Items) -> Table:
    found: dict[Steps, list[Any]] = defaultdict(list)
    for _, item in islice(items(None), SAMPLE_ROWS):
        _collect(item, (), found)
    paths, sample = {}, {}
    for steps, values in found.items():
        if steps[-1:] == (None,) and not any(" " in str(value) for value in values):
            # A list of single words is one tokenized text.
            steps, values = steps[:-1], [" ".join(map(str, values))]
        paths[_name(steps)] = steps
        sample[_name(steps)] = values

    def select(columns: list[str]) -> Iterator[Row]:
        wanted = [paths[column] for column in columns]
        keys = [steps[0] for steps in wanted if steps and steps[0] is not None]
        is_flat = all(len(steps) == 1 for steps in wanted) and len(keys) == len(wanted)
        for number, item in items(list(dict.fromkeys(keys))):
            if is_flat and type(item) is dict:
                yield number, list(map(item.get, keys))
            else:
                yield from ((number, cells) for cells in _rows(item, wanted))

    return Table(name, sample, select, next((path for path in _NIKL_TEXTS if path in sample), None))


def shared_steps(one: Sequence[str | None], other: Sequence[str | None]) -> int:
    same = [a == b for a, b in zip(one, other, strict=False)]
    return [*same, False].index(False)


def _name(steps: Steps) -> str:
    return "".join("[]" if step is None else f".{step}" for step in steps).removeprefix(".") or "1"


def _collect(node: Any, steps: Steps, found: dict[Steps, list[Any]]) -> None:
    if isinstance(node, dict):
        for key, value in _members(node).items():
            _collect(value, (*steps, key), found)
    elif isinstance(node, list):
        for value in node[:SAMPLE_ROWS]:
            _collect(value, (*steps, None), found)
    elif (steps or node is not None) and len(found[steps]) < 10 * SAMPLE_ROWS:
        found[steps].append(node)


def _members(node: dict) -> dict:
    return {**node.earlier, **node} if isinstance(node, Part) else node


def _trails(trail: list[Any], steps: Steps) -> list[list[Any]]:
    """Every way down the steps, with the nodes on it. A missing member gives None."""
    trails = [trail]
    for step in steps:
        longer = []
        for way in trails:
            node = way[-1]
            if step is None:
                elements = node if isinstance(node, list) else [node]
                longer += [[*way, element] for element in elements]
            elif not isinstance(node, Part) or step in node:
                longer.append([*way, node.get(step) if isinstance(node, dict) else None])
        trails = longer
    return trails


def _rows(item: Any, wanted: list[Steps]) -> Iterator[list[Any]]:
    """A row for each text. Other columns are looked up from where their path leaves the text's."""
    forks = [shared_steps(wanted[0], steps) for steps in wanted[1:]]
    for trail in _trails([item], wanted[0]):
        cells = [trail[-1]]
        for fork, steps in zip(forks, wanted[1:], strict=True):
            start = _members(trail[fork]) if isinstance(trail[fork], dict) else trail[fork]
            values = [way[-1] for way in _trails([start], steps[fork:])]
            cells.append(values[0] if len(values) == 1 else values)
        yield cells
