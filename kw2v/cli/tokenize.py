"""Print tokens, with a line for each text that is not empty."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import islice

import kw2v
from kw2v.cli import options
from kw2v.cli.output import printing_to


def add_arguments(parser: ArgumentParser) -> None:
    options.add_sources_argument(parser)
    options.add_output_option(parser)
    options.add_corpus_options(parser)


def run(arguments: Namespace) -> None:
    corpus = kw2v.Corpus.build(arguments.sources, **options.corpus_keywords(arguments))
    lines = map(" ".join, corpus)
    with printing_to(arguments.output):
        while block := list(islice(lines, 1000)):
            sys.stdout.write("\n".join(block) + "\n")
