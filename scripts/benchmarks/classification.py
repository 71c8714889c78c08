"""NSMC test accuracy: default vectors from the Naver movie reviews, and the default classifier"""

from pathlib import Path

import kw2v
from benchmarks import common


def nsmc_files(data: Path) -> tuple[Path, Path]:
    return data / "nsmc" / "ratings_train.txt", data / "nsmc" / "ratings_test.txt"


def run(data: Path, scratch: Path) -> None:
    seconds, model = common.timed(kw2v.train, data / "naver-movie", workers=common.WORKERS)
    print(f"{len(model):,} words, {model.vector_size} dimensions, trained in {seconds:.0f} s.\n")
    common.header(
        "Test texts", "Accuracy", "95% interval", "Also in train", "Without those", "Seconds"
    )
    seconds, result = common.timed(kw2v.classify, model, *nsmc_files(data), workers=common.WORKERS)
    common.row(
        f"{result.test_texts:,}",
        f"{result.accuracy:.2%}",
        f"{result.accuracy_low:.2%} to {result.accuracy_high:.2%}",
        f"{result.also_in_train:,}",
        f"{result.accuracy_not_in_train:.2%}",
        f"{seconds:.0f}",
    )
