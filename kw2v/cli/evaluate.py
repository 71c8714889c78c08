"""Score models on analogies and word similarity, and write a report."""

from argparse import ArgumentParser, Namespace
from collections import Counter

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_json, print_table
from kw2v.console import log

_SHORT_TITLES = {
    "accuracy_low": "95% from",
    "accuracy_high": "to",
    "spearman_low": "95% from",
    "spearman_high": "to",
    "answerable_accuracy": "on answerable",
    "cosmul_accuracy": "3CosMul",
    "control_accuracy": "random control",
}


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser, several=True)
    parser.add_argument(
        "--set",
        dest="sets",
        action="append",
        metavar="NAME_OR_FILE",
        help="a test file, a folder of them, or a public set to download (default: builtin)",
    )
    parser.add_argument(
        "--report",
        dest="reports",
        action="append",
        default=[],
        metavar="OUT.html",
        help="write a report: .html, .md, .csv or .json",
    )
    parser.add_argument("--language", choices=("en", "ko"), default="en", help="of the report")
    parser.add_argument(
        "--top-k", type=int, default=10, metavar="K", help="shown beside top-1 (default: 10)"
    )
    parser.add_argument(
        "--no-composed",
        dest="composed",
        action="store_false",
        help="leave out the second protocol, for inflected words",
    )
    parser.add_argument(
        "--probe",
        nargs=2,
        metavar=("TRAIN", "TEST"),
        help="add the accuracy of a linear classifier on two tables of texts and labels",
    )
    parser.add_argument("--text-column", metavar="COLUMN", help="of the --probe tables")
    parser.add_argument("--label-column", metavar="COLUMN", help="of the --probe tables")
    options.add_json_option(parser)


def _probe_tables(arguments: Namespace) -> list:
    columns = {"text_column": arguments.text_column, "label_column": arguments.label_column}
    if not arguments.probe:
        if any(columns.values()):
            raise kw2v.Kw2vError("--text-column and --label-column need --probe TRAIN TEST.")
        return []
    from kw2v.downstream import read_examples

    return [read_examples(path, **columns) for path in arguments.probe]


def run(arguments: Namespace) -> None:
    from kw2v.evaluation import Comparison, read_sets
    from kw2v.report import check_report

    for path in arguments.reports:
        check_report(path)
    sets = read_sets(arguments.sets)
    labelled = _probe_tables(arguments)
    models = options.load_models(arguments)
    names = Counter(model.name for model in models)
    for model, path in zip(models, arguments.models, strict=True):
        if names[model.name] > 1:
            model.name = path
    settings = {"top_k": arguments.top_k, "composed": arguments.composed}
    results = [kw2v.evaluate(model, sets, **settings) for model in models]
    if labelled:
        pairs = zip(results, models, strict=True)
        results = [kw2v.with_linear_probe(result, model, *labelled) for result, model in pairs]
    comparison = Comparison(results)
    for path in arguments.reports:
        log.info("Wrote %s.", kw2v.write_report(comparison, path, language=arguments.language))
    if arguments.json:
        print_json(comparison.rows())
        return
    titles = _SHORT_TITLES | {"top_k_accuracy": f"top-{arguments.top_k}"}
    for number, (caption, rows) in enumerate(comparison.tables().items()):
        print(f"\n{caption}" if number else caption)
        print_table([{titles.get(name, name): cell for name, cell in r.items()} for r in rows])
