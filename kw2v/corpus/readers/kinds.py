"""What kind of file this is, by its name and its first bytes."""

import re

from kw2v.corpus.readers import wiki
from kw2v.corpus.readers.files import File
from kw2v.corpus.readers.json_items import is_value

_RESAVE = "save its text as .txt or .csv"
_UNPACK = "unpack it first"
_UNREADABLE = [
    ("a Hangul (HWP) document", _RESAVE, ".hwp .hwpx", rb"HWP Document File"),
    ("a PDF document", _RESAVE, ".pdf", rb"%PDF-\d"),
    (
        "an office document",
        _RESAVE,
        ".doc .docx .ppt .pptx .odt .rtf",
        rb"\{\\rtf|\xd0\xcf\x11\xe0",
    ),
    ("a web page", f"{_RESAVE}, or give --format text", ".html .htm", rb"(?i)\s*<!doctype html"),
    ("a picture", "give a text file", ".png .jpg .jpeg .gif", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"),
    ("a pickle", "load it in Python and pass its texts", ".pkl .pickle", rb"\x80[\x02-\x05]"),
    (
        "an archive of a kind that kw2v does not open",
        _UNPACK,
        ".7z .rar .egg .alz .tar .tgz .zst .zip",
        rb"(?s)PK\x03\x04|\x1f\x8b|BZh\d1AY|\xfd7zXZ|.{257}ustar[\0 ]",
    ),
]
_SUFFIXES = {
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], "excel"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".parquet": "parquet",
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".xml": "xml",
}
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*,\s*"')


def kind_of(file: File, given: str | None) -> str:
    """One of `FORMATS`, or "zip", "dump", "extracted", or "lines" for prose or a table."""
    kind = given or _SUFFIXES.get(file.suffix)
    if file.head.startswith(b"PK") and b"xl/" in file.head[:4000] and file.suffix != ".zip":
        return "excel"
    if file.suffix == ".zip" and file.is_plain:
        return "zip"
    if kind in ("excel", "parquet", "text"):
        return kind
    if file.head.startswith(b"PAR1\x15"):
        return "parquet"
    if kind in (None, "xml") and wiki.is_dump(file.head):
        return "dump"
    lines = file.head_text.lstrip().split("\n", 2)
    if kind in (None, "xml") and wiki.is_extracted(lines[0]):
        return "extracted"
    if kind is None and lines[0].startswith("<?xml"):
        return "xml"
    if kind == "json" or (kind is None and _JSON_START.match(file.head_text)):
        has_more = len(lines) > 1 and lines[1].strip()
        return "jsonl" if has_more and is_value(lines[0]) else "json"
    if kind == "jsonl" and lines[0].strip() in ("[", "{"):
        return "json"
    return kind or "lines"


def why_unreadable(file: File, kind: str) -> tuple[str, str] | None:
    """What a file is that must not be read as text, and what to do about it."""
    if kind in ("excel", "parquet", "zip"):
        return None
    by_name = [entry for entry in _UNREADABLE if file.suffix in entry[2].split()]
    by_content = [entry for entry in _UNREADABLE if re.match(entry[3], file.head)]
    for what, fix, *_ in by_name + by_content:
        if what != "a web page" or kind not in ("text", "xml"):
            return what, fix
    # Text may hold a stray control character, but not many of several sorts.
    controls, size = _CONTROL.findall(file.head_text[:8000]), len(file.head_text[:8000])
    if (len(set(controls)) > 5 and len(controls) > 0.02 * size) or len(controls) > 0.3 * size + 4:
        return "a binary file", f"{_RESAVE}, or give --encoding if it is text"
    return None
