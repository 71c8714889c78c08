"""The whole Korean Wikipedia, from raw text to saved vectors, with default settings"""

from pathlib import Path

import kw2v
from benchmarks import common


def run(data: Path, scratch: Path) -> None:
    source, output = data / "kowiki-whole", scratch / "model"
    if not source.is_dir():
        print(f"Skipped: there is no {source}.")
        return
    seconds, memory = common.cold_command(scratch, "train", source, "-o", output)
    model = kw2v.load(output)
    print(f"{model.record['corpus']['tokens']:,} tokens, {len(model):,} words.\n")
    common.header("In all, s", "Training, s", "Peak memory, MB", *common.SCORE_TITLES)
    times = f"{seconds:.0f}", f"{model.record['seconds']:.0f}"
    common.row(*times, f"{memory:.0f}", *common.scores(model, data))
