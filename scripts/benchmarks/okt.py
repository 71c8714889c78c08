"""Okt through `kw2v tokenize`, cold and with start-up, against KoNLPy's loop"""

import random
from pathlib import Path

from benchmarks import common

_OKT_SAMPLE_CHARACTERS = 1_000_000


def run(data: Path, scratch: Path) -> None:
    reviews, wikipedia = data / "nsmc" / "ratings_train.txt", data / "kowiki"
    common.header("Work", "Loop, s", "kw2v, s", "Ratio", "kw2v's peak memory, MB")

    def compare(work: str, theirs: float, source: Path) -> None:
        common.compare_command(scratch, work, theirs, "tokenize", source, "--analyzer=okt")

    rows = reviews.read_text(encoding="utf-8").splitlines()[1:]
    texts = [row.split("\t")[1] for row in rows]
    compare("Okt, NSMC train", common.timed(_okt_loop, texts)[0], reviews)

    # Java is warm by now, which favours the loop.
    lines = list(common.wikipedia_lines(data))
    characters = sum(map(len, lines))
    sample = random.Random(1).sample(lines, len(lines) * _OKT_SAMPLE_CHARACTERS // characters)
    scaled = common.timed(_okt_loop, sample)[0] * characters / sum(map(len, sample))
    del lines
    compare("Okt, Wikipedia (loop scaled from a sample)", scaled, wikipedia)


def _okt_loop(texts: list[str]) -> list[list[str]]:
    from konlpy.tag import Okt

    okt = Okt()
    return [okt.morphs(text, stem=True) for text in texts]
