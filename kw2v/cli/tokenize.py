"""Print tokens, with a line for each text that is not empty."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path

import kw2v
from kw2v.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="files, folders or globs")
    options.add_corpus_options(parser)


def run(arguments: Namespace) -> None:
    sources = list(map(Path, arguments.sources))
    lines = map(" ".join, kw2v.Corpus.build(sources, **options.corpus_keywords(arguments)))
    while block := list(islice(lines, 1000)):
        sys.stdout.write("\n".join(block) + "\n")
