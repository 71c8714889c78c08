"""NumPy's .npz, with the arrays `words`, `vectors` and, where known, `counts`."""

from typing import IO, Any

import numpy as np

from kw2v.decoding import ARCHIVE_ERRORS
from kw2v.errors import InputError
from kw2v.exchange.source import Contents, Source
from kw2v.model import Model

ZIP_MAGIC = b"PK\x03\x04"
# A damaged header can promise an array of any size.
_ERRORS = (*ARCHIVE_ERRORS, MemoryError)


def read(source: Source) -> Contents:
    try:
        with source.path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            names = [name for name in ("words", "vectors", "counts") if name in archive]
            arrays = {name: archive[name][: source.limit] for name in names}
    except _ERRORS as error:
        raise source.damaged(f"is not a whole .npz of plain arrays ({error})") from None
    words, vectors = arrays.get("words"), arrays.get("vectors")
    if words is None or vectors is None:
        raise InputError(
            f"{source.path} is an archive, workbook or classifier, without the arrays words and "
            "vectors: give a model folder or a vector file; if it holds one, unpack it."
        )
    counts = arrays.get("counts")
    if (
        (words.ndim, words.dtype.kind) not in ((1, "U"), (1, "S"))
        or vectors.dtype.kind not in "fiu"
        or (counts is not None and (counts.shape != words.shape or counts.dtype.kind not in "iu"))
    ):
        raise source.damaged("does not hold words as text, with vectors and counts as numbers")
    keys = words.tolist()
    if words.dtype.kind == "U":
        keys = [word.encode(errors="surrogatepass") for word in keys]
    return Contents(keys, vectors, counts)


def write(model: Model, stream: IO[bytes]) -> None:
    counts: dict[str, Any] = {} if model.counts is None else {"counts": model.counts}
    np.savez(stream, words=np.array(model.words), vectors=model.vectors, **counts)
