"""Suggest words for a user dictionary, one on each line."""

from argparse import ArgumentParser, Namespace

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_json, printing_to


def add_arguments(parser: ArgumentParser) -> None:
    options.add_sources_argument(parser)
    options.add_topn_option(parser, default=100)
    options.add_json_option(parser)
    options.add_output_option(parser)
    options.add_corpus_options(parser)


def run(arguments: Namespace) -> None:
    keywords = options.corpus_keywords(arguments)
    suggestions = kw2v.suggest_words(arguments.sources, arguments.topn, **keywords)
    with printing_to(arguments.output):
        if arguments.json:
            print_json([{"word": word, "count": count} for word, count in suggestions])
        else:
            print(*(word for word, _ in suggestions), sep="\n")
