"""Download public corpora and test sets, and print their paths. With no name, list them."""

from argparse import ArgumentParser, Namespace

from kw2v.cli import options
from kw2v.cli.output import print_json, print_table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as nsmc or kowiki")
    parser.add_argument("-o", "--output", metavar="FOLDER", help="where to (default: the cache)")
    options.add_json_option(parser)


def run(arguments: Namespace) -> None:
    from kw2v.downloads import CORPORA, TEST_SETS, download

    if not arguments.names:
        rows = [
            {"name": name, "what": dataset.description, "licence": dataset.licence}
            for name, dataset in (CORPORA | TEST_SETS).items()
        ]
        print_table(rows, arguments.json)
        return
    paths = [str(path) for name in arguments.names for path in download(name, arguments.output)]
    if arguments.json:
        print_json(paths)
    else:
        print(*paths, sep="\n")
