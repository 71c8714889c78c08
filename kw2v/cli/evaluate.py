"""Score models on test sets, and write a report."""

from argparse import ArgumentParser, Namespace

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_table
from kw2v.console import log

_SHOWN = ("model", "set", "section", "questions", "accuracy", "coverage")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser, several=True)
    parser.add_argument("--set", dest="sets", action="append", metavar="FILE", help="a test set")
    parser.add_argument("--report", metavar="OUT.html", help="write a report")
    options.add_json_option(parser)


def run(arguments: Namespace) -> None:
    results = [kw2v.evaluate(model, arguments.sets) for model in options.load_models(arguments)]
    rows = [row for result in results for row in result.rows()]
    print_table(
        rows if arguments.json else [{n: r[n] for n in _SHOWN} for r in rows], arguments.json
    )
    if arguments.report:
        log.info("Wrote %s.", kw2v.write_report(results, arguments.report))
