"""What the benchmarks share."""

import bz2
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

import kw2v

Value = TypeVar("Value")

WORKERS = 2
GENSIM_DEFAULTS: dict[str, Any] = {
    "vector_size": 100,
    "window": 5,
    "min_count": 5,
    "negative": 5,
    "sample": 1e-3,
    "alpha": 0.025,
    "epochs": 5,
    "workers": WORKERS,
}
SCORE_TITLES = (
    "Park semantic, %",
    "kor2vec semantic, %",
    "kor2vec WS353",
    "Park WS353",
    "Built-in, %",
)
ALGORITHMS = {"Skip-gram": 1, "CBOW": 0}


def timed(work: Callable[..., Value], *arguments: Any, **options: Any) -> tuple[float, Value]:
    started = time.perf_counter()
    value = work(*arguments, **options)
    return time.perf_counter() - started, value


def header(*titles: str) -> None:
    row(*titles)
    print("|" + "---|" * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def wikipedia_files(data: Path, every: int = 1) -> list[Path]:
    return sorted((data / "kowiki").iterdir())[::every]


def wikipedia_lines(data: Path, every: int = 1) -> Iterator[str]:
    for path in wikipedia_files(data, every):
        with bz2.open(path, "rt", encoding="utf-8") as file:
            yield from (line for line in file if line.strip() and not line.startswith("<"))


def compile_kernels(*all_settings: dict[str, Any]) -> None:
    """A kernel is compiled once for each machine, so that is left out of the times."""
    for settings in all_settings:
        kw2v.train([["가", "나", "다"] * 100], **{**settings, "sample": 0})


def compare_command(scratch: Path, work: str, theirs: float | None, *arguments: object) -> None:
    ours, memory = cold_command(scratch, *arguments)
    peer, ratio = (f"{theirs:.0f}", f"{theirs / ours:.1f}x") if theirs else ("", "")
    row(work, peer, f"{ours:.1f}", ratio, f"{memory:.0f}")


def cold_command(scratch: Path, *arguments: object) -> tuple[float, float]:
    """Run kw2v with an empty cache: its seconds, and the peak MB of all its processes together."""
    command = [sys.executable, "-m", "kw2v", *map(str, arguments), "-q", f"--workers={WORKERS}"]
    peak, started = 0, time.perf_counter()
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        environment = {**os.environ, "KW2V_CACHE": cache}
        process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.5)
        seconds = time.perf_counter() - started
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return seconds, peak / 1e6


def token_file(sentences: Iterable[list[str]], scratch: Path) -> str:
    """The same tokens as gensim's corpus_file mode reads them."""
    path = scratch / "tokens.txt"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(tokens) + "\n" for tokens in sentences if tokens)
    return str(path)


def train_gensim(tokens: str, **settings: Any) -> Any:
    from gensim.models import Word2Vec

    return Word2Vec(corpus_file=tokens, **{**GENSIM_DEFAULTS, **settings}).wv


def train_like_gensim(corpus: kw2v.Corpus, **settings: Any) -> kw2v.Model:
    return kw2v.train(
        corpus, engine="fast", vectors="input", weight_decay=0, **{**GENSIM_DEFAULTS, **settings}
    )


def as_model(vectors: Any, tokenizer: kw2v.Tokenizer) -> kw2v.Model:
    return kw2v.Model(vectors.index_to_key, vectors.vectors, tokenizer)


def park_semantic(model: kw2v.Model, data: Path) -> float:
    """Top-1 accuracy in percent on Park's 5,000 semantic questions, unknown words wrong."""
    rows = kw2v.evaluate(model, data / "eval" / "word_analogy_korean.txt", composed=False).rows()
    semantic = [each for each in rows if each["section"].startswith("sem")]
    return 100 * sum(r["correct"] for r in semantic) / sum(r["questions"] for r in semantic)


def ws353(model: kw2v.Model, data: Path) -> list[float]:
    """Spearman over known pairs on kor2vec's set and on Park's, as gensim measures it."""
    files = (data / "eval" / name for name in ("kor_ws353.csv", "WS353_korean.csv"))
    return [
        float(model.wv.evaluate_word_pairs(str(file), ",", "utf-8-sig", len(model))[1][0])
        for file in files
    ]


def scores(model: kw2v.Model, data: Path) -> list[str]:
    """The cells under SCORE_TITLES."""
    sets: list[Any] = [data / "eval" / "kor_analogy_semantic.txt", "builtin"]
    rows = kw2v.evaluate(model, sets, composed=False).rows()
    kor2vec, builtin = (f"{100 * r['accuracy']:.1f}" for r in rows if r["section"] == "total")
    correlations = (f"{value:.3f}" for value in ws353(model, data))
    return [f"{park_semantic(model, data):.1f}", kor2vec, *correlations, builtin]
