"""Errors that a user can fix. Each message is one line that names the cause and the fix."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


class Kw2vError(Exception):
    """Base of every error that kw2v raises on purpose."""

    def __str__(self) -> str:
        # KeyError would otherwise put the message in quotes.
        return Exception.__str__(self)


class InputError(Kw2vError, ValueError):
    """A file or text cannot be used."""


class MissingFileError(InputError, FileNotFoundError):
    """A path leads nowhere."""


class InUseError(InputError, OSError):
    """A file or folder cannot be replaced."""


class SettingError(Kw2vError, ValueError):
    """A setting is impossible."""


class UnknownWordError(Kw2vError, KeyError):
    """A model has no vector for a word."""


class MissingDependencyError(Kw2vError, ImportError):
    """An optional package or program is not installed."""


def install_line(extra: str) -> str:
    return f'run pip install ".[{extra}]" in the kw2v folder'


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    package = module.partition(".")[0]
    if find_spec(package) is None:
        raise MissingDependencyError(f"{package} is not installed: {install_line(extra)}.")
    return import_module(module)
