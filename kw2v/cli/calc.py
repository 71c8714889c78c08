"""Add and subtract words: "한국 + 도쿄 - 서울"."""

from argparse import ArgumentParser, Namespace
from itertools import chain

from kw2v.cli import options
from kw2v.cli.output import neighbour_rows, show_table
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser)
    parser.add_argument("formula", nargs="+", metavar="FORMULA", help="words joined by + and -")
    options.add_topn_option(parser)
    options.add_table_options(parser)


def run(arguments: Namespace) -> None:
    model = options.load_model(arguments)
    formula = " ".join(arguments.formula)
    for found in map(model.lookup, chain(*model.formula_terms(formula))):
        if found.route != "key":
            log.info("%s.", found)
    show_table(neighbour_rows(model.calc(formula, arguments.topn)), arguments)
