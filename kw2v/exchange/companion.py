"""The tokenizer file beside an export, tied to that export by its checksum."""

from dataclasses import dataclass
from pathlib import Path

from kw2v.console import log
from kw2v.errors import InputError
from kw2v.model import Model
from kw2v.model.foreign_keys import has_foreign_keys
from kw2v.outputs import companion_path
from kw2v.storage import file_digest, read_json, write_json
from kw2v.text import Tokenizer
from kw2v.text.saved import read_tokenizer, write_tokenizer


@dataclass(frozen=True)
class Companion:
    tokenizer: Tokenizer
    foreign_keys: bool
    jamo: bool


def write_companion(model: Model, vector_file: Path, path: Path) -> None:
    write_tokenizer(model.tokenizer, path)
    export = {
        "digest": file_digest(vector_file),
        "foreign_keys": has_foreign_keys(model.record),
        "jamo": bool(model.subwords and model.subwords.jamo),
    }
    write_json(path, {"export": export, **read_json(path)}, indent=1)


def read_companion(vector_file: Path) -> Companion | None:
    path = companion_path(vector_file)
    if not path.is_file():
        return None
    try:
        export = read_json(path)["export"]
        digest, foreign_keys, jamo = export["digest"], export["foreign_keys"], export["jamo"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged: export again, or delete it.") from None
    if digest != file_digest(vector_file):
        log.warning(
            "%s is ignored, because %s has changed since the export: export again, or delete it.",
            *(path, vector_file.name),
        )
        return None
    return Companion(read_tokenizer(path), foreign_keys, jamo)
