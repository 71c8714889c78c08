"""Notes and progress bars on stderr. Raising the "kw2v" logger's level silences both."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class _CurrentStderr(logging.Handler):
    # Notebooks and live progress bars replace sys.stderr, so it is looked up on each write.
    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)


log = logging.getLogger("kw2v")
log.addHandler(_CurrentStderr())
log.propagate = False
if log.level == logging.NOTSET:
    log.setLevel(logging.INFO)


@contextmanager
def silenced() -> Iterator[None]:
    """Keep warnings, and drop the notes and bars of the steps inside."""
    level = log.level
    log.setLevel(max(level, logging.WARNING))
    try:
        yield
    finally:
        log.setLevel(level)


@contextmanager
def progress(label: str, unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar with a rate; the yielded function adds finished units to it."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    console = Console(stderr=True)
    can_draw = find_spec("ipywidgets") is not None if console.is_jupyter else console.is_terminal
    if not (can_draw and log.isEnabledFor(logging.INFO)):
        yield lambda amount: None
        return
    columns = (label, BarColumn(), TaskProgressColumn(), "{task.description}")
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task("", total=total)
        started = time.perf_counter()

        def advance(amount: int) -> None:
            done = bar.tasks[0].completed + amount
            rate = done / max(time.perf_counter() - started, 1e-9)
            bar.update(
                task, advance=amount, description=f"{rate:,.{0 if rate > 10 else 2}f} {unit}/s"
            )

        yield advance
