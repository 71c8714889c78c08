"""Write a report in the format that its path's ending names."""

import json
from collections.abc import Iterable
from pathlib import Path

from kw2v.errors import InputError, SettingError
from kw2v.evaluation import Comparison, Result
from kw2v.outputs import REPORT_ENDINGS, holds_data, is_report, not_ours
from kw2v.report.page import render
from kw2v.report.wording import Wording
from kw2v.spreadsheet import csv_text
from kw2v.storage import StrPath, replacing_file


def write_report(
    results: Result | Iterable[Result] | Comparison,
    path: StrPath,
    *,
    note: str = "",
    language: str = "en",
) -> Path:
    """Write the report of one model, or of several side by side.

    Args:
        path: ends in .html, .md, .csv or .json.
        note: stands under the title.
        language: "en" or "ko", for HTML and Markdown.
    """
    if isinstance(results, str | Path):
        raise InputError("write_report takes the results first, then the path.")
    ending = check_report(path)
    wording = Wording(language)
    comparison = results if isinstance(results, Comparison) else Comparison(results)
    if ending == ".csv":
        text = _csv(comparison)
    elif ending == ".json":
        text = json.dumps({"note": note, **comparison.to_dict()}, ensure_ascii=False, indent=2)
    else:
        text = render("page.md.txt" if ending == ".md" else "page.html", comparison, note, wording)
    with replacing_file(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="")
    return Path(path).expanduser()


def check_report(path: StrPath) -> str:
    """The path's ending, or an error if no report can be written there."""
    file = Path(path).expanduser()
    if file.is_dir():
        raise InputError(f"{path} is a folder: give a file name, such as report.html.")
    if file.suffix.lower() not in REPORT_ENDINGS:
        raise SettingError(f"{path} names no report format: end it in .html, .md, .csv or .json.")
    if holds_data(file) and not is_report(file):
        raise not_ours(file, "a report")
    return file.suffix.lower()


def _csv(comparison: Comparison) -> str:
    rows = comparison.rows()
    return csv_text([rows[0], *(row.values() for row in rows)])
