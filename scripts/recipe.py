"""What the training scripts share."""

import io
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import kw2v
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
    with options.cluster(arguments):
        model = kw2v.train(
            list(map(Path, arguments.sources)), **options.training_keywords(arguments)
        )
    model.save(arguments.output)
    print("Model:", arguments.output)
    result = kw2v.evaluate(model, arguments.sets)
    print("Report:", kw2v.write_report(result, beside_model(arguments, ".html")))
    return model


def beside_model(arguments: Namespace, suffix: str) -> Path:
    folder = Path(arguments.output).expanduser().resolve()
    return folder.with_name(folder.name + suffix)


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A neighbour may be an emoji, which a pipe on Windows cannot take otherwise.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        yield
    except (kw2v.Kw2vError, OSError) as error:
        sys.exit(f"Error: {error}")
