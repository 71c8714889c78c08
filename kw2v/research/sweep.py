"""A grid of analyzers and settings, trained and evaluated cell by cell."""

import re
import tomllib
from concurrent.futures import Executor
from dataclasses import dataclass, fields
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from kw2v.console import log
from kw2v.corpus import Corpus
from kw2v.decoding import read_text
from kw2v.errors import InputError, SettingError
from kw2v.evaluation import Result, evaluate, read_sets
from kw2v.model import Model
from kw2v.model.folder import check_target
from kw2v.research.runs import run_all
from kw2v.storage import StrPath, existing_path, value_digest
from kw2v.text import Tokenizer
from kw2v.training import train
from kw2v.training.run import BUILDING_OPTIONS, corpus_and_settings
from kw2v.training.settings import checked

_SECTIONS = ("source", "sets", "fixed", "grid")
_TOKENIZER_OPTIONS = tuple(each.name for each in fields(Tokenizer) if each.repr)
_FILE_OPTIONS = ("user_words", "stop_words")


@dataclass(frozen=True)
class _Cell:
    folder: Path
    corpus: Corpus
    settings: dict[str, Any]

    @property
    def stamp(self) -> str:
        """Differs if the text, the tokenizer or a setting has changed since the model was made."""
        return value_digest([self.corpus.folder.name, self.settings])


def sweep(plan: StrPath, output: StrPath, *, executor: Executor | None = None) -> list[Result]:
    """Train a model for each cell of a TOML file's grid into `output`, and evaluate them all.

    Models that an earlier call has finished are kept. See docs/research.md for the file.
    """
    described, home = _read_plan(plan), Path(plan).expanduser().parent
    sources = [_beside(home, place) for place in _listed(described["source"])]
    sets = read_sets([_beside(home, name) for name in _listed(described.get("sets", []))] or None)
    grid = {name: _listed(values) for name, values in described["grid"].items()}

    # Every cell is checked before any is tokenized.
    planned = {}
    for values in product(*grid.values()):
        choice = dict(zip(grid, values, strict=True))
        options = {**described.get("fixed", {}), **choice}
        options |= {n: home / options[n] for n in _FILE_OPTIONS if isinstance(options.get(n), str)}
        tokenizer = Tokenizer(**{n: options.pop(n) for n in _TOKENIZER_OPTIONS if n in options})
        checked({name: value for name, value in options.items() if name not in BUILDING_OPTIONS})
        folder = Path(output).expanduser().resolve() / _label(choice)
        if folder in planned:
            raise SettingError(f"{plan} has the cell {folder.name} twice: remove a repeated value.")
        check_target(folder)
        planned[folder] = tokenizer, options
    cells = [
        _Cell(folder, *corpus_and_settings(sources, tokenizer, executor=executor, **options))
        for folder, (tokenizer, options) in planned.items()
    ]
    log.info("Sweeping %d cells.", len(cells))
    return run_all("Sweeping", partial(_run, sets), cells, executor)


def _read_plan(plan: StrPath) -> dict[str, Any]:
    try:
        described = tomllib.loads(read_text(existing_path(plan)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{plan} is not TOML ({error}): quote text, and put Windows paths in 'single quotes'."
        ) from None
    if unknown := [name for name in described if name not in _SECTIONS]:
        raise InputError(f"{plan} has {unknown[0]} at the top: move it under [fixed] or [grid].")
    grid, fixed = described.get("grid"), described.get("fixed", {})
    has_tables = isinstance(grid, dict) and isinstance(fixed, dict)
    if not (described.get("source") and has_tables and grid and [] not in grid.values()):
        raise InputError(
            f'{plan} needs source = "FILE" and a [grid] of lists, such as sg = [0, 1].'
        )
    return described


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _beside(home: Path, place: str) -> Path:
    """A path as seen from the plan's folder; a bare name such as nsmc stays a name."""
    is_name = re.fullmatch(r"[\w-]+", str(place)) and not (home / str(place)).exists()
    return Path(str(place)) if is_name else home / Path(str(place)).expanduser()


def _label(choice: dict[str, Any]) -> str:
    parts = (f"{name}={'+'.join(map(str, _listed(value)))}" for name, value in choice.items())
    return re.sub(r"[^\w.,=+-]", "_", ",".join(parts))


def _run(sets: list[Any], cell: _Cell) -> Result:
    try:
        model = Model.load(cell.folder)
    except InputError:
        model = None
    if model is None or model.record.get("sweep_cell") != cell.stamp:
        model = train(cell.corpus, **cell.settings)
        model.record["sweep_cell"] = cell.stamp
        model.save(cell.folder)
    return evaluate(model, sets)
