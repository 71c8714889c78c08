"""Telling kw2v's own output from the user's files.

Only the first may be written over, and only the second is read as text from a folder.
"""

import re
from pathlib import Path

from kw2v.errors import InputError

MODEL_MANIFEST = "kw2v-model.json"
GRAPH_NAME = "kw2v neighbours"
_COMPANION_ENDING = ".tokenizer.json"
_PROJECTOR_LABELS = ".metadata.tsv"
REPORT_ENDINGS = (".html", ".htm", ".md", ".csv", ".json")
_REPORT_START = re.compile(
    rb'<!-- kw2v report -->|\A\W*model,set,protocol,subset,section,|\A\{\s*"note": .*\s*"models": '
)


def companion_path(export: Path) -> Path:
    """Where the tokenizer of an export stands."""
    return export.with_name(export.name + _COMPANION_ENDING)


def is_export(path: Path) -> bool:
    labelled = path.with_name(path.name.replace(_PROJECTOR_LABELS, ".tsv"))
    return path.name.endswith(_COMPANION_ENDING) or companion_path(labelled).exists()


def is_report(path: Path) -> bool:
    return path.suffix.lower() in REPORT_ENDINGS and bool(_REPORT_START.search(_start(path)))


def is_graph(path: Path) -> bool:
    return path.suffix.lower() == ".gexf" and f'name="{GRAPH_NAME}"'.encode() in _start(path)


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(2000)


def is_own_output(path: Path) -> bool:
    is_in_a_model = (path.parent / MODEL_MANIFEST).exists()
    return is_in_a_model or is_export(path) or is_report(path) or is_graph(path)


def holds_data(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def not_ours(path: Path, kind: str) -> InputError:
    return InputError(
        f"{path} exists and is not {kind} of kw2v's: choose a new name, or delete it."
    )
