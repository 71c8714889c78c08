"""From what a user names to test sets: the built-in one, public ones, files and folders."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from kw2v.errors import InputError, MissingFileError, SettingError
from kw2v.evaluation.reading import read_set
from kw2v.evaluation.sets import EvaluationSet
from kw2v.storage import StrPath, is_clutter

BUILTIN = "builtin"
BUILTIN_LABEL = "builtin (model-written)"
_ENDINGS = (".txt", ".csv", ".tsv")

SetSource = StrPath | EvaluationSet
SetSources = SetSource | Iterable[SetSource] | None


def read_sets(sets: SetSources = None) -> list[EvaluationSet]:
    """Each set once. With nothing named, the built-in one."""
    sets = BUILTIN if sets is None else sets
    if hasattr(sets, "columns"):
        raise InputError("A test set is a file: save the table with to_csv, and give its path.")
    sources = [sets] if isinstance(sets, str | os.PathLike | EvaluationSet) else list(sets)
    if not sources:
        raise SettingError(f"No test set was given: name a file, or {BUILTIN}.")
    by_name: dict[str, EvaluationSet] = {}
    for found in (each for source in sources for each in _sets_of(source)):
        # Tables and reports tell sets apart by name alone.
        if by_name.setdefault(found.name, found) != found:
            raise InputError(f"Two different test sets are named {found.name}: rename one.")
    return list(by_name.values())


def _sets_of(source: SetSource) -> list[EvaluationSet]:
    if isinstance(source, EvaluationSet):
        return [source]
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A test set is a name or a path, not {type(source).__name__}.")
    if source == BUILTIN:
        return [replace(read_set(Path(__file__).with_name("builtin.txt")), name=BUILTIN_LABEL)]
    return [read_set(file) for file in _files_of(source)]


def _files_of(source: StrPath) -> list[Path]:
    path = Path(source).expanduser()
    if path.is_file():
        return [path]
    from kw2v import downloads

    if source in downloads.TEST_SETS:
        return [file for file in downloads.download(str(source)) if _is_test_file(file)]
    if not path.exists():
        names = ", ".join([BUILTIN, *downloads.TEST_SETS])
        raise MissingFileError(f"{source} does not exist: check the path, or name one of {names}.")
    if files := sorted(filter(_is_test_file, path.iterdir())):
        return files
    raise InputError(f"{source} holds no {', '.join(_ENDINGS)} file: give a test file.")


def _is_test_file(file: Path) -> bool:
    is_about_the_files = file.stem.lower() in ("readme", "license")
    return file.suffix.lower() in _ENDINGS and not (
        is_about_the_files or is_clutter(Path(file.name))
    )
