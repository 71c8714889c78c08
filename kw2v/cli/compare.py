"""Find the words that two corpora use differently."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import kw2v
from kw2v.cli import options
from kw2v.cli.output import frame_rows, show_table
from kw2v.console import log

_SHOWN = ["word", "shift", "chance_shift", "count_a", "count_b", "neighbours_a", "neighbours_b"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="a file, folder or glob")
    parser.add_argument("b", type=Path, metavar="B", nargs="?", help="another, unless you split A")
    parser.add_argument(
        "--split", nargs=2, metavar="CONDITION", help='such as "date=04..09" "date=13..15"'
    )
    parser.add_argument("--controls", type=int, default=5, metavar="N", help="shuffled splits")
    options.add_topn_option(parser, default=30)
    options.add_table_options(parser)
    options.add_corpus_options(parser)
    options.add_training_options(parser)


def run(arguments: Namespace) -> None:
    table = kw2v.compare(
        arguments.a,
        arguments.b,
        split=arguments.split,
        controls=arguments.controls,
        **options.training_keywords(arguments),
    )
    moved = table[table["significant"]]
    log.info(f"{len(moved):,} of {len(table):,} shared words moved more than chance explains.")
    shown = table if arguments.json or arguments.csv else moved[_SHOWN].head(arguments.topn)
    show_table(frame_rows(shown), arguments)
