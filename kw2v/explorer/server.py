"""Serve the explorer to this machine alone."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterable
from typing import Any, Self

from flask import Flask
from werkzeug.serving import WSGIRequestHandler, make_server

from kw2v.console import log
from kw2v.corpus import Corpus
from kw2v.errors import InputError, SettingError
from kw2v.exchange import load
from kw2v.explorer.app import LANGUAGES, build_app
from kw2v.explorer.panel import Panel
from kw2v.model import Model
from kw2v.storage import StrPath

_LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, *arguments: Any, **options: Any) -> None:
        pass


class Explorer:
    """A running explorer. Its page is at `url` until `close()`, or the end of a `with` block."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._server = make_server(
            _LOOPBACK, 0, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Serve until Ctrl+C."""
        try:
            # On Windows, Ctrl+C does not interrupt a join that has no timeout.
            while self._thread.is_alive():
                self._thread.join(0.2)
        except KeyboardInterrupt:
            self.close()

    def close(self) -> None:
        self._server.shutdown()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Explorer at {self.url}>"

    def _repr_html_(self) -> str:
        return f'<a href="{self.url}" target="_blank">{self.url}</a>'


def explore(
    models: Model | StrPath | Iterable[Model | StrPath],
    *,
    port: int = 0,
    language: str | None = None,
    open_browser: bool = True,
    wait: bool | None = None,
    corpus: Any = None,
    **building: Any,
) -> Explorer:
    """Open a page on which to ask one model, or several side by side, about words.

    Args:
        models: models, or their paths.
        port: by default, any free one.
        language: "en" or "ko"; by default, the browser's.
        wait: serve until Ctrl+C. By default a script waits, and a notebook or prompt goes on.
        corpus: a Corpus or source of example sentences; by default each model's training text.
        building: options for `Corpus.build`, where `corpus` is a source.
    """
    if language not in (None, *LANGUAGES):
        raise SettingError(f"There is no page in {language!r}: choose en or ko.")
    if building and corpus is None:
        raise SettingError(f"{', '.join(building)} is for reading a corpus, and none was given.")
    with _listen(port) as listener:
        opened = _opened(models)
        panels = []
        for number, model in enumerate(opened, 1):
            has_namesake = sum(other.name == model.name for other in opened) > 1
            name = f"{model.name} ({number})" if has_namesake else model.name
            is_source = corpus is not None and not isinstance(corpus, Corpus)
            text = Corpus.build(corpus, model.tokenizer, **building) if is_source else corpus
            panels.append(Panel(model, name, text))
        explorer = Explorer(build_app(panels, language), listener)
    if open_browser:
        # A browser may keep its caller waiting until it is closed.
        threading.Thread(target=webbrowser.open, args=[explorer.url], daemon=True).start()
    if wait is None:
        wait = not hasattr(sys, "ps1")
    if wait:
        log.info("The explorer is at %s (Ctrl+C stops it).", explorer.url)
        explorer.wait()
    return explorer


def _opened(models: Any) -> list[Model]:
    is_several = isinstance(models, Iterable) and not isinstance(models, str | Model)
    listed = list(models) if is_several else [models]
    opened = [load(each) if isinstance(each, str | os.PathLike) else each for each in listed]
    if not opened or not all(isinstance(each, Model) and len(each) for each in opened):
        raise InputError("Give one or more kw2v models that have words, or their paths.")
    return opened


def _listen(port: int) -> socket.socket:
    """Werkzeug would end the process where a port is taken, so it is handed a bound socket."""
    if not isinstance(port, int) or not 0 <= port <= 65535:
        raise SettingError(f"A port is a number from 1 to 65535, not {port!r}.")
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError:
        raise SettingError(
            f"Port {port} is in use or not allowed: choose another, or leave it out."
        ) from None
