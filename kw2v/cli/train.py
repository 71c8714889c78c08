"""Train word vectors on raw text."""

from argparse import ArgumentParser, Namespace

import kw2v
from kw2v.cli import options
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_sources_argument(parser)
    parser.add_argument("-o", "--output", required=True, metavar="MODEL", help="folder to write")
    parser.add_argument("--start-from", metavar="MODEL", help="go on training this model")
    options.add_corpus_options(parser)
    options.add_training_options(parser)


def run(arguments: Namespace) -> None:
    from kw2v.model.folder import check_target

    check_target(arguments.output)
    model = kw2v.train(
        arguments.sources,
        start_from=arguments.start_from,
        **options.training_keywords(arguments),
    )
    model.save(arguments.output)
    log.info("Saved the model in %s.", arguments.output)
