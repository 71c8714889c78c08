"""Write the vectors in a format that other tools read."""

from argparse import ArgumentParser, Namespace

import kw2v
from kw2v.cli import options
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser)
    parser.add_argument("output", metavar="OUT", help="the file to write; .gz compresses it")
    parser.add_argument(
        "--format",
        help="text, binary (.bin), glove (.glove), npz (.npz), gensim (.kv), gensim-model "
        "(.model), projector (.tsv) or fasttext (default: by the ending of OUT, or text)",
    )


def run(arguments: Namespace) -> None:
    written = kw2v.export(options.load_model(arguments), arguments.output, arguments.format)
    log.info("Wrote %s.", written)
