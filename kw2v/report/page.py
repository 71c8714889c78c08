"""The report as one HTML file that needs no network and runs no script, or as Markdown."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kw2v.evaluation import Comparison
from kw2v.evaluation.catalog import BUILTIN_LABEL
from kw2v.report import charts, methods, tables
from kw2v.report.wording import Wording

# An underscore between two letters or digits means nothing in Markdown.
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])")


def render(template: str, comparison: Comparison, note: str, wording: Wording) -> str:
    is_html = template.endswith(".html")
    environment = Environment(
        loader=PackageLoader("kw2v.report"),
        autoescape=is_html,
        finalize=None if is_html else _markdown_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        say=wording,
        tables=tables,
        charts=charts,
        methods=methods,
        builtin=BUILTIN_LABEL,
        comparison=comparison,
        several=len(comparison.results) > 1,
    )
    return environment.get_template(template).render(note=note)


def _markdown_text(value: Any) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(str(value).split()))
