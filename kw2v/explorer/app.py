"""The explorer's addresses. They only read."""

import tomllib
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, render_template, request

from kw2v.errors import Kw2vError, UnknownWordError
from kw2v.explorer.panel import NoCorpusError, Panel
from kw2v.spreadsheet import csv_text

LANGUAGES = ("en", "ko")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_HEADLINES = {UnknownWordError: "unknown_word", NoCorpusError: "no_corpus"}


def wording(language: str) -> dict[str, str]:
    file = Path(__file__).with_name("wording") / f"{language}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def build_app(panels: list[Panel], language: str | None) -> Flask:
    app = Flask(__name__, template_folder=".")
    # A web page could otherwise point its own name at 127.0.0.1 and read the corpus.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]

    def panel(number: int) -> Panel:
        return panels[number] if number < len(panels) else abort(404)

    def answer(number: int, method: str) -> dict[str, Any]:
        topn = request.args.get("topn", 20, type=int)
        return panel(number).answer(request.args["q"], topn, method)

    @app.get("/")
    def page() -> str:
        chosen = request.args.get("language", language)
        if chosen not in LANGUAGES:
            chosen = request.accept_languages.best_match(LANGUAGES, "en")
        models = [each.summary() for each in panels]
        return render_template("page.html", language=chosen, say=wording(chosen), models=models)

    @app.get("/models/<int:number>/neighbours")
    def neighbours(number: int) -> dict[str, Any]:
        return answer(number, request.args.get("map", "pca"))

    @app.get("/models/<int:number>/neighbours.csv")
    def table(number: int) -> Response:
        asked = (panel(number).name, request.args["q"])
        rows = [
            (*asked, rank, row["word"], round(row["cosine"], 4), row["count"])
            for rank, row in enumerate(answer(number, "pca")["neighbours"], 1)
        ]
        titles = ("model", "query", "rank", "word", "cosine", "count")
        return Response(csv_text([titles, *rows]), mimetype="text/csv")

    @app.get("/models/<int:number>/examples")
    def examples(number: int) -> dict[str, Any]:
        return panel(number).examples(request.args.getlist("word"))

    @app.errorhandler(Kw2vError)
    def mistake(error: Kw2vError) -> tuple[dict[str, str], int]:
        return {"headline": _HEADLINES.get(type(error), "bad_query"), "error": str(error)}, 400

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        # Windows' registry may call a script text/plain, which browsers refuse to run.
        if request.path.endswith(".js") and response.status_code == 200:
            response.mimetype = "text/javascript"
        return response

    return app
