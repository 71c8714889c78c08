"""Show corpus passages that hold a word, or several words."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_json
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser)
    parser.add_argument("words", nargs="+", metavar="WORD", help="in any form")
    parser.add_argument(
        "--corpus",
        nargs="+",
        type=Path,
        metavar="SOURCE",
        help="default: what the model learned from",
    )
    options.add_topn_option(parser)
    options.add_json_option(parser)
    options.add_group(parser, "reading --corpus", options.READING)


def run(arguments: Namespace) -> None:
    model, reading = options.load_model(arguments), options.given(arguments, options.READING)
    found = kw2v.examples(model, arguments.words, arguments.topn, arguments.corpus, **reading)
    log.info("%s passages hold %s.", f"{found.total:,}", " and ".join(found.keys))
    if arguments.json:
        print_json(asdict(found))
    else:
        for passage in found:
            print(passage)
