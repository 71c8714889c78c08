"""`kw2v tokenize` from a cold cache, start-up included, against a loop over the analyzer"""

import random
from pathlib import Path

from benchmarks import common

_OKT_SAMPLE_CHARACTERS = 1_000_000


def run(data: Path, scratch: Path) -> None:
    reviews, wikipedia = data / "nsmc" / "ratings_train.txt", data / "kowiki"
    common.header("Work", "Loop, s", "kw2v, s", "Ratio", "kw2v's peak memory, MB")

    def compare(work: str, theirs: float | None, source: Path, analyzer: str) -> None:
        ours, memory = common.cold_command(scratch, "tokenize", source, "--analyzer", analyzer)
        loop, ratio = (f"{theirs:.0f}", f"{theirs / ours:.1f}x") if theirs else ("", "")
        common.row(work, loop, f"{ours:.1f}", ratio, f"{memory:.0f}")

    compare("Mecab, a tenth of Wikipedia", None, common.wikipedia_files(data)[0], "mecab")
    mecab_seconds, _ = common.timed(sum, map(len, common.mecab_loop(data)))
    compare("Mecab, Wikipedia", mecab_seconds, wikipedia, "mecab")

    rows = reviews.read_text(encoding="utf-8").splitlines()[1:]
    texts = [row.split("\t")[1] for row in rows]
    compare("Okt, NSMC train", common.timed(_okt_loop, texts)[0], reviews, "okt")

    # Java is warm by now, which favours the loop.
    lines = list(common.wikipedia_lines(data))
    characters = sum(map(len, lines))
    sample = random.Random(1).sample(lines, len(lines) * _OKT_SAMPLE_CHARACTERS // characters)
    scaled = common.timed(_okt_loop, sample)[0] * characters / sum(map(len, sample))
    del lines
    compare("Okt, Wikipedia (loop scaled from a sample)", scaled, wikipedia, "okt")


def _okt_loop(texts: list[str]) -> list[list[str]]:
    from konlpy.tag import Okt

    okt = Okt()
    return [okt.morphs(text, stem=True) for text in texts]
