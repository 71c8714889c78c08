"""Worker processes that need no `__main__` guard and do not outlive their parent."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from kw2v.checks import check_whole

Task = TypeVar("Task")


def worker_count(workers: int | None) -> int:
    """All the cores that this process may use, unless the user says otherwise."""
    if workers is None or workers == -1:
        from joblib import cpu_count

        return int(cpu_count())
    return check_whole("workers", workers, 1, 1024)


def _exit_with(parent_id: int) -> None:
    import psutil

    try:
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            threading.Event().wait(0.5)
    finally:
        os._exit(1)


def _start_worker(parent_id: int) -> None:
    from joblib.externals.loky import process_executor

    # loky takes 300 MB of growth for a leak and restarts the worker, which would throw away
    # the JVM and every analysis that it has remembered. It has no public setting for this.
    process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")
    # Tasks keep millions of small objects, which the collector would scan again and again.
    gc.set_threshold(1_000_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent_id,), daemon=True).start()


class Processes(Executor):
    """A pool that starts when first used, and again after a crash has broken it."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: Any = None

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
        from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

        if self._pool is not None:
            try:
                return self._pool.submit(fn, *args, **kwargs)
            except BrokenProcessPool:
                self.shutdown()
        self._pool = ProcessPoolExecutor(
            self._count, initializer=_start_worker, initargs=(os.getpid(),)
        )
        return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool is not None:
            import psutil

            # loky's own kill_workers=True prints a traceback if any task is still waiting. And a
            # gentler signal would start Java's shutdown beside Python's, which can crash.
            for process_id in list(self._pool._processes):
                with suppress(psutil.NoSuchProcess):
                    psutil.Process(process_id).kill()
            self._pool.shutdown()
            self._pool = None


@contextmanager
def executor_or_processes(executor: Executor | None, count: int) -> Iterator[Executor]:
    """The user's executor, left open, or local processes for the length of the block."""
    if executor is not None:
        yield executor
    else:
        with Processes(count) as processes:
            yield processes


def in_order(
    submit: Callable[[Task], Future], tasks: Iterable[Task], ahead: int
) -> Iterator[tuple[Task, Future]]:
    """Submit only a few tasks ahead of the reader, so that memory stays flat."""
    pending: deque[tuple[Task, Future]] = deque()
    for task in tasks:
        pending.append((task, submit(task)))
        if len(pending) > ahead:
            yield pending.popleft()
    yield from pending
