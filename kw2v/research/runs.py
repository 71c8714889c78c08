"""What the tools that train many times have in common."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

from kw2v.console import progress, silenced

Task = TypeVar("Task")
Value = TypeVar("Value")


def _quietly(work: Callable[[Task], Value], task: Task) -> Value:
    with silenced():
        return work(task)


def run_all(
    label: str, work: Callable[[Task], Value], tasks: Sequence[Task], executor: Executor | None
) -> list[Value]:
    """Run training tasks on the executor, or here one at a time, since each uses all cores."""
    mapper: Callable[..., Iterator[Any]] = executor.map if executor else map
    values = []
    with progress(label, "runs", total=len(tasks)) as advance:
        for value in mapper(partial(_quietly, work), tasks):
            values.append(value)
            advance(1)
    return values
