"""From a file to its records."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from kw2v.corpus.records import Record, Summary
from kw2v.storage import open_binary, text_encoding


@dataclass(frozen=True)
class Reading:
    """How to find the text in a source."""


def read_file(path: Path, reading: Reading, summary: Summary) -> Iterator[Record]:
    with open_binary(path) as file:
        encoding = text_encoding(file.read(200_000))
    with io.TextIOWrapper(open_binary(path), encoding) as lines:
        first = next(lines, "")
        if first.rstrip() == "id\tdocument\tlabel":
            for number, row in enumerate(csv.reader(lines, delimiter="\t"), 2):
                yield Record(row[1], path.name, number)
            return
        is_wiki = first.startswith("<doc ")
        for number, line in enumerate(chain([first], lines), 1):
            if not (is_wiki and line.startswith(("<doc ", "</doc>"))):
                yield Record(line, path.name, number)
