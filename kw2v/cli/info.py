"""Describe a model, or this installation and its cache."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_json


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser, optional=True)
    options.add_json_option(parser)


def run(arguments: Namespace) -> None:
    descriptions = [model.describe() for model in options.load_models(arguments)]
    for description in descriptions or [kw2v.describe_installation()]:
        if arguments.json:
            print_json(description)
        else:
            print(*_outline(description), sep="\n")


def _outline(description: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in description.items():
        if isinstance(value, dict):
            yield f"{indent}{name}:"
            yield from _outline(value, indent + "  ")
        else:
            shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            yield f"{indent}{name}: {shown}"
