"""Train and compare a grid of analyzers and settings from a TOML file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_json, print_table
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("plan", metavar="PLAN.toml", help="see docs/research.md")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="for models and report"
    )
    options.add_scheduler_option(parser)
    options.add_json_option(parser)


def run(arguments: Namespace) -> None:
    from kw2v.evaluation import Comparison

    results = kw2v.sweep(arguments.plan, arguments.output, executor=arguments.executor)
    log.info("Wrote %s.", kw2v.write_report(results, arguments.output / "report.html"))
    if arguments.json:
        print_json(Comparison(results).rows())
        return
    for caption, rows in Comparison(results).tables().items():
        print(f"\n{caption}")
        print_table([row for row in rows if row.get("section", "total") == "total"])
