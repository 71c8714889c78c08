"""The model folder. Its layout is described in docs/models.md."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from kw2v.errors import InputError
from kw2v.model.weights import Subwords, Weights
from kw2v.outputs import MODEL_MANIFEST as MANIFEST
from kw2v.storage import (
    StrPath,
    check_writable,
    existing_path,
    file_digest,
    is_clutter,
    read_json,
    recover_folder,
    replacing_folder,
    write_json,
)
from kw2v.text.saved import read_tokenizer, write_tokenizer
from kw2v.version import VERSION

if TYPE_CHECKING:
    from kw2v.model.model import Model

FORMAT_VERSION = 1
_WORDS, _TOKENIZER, _RECORD = "words.json", "tokenizer.json", "record.json"


def check_target(path: StrPath) -> None:
    """Refuse a place where saving would destroy anything but a model."""
    target = Path(path).expanduser().resolve()
    if not target.exists():
        check_writable(target)
    elif not target.is_dir():
        raise InputError(f"{path} is a file, and a model is a folder: choose another name.")
    elif target == Path.cwd():
        raise InputError("A model needs a folder of its own, not the current one: give a new name.")
    elif _other_files(target) and not (target / MANIFEST).is_file():
        raise InputError(f"{path} is a folder that is not a kw2v model: choose a new or empty one.")


def _other_files(folder: Path) -> list[Path]:
    """What the folder holds besides a model's own files."""
    arrays = ("vectors", "counts", "inputs", "outputs", "tree", "ngrams")
    own = {MANIFEST, _WORDS, _TOKENIZER, _RECORD, *(f"{name}.npy" for name in arrays)}
    if not (folder / MANIFEST).is_file():
        return [path for path in folder.iterdir() if not is_clutter(Path(path.name))]
    return [path for path in folder.iterdir() if path.name not in own]


def write_model(model: "Model", path: StrPath) -> None:
    recover_folder(path)
    check_target(path)
    arrays = {"vectors": model.vectors, "counts": model.counts}
    manifest: dict[str, Any] = {"format": FORMAT_VERSION, "kw2v": VERSION}
    if model.weights:
        arrays |= vars(model.weights)
        if model.weights.inputs is model.vectors:
            del arrays["inputs"]
    manifest["trainable"] = model.weights is not None
    if model.subwords:
        arrays["ngrams"] = model.subwords.vectors
        manifest["subwords"] = {k: v for k, v in vars(model.subwords).items() if k != "vectors"}

    target = Path(path).expanduser()
    # A report or notes that the user keeps inside the model folder stay there.
    others = _other_files(target) if target.exists() else []
    with replacing_folder(target, keeping=others) as draft:
        for name, array in arrays.items():
            if array is not None:
                np.save(draft / f"{name}.npy", array, allow_pickle=False)
        write_json(draft / _WORDS, model.words, indent=0)
        write_json(draft / _RECORD, model.record, indent=2)
        write_tokenizer(model.tokenizer, draft / _TOKENIZER)
        manifest["files"] = {file.name: file_digest(file) for file in sorted(draft.iterdir())}
        write_json(draft / MANIFEST, manifest, indent=2)


def _checked_manifest(folder: Path) -> dict[str, Any]:
    if folder.is_file():
        raise InputError(f"{folder} is a file: give the folder of a model that kw2v has saved.")
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not a kw2v model ({MANIFEST} is missing): check the path.")
    fix = "restore it from a copy, or train again"
    try:
        manifest = read_json(folder / MANIFEST)
        is_newer = manifest["format"] > FORMAT_VERSION
        needed = (_WORDS, _TOKENIZER, _RECORD, "vectors.npy")
        files = {} if is_newer else {**dict.fromkeys(needed), **manifest["files"]}
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / MANIFEST} is damaged: {fix}.") from None
    if is_newer:
        raise InputError(
            f"{folder} has model format {manifest['format']}, and this kw2v reads up to "
            f"{FORMAT_VERSION}: upgrade kw2v."
        )
    for name, digest in files.items():
        if not (folder / name).is_file():
            raise InputError(f"{folder / name} is missing: {fix}.")
        if file_digest(folder / name) != digest:
            raise InputError(f"{folder / name} was cut off or edited: {fix}.")
    return manifest


def read_model(path: StrPath) -> dict[str, Any]:
    """The arguments that make the saved Model."""
    folder = existing_path(path)
    manifest = _checked_manifest(folder)
    # Windows cannot replace a folder while a file in it is mapped.
    mapping: Any = None if os.name == "nt" else "c"
    arrays = {
        name.removesuffix(".npy"): np.asarray(np.load(folder / name, mapping, allow_pickle=False))
        for name in manifest["files"]
        if name.endswith(".npy")
    }
    inputs = arrays.get("inputs", arrays["vectors"])
    weights = Weights(inputs, arrays.get("outputs"), arrays.get("tree"))
    return {
        "words": read_json(folder / _WORDS),
        "vectors": arrays["vectors"],
        "tokenizer": read_tokenizer(folder / _TOKENIZER),
        "counts": arrays.get("counts"),
        "record": read_json(folder / _RECORD),
        "weights": weights if manifest.get("trainable") else None,
        "subwords": Subwords(arrays["ngrams"], **manifest["subwords"])
        if "ngrams" in arrays
        else None,
        "name": folder.resolve().name,
    }
