"""Saving and loading 1,000,000 x 300 vectors with kw2v and with gensim"""

from pathlib import Path

import numpy as np

import kw2v
from benchmarks import common

ROWS, DIMENSIONS = 1_000_000, 300


def run(data: Path, scratch: Path) -> None:
    from gensim.models import KeyedVectors

    random = np.random.default_rng(1)
    vectors = random.standard_normal((ROWS, DIMENSIONS), np.float32)
    vectors *= 0.2
    words = [chr(0xAC00 + row % 1000) + chr(0xAC00 + row // 1000) + "다" for row in range(ROWS)]
    print("Random vectors. kw2v's times include its tokenizer file and checksum.\n")
    model = kw2v.Model(words, vectors, kw2v.Tokenizer())
    common.header("Format", "Job", "gensim, s", "kw2v, s", "Times as fast")
    for name in ("binary", "text"):
        ours, theirs, binary = scratch / "ours", scratch / "theirs", name == "binary"
        seconds = {
            "save": (
                common.timed(model.wv.save_word2vec_format, str(theirs), binary=binary)[0],
                common.timed(kw2v.export, model, ours, name)[0],
            )
        }
        theirs.unlink()
        # Both read the same file.
        slow, keyed = common.timed(KeyedVectors.load_word2vec_format, str(ours), binary=binary)
        fast, loaded = common.timed(kw2v.load, ours)
        seconds["load"] = slow, fast
        assert loaded.words == keyed.index_to_key == model.words
        assert np.array_equal(loaded.vectors, model.vectors)
        assert np.array_equal(keyed.vectors, model.vectors)
        del keyed, loaded
        ours.unlink()
        for job, (slow, fast) in seconds.items():
            common.row(name, job, f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.1f}")
