"""Train several times, and show which neighbours of a word hold up."""

from argparse import ArgumentParser, Namespace

import kw2v
from kw2v.cli import options
from kw2v.cli.output import frame_rows, show_table


def add_arguments(parser: ArgumentParser) -> None:
    options.add_sources_argument(parser)
    parser.add_argument("--words", required=True, **options.WORD_LIST)
    parser.add_argument("--runs", type=int, default=10, metavar="N", help="default: 10")
    parser.add_argument("--bootstrap", action="store_true", help="also resample the passages")
    options.add_topn_option(parser)
    options.add_table_options(parser)
    options.add_corpus_options(parser)
    options.add_training_options(parser)


def run(arguments: Namespace) -> None:
    table = kw2v.stability(
        arguments.sources,
        options.word_list(arguments.words),
        runs=arguments.runs,
        bootstrap=arguments.bootstrap,
        topn=arguments.topn,
        **options.training_keywords(arguments),
    )
    show_table(frame_rows(table), arguments)
