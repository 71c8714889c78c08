"""What the training scripts share."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path

import kw2v
from kw2v import cli
from kw2v.cli import options
from kw2v.model.folder import check_target


def parser(description: str, source: str, output: str) -> ArgumentParser:
    """The options of `kw2v train`, with a default source and output."""
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="*", default=[source], metavar="SOURCE")
    parser.add_argument("-o", "--output", default=output, help=f"model folder (default: {output})")
    parser.add_argument("--set", dest="sets", action="append", help="a test set for the report")
    options.add_corpus_options(parser)
    options.add_training_options(parser)
    return parser


def train_and_report(arguments: Namespace) -> "kw2v.Model":
    check_target(arguments.output)
    model = kw2v.train(list(map(Path, arguments.sources)), **options.training_keywords(arguments))
    model.save(arguments.output)
    print("Model:", arguments.output)
    result = kw2v.evaluate(model, arguments.sets)
    print("Report:", kw2v.write_report(result, beside_model(arguments, ".html")))
    return model


def beside_model(arguments: Namespace, suffix: str) -> Path:
    folder = Path(arguments.output).expanduser().resolve()
    return folder.with_name(folder.name + suffix)


def run(work: Callable[[Namespace], object], parser: ArgumentParser) -> None:
    cli.use_utf8()
    if code := cli.run_command(work, parser.parse_args()):
        sys.exit(code)
