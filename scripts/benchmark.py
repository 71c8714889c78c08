"""Measure kw2v beside its peers, and print Markdown tables.

    python scripts/benchmark.py --data FOLDER [PART...]

corpora/README.md says what FOLDER holds. Run nothing else on the machine meanwhile.
"""

import argparse
import logging
import os
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = (
    "training",
    "parity",
    "wikipedia",
    "whole_wikipedia",
    "okt",
    "subwords",
    "morphemes",
    "analyzers",
    "wikitext",
    "analogies",
    "vector_files",
    "queries",
    "features",
    "classification",
    "embeddings",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, default=os.environ.get("KW2V_DATA"))
    arguments = parser.parse_args()
    if arguments.data is None or not arguments.data.is_dir():
        parser.error("give the data folder with --data or KW2V_DATA")
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}: choose from {', '.join(PARTS)}")

    logging.getLogger("kw2v").setLevel(logging.WARNING)
    for name in arguments.parts or PARTS:
        part = import_module(f"benchmarks.{name}")
        print(f"\n## {part.__doc__}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            part.run(arguments.data.resolve(), Path(scratch))


if __name__ == "__main__":
    main()
