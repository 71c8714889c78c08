"""Open a local page for exploring a model, or several side by side."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import kw2v
from kw2v.cli import options
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser, several=True)
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: any free one")
    parser.add_argument("--language", choices=("en", "ko"), help="default: the browser's")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    described = "text for example sentences (default: what each model learned from)"
    parser.add_argument("--corpus", nargs="+", type=Path, metavar="SOURCE", help=described)
    options.add_group(parser, "reading --corpus", options.READING)


def run(arguments: Namespace) -> None:
    with kw2v.explore(
        options.load_models(arguments),
        port=arguments.port,
        language=arguments.language,
        open_browser=not arguments.no_browser,
        wait=False,
        corpus=arguments.corpus,
        **options.given(arguments, options.READING),
    ) as explorer:
        log.info("Open this address in a browser. Ctrl+C stops the explorer.")
        print(explorer.url, flush=True)
        explorer.wait()
