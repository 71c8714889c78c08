"""The `kw2v` command. A subcommand is a module with `add_arguments(parser)` and `run(arguments)`.

Subcommands reach the library through `kw2v.<name>` or inside `run`, so that `--help` loads none.
"""

import argparse
import difflib
import errno
import io
import logging
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from kw2v.cli import options
from kw2v.console import log
from kw2v.errors import Kw2vError
from kw2v.version import VERSION

COMMANDS = (
    "demo",
    "train",
    "tokenize",
    "suggest",
    "similar",
    "calc",
    "evaluate",
    "classify",
    "export",
    "download",
    "explore",
    "examples",
    "keywords",
    "stability",
    "compare",
    "sweep",
    "info",
)
_INTERRUPTED, _BROKEN_PIPE = 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"Error: {message}. See `{self.prog} --help`.\n")

    def refuse(self, stray: str) -> NoReturn:
        flags = re.findall(r"--[\w-]+", self.format_usage())
        if not stray.startswith("-"):
            self.error(f"{stray} is one argument too many: put quotes around a value with spaces")
        near = difflib.get_close_matches(stray.partition("=")[0], flags, 1)
        self.error(f"there is no option {stray}" + (f"; did you mean {near[0]}" if near else ""))


def build_parser() -> _Parser:
    parser = _Parser(prog="kw2v", description="Korean word vectors. Start with `kw2v demo`.")
    parser.add_argument("--version", action="version", version=f"kw2v {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(command)
        options.add_quiet_option(command)
        command.set_defaults(run=module.run, command=command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8()
    parser = build_parser()
    arguments, strays = parser.parse_known_args(argv)
    if strays:
        getattr(arguments, "command", parser).refuse(strays[0])
    if "run" not in arguments:
        parser.print_help()
        return 0
    return run_command(arguments.run, arguments)


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Otherwise a pipe on Windows gets cp949, which has no emoji.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def run_command(run: Callable[[argparse.Namespace], object], arguments: argparse.Namespace) -> int:
    """Give the exit code. A user's mistake is printed as one line."""
    log.setLevel(logging.WARNING if "quiet" in arguments else logging.INFO)
    try:
        with options.cluster(arguments):
            run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return _INTERRUPTED
    except (Kw2vError, OSError, MemoryError) as error:
        if _is_closed_pipe(error):
            # Python flushes stdout again on exit, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _BROKEN_PIPE
        print("Error:", *_explained(error).splitlines(), file=sys.stderr)
        return 1
    return 0


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows has no error number of its own for this (bpo-19612).
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def _explained(error: Exception) -> str:
    if isinstance(error, Kw2vError):
        return str(error)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}. Check the path, permissions and free disk space."
    return "There is not enough memory: close other programs, or use smaller settings."
