"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kw2v.errors import InputError
from kw2v.evaluation import Result
from kw2v.report.comparison import compare_by_set, label_results
from kw2v.report.loss_curve import loss_curve
from kw2v.storage import StrPath, replacing_file

_LISTED_SETTING_ITEMS = 20


def write_report(results: Result | Iterable[Result], path: StrPath, note: str = "") -> Path:
    """Write the report of one model, or of several side by side, with `note` under its title."""
    labelled = label_results([results] if isinstance(results, Result) else results)
    if not labelled:
        raise InputError("A report needs a result: pass what kw2v.evaluate returns.")
    template = _environment().get_template("page.html")
    page = template.render(results=labelled, sets=compare_by_set(labelled), note=note)
    with replacing_file(path) as draft:
        draft.write_text(page, encoding="utf-8")
    return Path(path).expanduser()


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("kw2v.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=_percent, thousands="{:,}".format, setting=_setting, loss_curve=loss_curve
    )
    return environment


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _setting(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return "none" if value is None else str(value)
    listed = ", ".join(map(str, value[:_LISTED_SETTING_ITEMS])) or "none"
    unlisted = len(value) - _LISTED_SETTING_ITEMS
    return f"{listed} and {unlisted:,} more" if unlisted > 0 else listed
