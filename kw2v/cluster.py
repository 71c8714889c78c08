"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from kw2v.errors import Kw2vError, import_extra

_PATIENCE_SECONDS = 10


@contextmanager
def connect(scheduler: str) -> Iterator[Executor]:
    """An executor on the Dask scheduler at this address, such as tcp://127.0.0.1:8786.

    The workers need the same kw2v, and must see the cache folder under the same path.
    """
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise Kw2vError(
            f"No Dask scheduler answers at {scheduler}: start one, or check the address."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise Kw2vError(
                f"The cluster has no workers: start `dask worker {scheduler}`."
            ) from None
        # Tasks write files, so Dask must not take two equal calls for one.
        yield client.get_executor(pure=False)
