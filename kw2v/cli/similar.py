"""List the words nearest to a word."""

from argparse import ArgumentParser, Namespace

from kw2v.cli import options
from kw2v.cli.output import print_neighbours
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser)
    parser.add_argument("word", metavar="WORD", help="in any form, such as 지루했다")
    options.add_topn_option(parser)
    options.add_json_option(parser)


def run(arguments: Namespace) -> None:
    model = options.load_model(arguments)
    log.info("%s.", model.lookup(arguments.word))
    print_neighbours(model.most_similar(arguments.word, topn=arguments.topn), arguments.json)
