"""How long a question takes: the command, the explorer and example sentences"""

import json
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit

import numpy as np

import kw2v
from benchmarks import common
from kw2v.corpus import read_labelled

ROWS, DIMENSIONS = 300_000, 300
KW2V = [sys.executable, "-m", "kw2v"]
KNOWN = ["한국", "일본", "서울", "도쿄", "사과", "먹다", "커피", "국회"]


def run(data: Path, scratch: Path) -> None:
    print("A command's time is that of a new process, with its files in the system's cache.\n")
    common.header("Job", "Runs", "First, ms", "Median, ms", "Slowest, ms", "Limit, ms")
    random_model().save(scratch / "random")
    time_commands(scratch / "random")
    time_explorer(scratch / "random")
    kw2v.train(data / "kowiki", epochs=1, workers=common.WORKERS).save(scratch / "kowiki")
    time_examples(scratch / "kowiki")
    time_encoding(kw2v.load(scratch / "kowiki"), data / "nsmc" / "ratings_test.txt")


def time_encoding(model: kw2v.Model, reviews: Path) -> None:
    texts = [text for text, _ in read_labelled(reviews)][:20_000]
    encoder = model.encoder(max_length=64)
    tokenizing, encoding = (
        min(common.timed(work, texts)[0] for _ in range(3))
        for work in (model.tokenizer.tokenize_many, encoder)
    )
    print(f"\nEncoding reviews takes {encoding / tokenizing:.2f}x as long as tokenizing.")


def random_model() -> kw2v.Model:
    """Random vectors under random words of two to four syllables, and a few real ones."""
    random = np.random.default_rng(1)
    syllables = (0xAC00 + 7 * random.integers(0, 1500, (2 * ROWS, 4))).tolist()
    made = ("".join(map(chr, row[: 2 + place % 3])) for place, row in enumerate(syllables))
    words = list(dict.fromkeys([*KNOWN, *made]))[:ROWS]
    vectors = random.standard_normal((ROWS, DIMENSIONS), np.float32)
    return kw2v.Model(words, vectors, kw2v.Tokenizer(), np.arange(ROWS, 0, -1))


def time_commands(folder: Path) -> None:
    report("`kw2v --help`", [command("--help") for _ in range(3)], 300)
    seconds = [command("similar", folder, word) for word in ("한국", "먹었다", "커피를")]
    report(f"`kw2v similar`, {ROWS:,} x {DIMENSIONS}", seconds, 1500)


def time_explorer(folder: Path) -> None:
    started = [*KW2V, "explore", str(folder), "--no-browser", "-q"]
    with subprocess.Popen(started, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().strip()).netloc

            def ask(query: str, **values: object) -> dict:
                connection = HTTPConnection(address)
                connection.request(
                    "GET", f"/models/0/neighbours?{urlencode({'q': query, **values})}"
                )
                with connection.getresponse() as response:
                    return json.load(response)

            jobs: list[tuple[str, list[str], dict, int | None]] = [
                ("a word, 20 neighbours and their PCA map", ["먹었다", *KNOWN], {}, 100),
                ("한국 + 도쿄 - 서울", ["한국 + 도쿄 - 서울"] * 5, {}, 100),
                ("200 neighbours", KNOWN[:5], {"topn": 200}, 100),
                ("a t-SNE map", KNOWN[:3], {"map": "tsne"}, None),
            ]
            for job, queries, values, limit in jobs:
                runs = [common.timed(ask, query, **values) for query in queries]
                assert all(len(reply["neighbours"]) == values.get("topn", 20) for _, reply in runs)
                report(f"Explorer over HTTP: {job}", [seconds for seconds, _ in runs], limit)
            runs = [common.timed(ask, query) for query in ("대한밍국", "컴퓨타", "도서간")]
            assert all(reply["headline"] == "unknown_word" for _, reply in runs)
            report("Explorer over HTTP: an unknown word", [seconds for seconds, _ in runs], 100)
        finally:
            server.terminate()


def time_examples(folder: Path) -> None:
    model = kw2v.load(folder)
    asked = [["먹었다"], ["한국", "일본"], ["는"]]
    runs = [common.timed(kw2v.examples, model, words) for words in asked]
    assert all(len(found) == 10 for _, found in runs)
    report("`kw2v.examples`, Wikipedia", [seconds for seconds, _ in runs], 1000)
    report("`kw2v examples`, Wikipedia", [command("examples", folder, *w) for w in asked], 1000)


def command(*arguments: object) -> float:
    line = [*KW2V, *map(str, arguments)]
    return common.timed(subprocess.run, line, check=True, capture_output=True)[0]


def report(job: str, seconds: list[float], limit: int | None) -> None:
    figures = (f"{1000 * each:,.0f}" for each in (seconds[0], median(seconds), max(seconds)))
    common.row(job, len(seconds), *figures, f"{limit:,}" if limit else "none")
