"""Writing a model in a format that other tools read."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from kw2v.console import log
from kw2v.errors import InputError, SettingError
from kw2v.exchange import binary, fasttext, npz, pickles, printing
from kw2v.exchange.companion import write_companion
from kw2v.exchange.keys import are_plain
from kw2v.model import Model
from kw2v.model.model import check_model
from kw2v.outputs import companion_path, holds_data, is_export, not_ours
from kw2v.storage import StrPath, replacing_file

_WRITERS: dict[str, Callable[[Model, IO[bytes]], None]] = {
    "text": printing.write_word2vec,
    "binary": binary.write,
    "glove": printing.write_glove,
    "npz": npz.write,
    "gensim": pickles.write_vectors,
    "gensim-model": pickles.write_model,
    "fasttext": fasttext.write,
    "projector": printing.write_projector,
}
FORMATS = tuple(_WRITERS)
_BY_ENDING = {
    ".bin": "binary",
    ".glove": "glove",
    ".npz": "npz",
    ".kv": "gensim",
    ".model": "gensim-model",
    ".tsv": "projector",
}
_MISLEADING = (".csv", ".xlsx", ".xls", ".json", ".parquet", ".npy", ".pkl", ".pt", ".h5", ".zip")
_ONLY_FOR_VECTORS = (".vec", ".bin", ".glove", ".kv")
_PACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    # gzip would record the draft's name, and its higher levels are slow for little gain here.
    ".gz": lambda file: gzip.GzipFile("", "wb", 1, file, mtime=0),
    ".bz2": partial(bz2.BZ2File, mode="wb"),
    ".xz": partial(lzma.LZMAFile, mode="wb"),
}
_BUFFER_BYTES = 1 << 20


def export(model: Model, path: StrPath, format: str | None = None) -> Path:
    """Write the vectors, and beside them the tokenizer, which `load` picks up.

    Args:
        path: a further ending of .gz, .bz2 or .xz compresses the file.
        format: "text", "binary", "glove", "npz", "gensim", "gensim-model", "fasttext" or
            "projector". By default the ending decides, and an unknown one gives word2vec text.
    """
    target = Path(path).expanduser()
    compression = target.suffix.lower() if target.suffix.lower() in _PACKERS else ""
    ending = (Path(target.stem) if compression else target).suffix.lower()
    if ending in _MISLEADING and not format:
        raise SettingError(
            f"There is no export as {ending}: name the file .vec, or .tsv for a table."
        )
    format = format.lower() if format else _BY_ENDING.get(ending, "text")
    _check(model, format, compression)
    if target.is_dir():
        raise InputError(f"{path} is a folder: give a file name.")
    if holds_data(target) and ending not in _ONLY_FOR_VECTORS and not is_export(target):
        raise not_ours(target, "an export")

    labels = target.with_name(f"{target.stem}.metadata.tsv")
    if format == "projector" and holds_data(labels) and not is_export(target):
        raise not_ours(labels, "an export")
    # No file takes its place until all are written.
    with ExitStack() as drafts:
        tokenizer_draft = drafts.enter_context(replacing_file(companion_path(target)))
        draft = drafts.enter_context(replacing_file(target))
        with _writing(draft, compression) as stream:
            _WRITERS[format](model, stream)
        write_companion(model, draft, tokenizer_draft)
        if format == "projector":
            lines = "".join(f"{word}\n" for word in model.words)
            drafts.enter_context(replacing_file(labels)).write_bytes(lines.encode())
            log.info("The Projector takes %s as its metadata.", labels)
    if model.subwords and format not in ("fasttext", "gensim-model"):
        log.info("This format holds no n-grams: the format fasttext keeps them, for unseen words.")
    return target


def _check(model: Model, format: str, compression: str) -> None:
    check_model(model)
    if format not in FORMATS:
        raise SettingError(f"There is no format {format!r}: choose one of {', '.join(FORMATS)}.")
    if compression and format in ("npz", "projector"):
        raise SettingError(f"Readers of {format} take no {compression}: leave that ending out.")
    if not model.vectors.size:
        raise InputError(f"{model.name} has no vectors to export.")
    if not are_plain(model.words):
        word = next(word for word in model.words if not are_plain([word]))
        raise InputError(f"The key {word!r} is empty or holds white space: rename it to export.")


@contextmanager
def _writing(path: Path, compression: str) -> Iterator[IO[bytes]]:
    with path.open("wb", buffering=_BUFFER_BYTES) as file:
        if not compression:
            yield file
            return
        with io.BufferedWriter(_PACKERS[compression](file), _BUFFER_BYTES) as stream:
            yield stream
