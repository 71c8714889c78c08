"""Choosing the format of a vector file."""

from pathlib import Path

from kw2v.errors import SettingError
from kw2v.model import Model
from kw2v.storage import StrPath, replacing_file

FORMATS = ("text", "binary")


def export(model: Model, path: StrPath, format: str | None = None) -> Path:
    """Write word2vec text, or binary where the name ends in .bin."""
    format = format or ("binary" if Path(path).suffix.lower() == ".bin" else "text")
    if format not in FORMATS:
        raise SettingError(f"There is no format {format!r}: choose one of {', '.join(FORMATS)}.")
    with replacing_file(path) as draft:
        model.wv.save_word2vec_format(str(draft), binary=format == "binary")
    return Path(path)


def load(path: StrPath) -> Model:
    """Open a model folder."""
    return Model.load(path)
