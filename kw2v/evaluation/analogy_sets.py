"""Analogy questions, read from a file or made from word pairs."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from kw2v.errors import InputError
from kw2v.storage import StrPath, existing_path, read_text

_HEADER_MARKS = ("#", ":")
_UNNAMED_SECTION = "questions"
_FORMAT = "write four words a line, such as '한국 서울 일본 도쿄'"


class Question(NamedTuple):
    """`a` is to `b` as `c` is to `expected`."""

    a: str
    b: str
    c: str
    expected: str


@dataclass(frozen=True)
class AnalogySet:
    name: str
    sections: dict[str, list[Question]]


def crossed(pairs: Iterable[tuple[str, str]]) -> list[Question]:
    """Ask about each pair by way of each other pair."""
    return [Question(*given, *asked) for given, asked in permutations(pairs, 2)]


def read_analogy_set(path: StrPath) -> AnalogySet:
    """Read four words a line, under optional section headers that start with `#` or `:`."""
    file = existing_path(path)
    if file.is_dir():
        raise InputError(f"{path} is a folder: give an analogy file.")
    sections: dict[str, list[Question]] = {}
    section = _UNNAMED_SECTION
    for number, raw_line in enumerate(read_text(file).split("\n"), start=1):
        # Files that were joined together keep a BOM at each seam.
        line = raw_line.lstrip("\ufeff").strip()
        if line.startswith(_HEADER_MARKS):
            section = line.lstrip("".join(_HEADER_MARKS)).strip() or _UNNAMED_SECTION
        elif words := line.split():
            if len(words) != len(Question._fields):
                raise InputError(f"{path}, line {number} is not an analogy question: {_FORMAT}.")
            sections.setdefault(section, []).append(Question(*words))
    if not sections:
        raise InputError(f"{path} holds no analogy questions: {_FORMAT}.")
    return AnalogySet(file.name, sections)


def builtin_set() -> AnalogySet:
    """kw2v's own, model-written analogies."""
    text = Path(__file__).with_name("builtin.txt").read_text(encoding="utf-8")
    sections = {}
    for block in text.split("\n: ")[1:]:
        name, *lines = block.strip().split("\n")
        sections[name] = crossed((a, b) for a, b in map(str.split, lines))
    return AnalogySet("builtin", sections)
