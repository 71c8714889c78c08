"""Writing vectors as text: word2vec, GloVe and the Embedding Projector's table."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from kw2v.exchange.source import row_blocks
from kw2v.exchange.text import threaded
from kw2v.model import Model


def _number_lines(vectors: np.ndarray, separator: str) -> Iterator[bytes]:
    """Each row in the fewest digits that give the same float32 back."""
    import pyarrow
    import pyarrow.compute

    def printed(rows: slice) -> list[bytes]:
        block = vectors[rows]
        flat = pyarrow.Array.from_buffers(
            pyarrow.float32(), block.size, [None, pyarrow.py_buffer(block)]
        )
        lists = pyarrow.FixedSizeListArray.from_arrays(flat, block.shape[1])
        digits = lists.cast(pyarrow.list_(pyarrow.string()))
        return pyarrow.compute.binary_join(digits, separator).cast(pyarrow.binary()).to_pylist()

    for lines in threaded(printed, row_blocks(vectors)):
        yield from lines


def header_line(model: Model) -> bytes:
    return b"%d %d\n" % model.vectors.shape


def write_glove(model: Model, stream: IO[bytes]) -> None:
    rows = zip(map(str.encode, model.words), _number_lines(model.vectors, " "), strict=True)
    stream.writelines(b"%b %b\n" % row for row in rows)


def write_word2vec(model: Model, stream: IO[bytes]) -> None:
    stream.write(header_line(model))
    write_glove(model, stream)


def write_projector(model: Model, stream: IO[bytes]) -> None:
    stream.writelines(line + b"\n" for line in _number_lines(model.vectors, "\t"))
