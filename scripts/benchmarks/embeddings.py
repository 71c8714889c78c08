"""NSMC test accuracy of a small network: whitespace or morphemes, random or pre-trained rows"""

from pathlib import Path
from typing import Any

import kw2v
from benchmarks import common
from benchmarks.classification import nsmc_files
from kw2v.downstream import read_examples

SMALL: dict[str, Any] = {
    "hidden_size": 32,
    "epochs": 2,
    "adversarial": 0,
    "workers": common.WORKERS,
}
COLUMNS: dict[str, dict[str, Any]] = {
    "Random": {**SMALL, "embeddings": "random"},
    "Pre-trained": {**SMALL, "embeddings": "tuned"},
    "Linear probe": {"network": "linear"},
}


def run(data: Path, scratch: Path) -> None:
    train, test = map(read_examples, nsmc_files(data))
    print(f"The network is the default one with {SMALL}.\n")
    common.header("Tokens", "Unknown tokens", *COLUMNS)
    for title, analyzer in {"Whitespace": "whitespace", "Morphemes": "mecab"}.items():
        model = kw2v.train(data / "naver-movie", tokenizer=analyzer, workers=common.WORKERS)
        cells = [f"{kw2v.classify(model, train, test, **c).accuracy:.2%}" for c in COLUMNS.values()]
        common.row(title, f"{model.encoder().unknown_rate(test.texts):.1%}", *cells)
