"""List the words nearest to a word."""

from argparse import ArgumentParser, Namespace

from kw2v.cli import options
from kw2v.cli.output import neighbour_rows, show_table
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser)
    parser.add_argument("word", metavar="WORD", help="in any form, such as 지루했다")
    options.add_topn_option(parser)
    options.add_table_options(parser)


def run(arguments: Namespace) -> None:
    model = options.load_model(arguments)
    log.info("%s.", model.lookup(arguments.word))
    show_table(neighbour_rows(model.most_similar(arguments.word, topn=arguments.topn)), arguments)
