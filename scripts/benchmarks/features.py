"""Every feature, as a command and in Python, on 1,000 and on 50,000 reviews"""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

import kw2v
from benchmarks import common
from kw2v.corpus import read_labelled

SIZES = (1_000, 50_000)
WORDS = "영화,배우,감독,음악,최고,연기"
PLAN = 'source = "reviews.csv"\n[grid]\nwindow = [3, 6]\n'


def _tokenizing(analyzer: str) -> tuple[str, Callable[[Any], object]]:
    line = f"tokenize reviews.csv --analyzer {analyzer}"
    return line, lambda m: list(kw2v.Corpus.build("reviews.csv", analyzer))


def _texts() -> pd.Series:
    return pd.read_csv("reviews.csv")["text"]


# A command, if there is one, and the same job in Python on the loaded model.
JOBS: dict[str, tuple[str, Callable[[Any], object]]] = {
    **{f"Tokenize: {name}": _tokenizing(name) for name in ("mecab", "okt", "kiwi", "soynlp")},
    "Suggest words": ("suggest reviews.csv", lambda m: kw2v.suggest_words("reviews.csv")),
    "Train": ("train reviews.csv -o new", lambda m: kw2v.train("reviews.csv").save("new")),
    "Train subwords": (
        "train reviews.csv -o new --subwords",
        lambda m: kw2v.train("reviews.csv", subwords=True).save("new"),
    ),
    "Train on": (
        "train reviews.csv -o new --start-from m",
        lambda m: kw2v.train("reviews.csv", start_from=m).save("new"),
    ),
    "Neighbours": ("similar m 재밌었다", lambda m: m.most_similar("재밌었다")),
    "Formula": ("calc m 배우+음악-영화", lambda m: m.calc("배우+음악-영화")),
    "Evaluate, with a report": (
        "evaluate m --report r.html",
        lambda m: kw2v.write_report(kw2v.evaluate(m), "r.html"),
    ),
    "Evaluate on the public sets": (
        "evaluate m --set eval",
        lambda m: kw2v.evaluate(m, "eval").rows(),
    ),
    "Export text": ("export m m.vec", lambda m: kw2v.export(m, "m.vec")),
    "Open text": ("info m.vec", lambda m: kw2v.load("m.vec")),
    "Encode": ("", lambda m: m.encoder(64)(_texts())),
    "Sentence vectors": ("", lambda m: m.sentence_vectors(_texts())),
    "Classify: linear": (
        "classify m --train reviews.csv --network linear",
        lambda m: kw2v.classify(m, "reviews.csv", network="linear"),
    ),
    "Classify: an LSTM epoch": (
        "classify m --train reviews.csv --epochs 1",
        lambda m: kw2v.classify(m, "reviews.csv", epochs=1),
    ),
    "Examples": ("examples m 배우", lambda m: kw2v.examples(m, "배우")),
    "Grow keywords": (f"keywords grow m {WORDS}", lambda m: kw2v.grow_lexicon(m, WORDS)),
    "Cluster keywords": (f"keywords cluster m {WORDS}", lambda m: kw2v.cluster_words(m, WORDS)),
    "Keyword graph": (
        f"keywords graph m {WORDS} g.gexf",
        lambda m: kw2v.export_graph(m, WORDS, "g.gexf"),
    ),
    "Plot neighbours": ("", lambda m: kw2v.plot_neighbours(m, "배우").savefig("p.png")),
    "Stability, 3 runs": (
        "stability reviews.csv --words 배우 --runs 3",
        lambda m: kw2v.stability("reviews.csv", "배우", runs=3),
    ),
    "Compare": (
        "compare reviews.csv --split label=0 label=1",
        lambda m: kw2v.compare("reviews.csv", split=("label=0", "label=1")),
    ),
    "Sweep, 2 cells": ("sweep plan.toml -o swept", lambda m: kw2v.sweep("plan.toml", "swept")),
}


def run(data: Path, scratch: Path) -> None:
    print(
        "Seconds. A command is a new process. Python's times leave out imports and loading the "
        "model, and Okt's start. Whatever tokenizes a corpus starts from an empty cache.\n"
    )
    common.compile_kernels(
        *({"vector_size": size, "subwords": on} for size in (100, 200) for on in (False, True))
    )
    folders = [_prepared(data, scratch / str(size), size) for size in SIZES]
    common.header("Job", *(f"{way}, {size:,}" for size in SIZES for way in ("Command", "Python")))
    for job, (line, call) in JOBS.items():
        _python_seconds(folders[0], line, call)
        timers = (_command_seconds, _python_seconds)
        common.row(job, *(timer(folder, line, call) for folder in folders for timer in timers))


def _prepared(data: Path, folder: Path, size: int) -> Path:
    folder.mkdir()
    rows = islice(read_labelled(data / "naver-movie", "rating"), 0, 10 * size, 10)
    labelled = [(text, int(int(rating) >= 8)) for text, rating in rows]
    pd.DataFrame(labelled, columns=["text", "label"]).to_csv(folder / "reviews.csv", index=False)
    (folder / "plan.toml").write_text(PLAN, encoding="utf-8")
    (folder / "eval").symlink_to(data / "eval")
    os.environ["KW2V_CACHE"] = str(folder / "cache")
    kw2v.train(folder / "reviews.csv").save(folder / "m")
    return folder


def _timed_in(folder: Path, line: str, work: Callable[[], object]) -> str:
    with contextlib.chdir(folder), tempfile.TemporaryDirectory(dir=folder) as empty:
        # Examples come from the cache of the model's training.
        os.environ["KW2V_CACHE"] = str(folder / "cache") if line.startswith("examples") else empty
        seconds = common.timed(work)[0]
        # A sweep would keep its finished models.
        shutil.rmtree("swept", ignore_errors=True)
    return f"{seconds:.2f}" if seconds < 10 else f"{seconds:.0f}"


def _command_seconds(folder: Path, line: str, call: Callable[[Any], object]) -> str:
    command = [sys.executable, "-m", "kw2v", *shlex.split(line)]
    run = partial(subprocess.run, command, check=True, capture_output=True)
    return _timed_in(folder, line, run) if line else ""


def _python_seconds(folder: Path, line: str, call: Callable[[Any], object]) -> str:
    model = kw2v.load(folder / "m")
    return _timed_in(folder, line, lambda: call(model))
