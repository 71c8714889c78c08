"""How the kernel's functions are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: Callable) -> Any:
    """A helper that becomes part of its compiled caller."""
    options = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
    return njit(**options)(function)


def compiled(function: Callable) -> Any:
    """A function that Python calls, compiled once for each machine.

    Numba recompiles only when the function's own file changes: after editing a helper, touch it.
    """
    return njit(cache=True, **_OPTIONS)(function)
