"""XML as a table: its columns are element names and `element@attribute`."""

import html
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple
from xml.parsers import expat

from kw2v.corpus.readers.files import File
from kw2v.corpus.readers.nested import shared_steps
from kw2v.corpus.readers.reading import MAX_NESTING, MAX_RECORD_CHARACTERS, too_deep, too_long
from kw2v.corpus.readers.table import SAMPLE_ROWS, Row, Table
from kw2v.errors import InputError

MAX_ENTITY_CHARACTERS = 100
_INLINE = {"a", "b", "em", "font", "hi", "i", "mark", "span", "strong", "sub", "sup", "u"}
_SAMPLE_VALUES = 20 * SAMPLE_ROWS
_UNREAD = object()


class _Value(NamedTuple):
    """An element that has closed, or an attribute."""

    path: tuple[str, ...]
    line: int
    text: str


class _Scanner:
    """Gives all the text inside the `wanted` elements, or with none, each element's own text."""

    def __init__(self, file: File, wanted: set[str]) -> None:
        self._file, self._wanted = file, wanted
        self._open: list[tuple[tuple[str, ...], int, int]] = []
        self._pieces: list[str] = []
        self._held = self._inside = 0
        self._found: list[_Value] = []
        parser = self._parser = expat.ParserCreate()
        parser.buffer_text = True
        # So that &nbsp; and its like are reported instead of ending the parse. No DTD is fetched.
        parser.UseForeignDTD(True)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
        parser.SkippedEntityHandler = lambda name, _: self._text(html.unescape(f"&{name};"))

    def __iter__(self) -> Iterator[_Value]:
        unbroken, has_started = 0, False
        try:
            for block in self._file.blocks():
                self._parser.Parse(block if has_started else block.lstrip(), False)
                has_started = True
                unbroken = 0 if self._found else unbroken + len(block)
                if unbroken > MAX_RECORD_CHARACTERS:
                    raise too_long(self._place())
                yield from self._found
                self._found.clear()
            self._parser.Parse("", True)
        except expat.ExpatError as error:
            raise InputError(
                f"{self._file.name}, line {error.lineno}: the XML is broken or cut off "
                f"({expat.ErrorString(error.code)}); mend it, or give --format text."
            ) from None
        yield from self._found

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MAX_NESTING:
            raise too_deep(self._place())
        name, line = tag.rpartition(":")[2], self._parser.CurrentLineNumber
        path = (*self._open[-1][0], name) if self._open else (name,)
        self._separate(name)
        self._open.append((path, line, len(self._pieces)))
        self._inside += name in self._wanted
        for key, value in attributes.items():
            self._found.append(_Value((*path, f"{name}@{key}"), line, value))

    def _end(self, _: str) -> None:
        path, line, start = self._open.pop()
        is_wanted = path[-1] in self._wanted
        self._inside -= is_wanted
        text = "".join(self._pieces[start:]) if is_wanted or not self._wanted else ""
        if not self._inside:
            del self._pieces[start:]
            self._held = 0
        self._separate(path[-1])
        self._found.append(_Value(path, line, text.strip()))

    def _separate(self, name: str) -> None:
        if name not in _INLINE:
            self._text(" ")

    def _text(self, text: str) -> None:
        if self._inside or not self._wanted:
            self._pieces.append(text)
            self._held += len(text)
            if self._held > MAX_RECORD_CHARACTERS:
                raise too_long(self._place())

    def _entity(self, name: str, _: bool, value: str | None, *rest: Any) -> None:
        if value is None or "&" in value or len(value) > MAX_ENTITY_CHARACTERS:
            raise InputError(
                f"{self._place()}: the entity {name} is past the limit of {MAX_ENTITY_CHARACTERS} "
                "plain characters, with no other entity or file in it; write its text out."
            )

    def _place(self) -> str:
        return f"{self._file.name}, line {self._parser.CurrentLineNumber}"


def xml_table(file: File) -> Table:
    sample: dict[str, list[Any]] = defaultdict(list)
    paths: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for path, _, text in islice(_Scanner(file, set()), _SAMPLE_VALUES):
        sample[path[-1]].append(text)
        paths[path[-1]].add(path)

    def select(columns: list[str]) -> Iterator[Row]:
        # A column belongs to a text within the innermost element that holds them both.
        scopes = [
            max(shared_steps(a[:-1], b[:-1]) for a in paths[columns[0]] for b in paths[c])
            for c in columns[1:]
        ]
        return _rows(_Scanner(file, set(columns)), columns, scopes)

    is_ted = ("xml", "file", "content") in paths.get("content", ())
    return Table(file.name, dict(sample), select, "content" if is_ted else None)


def _rows(values: _Scanner, columns: list[str], scopes: list[int]) -> Iterator[Row]:
    current: list[Any] = [_UNREAD] * len(scopes)
    waiting: list[tuple[int, list[Any]]] = []
    for path, line, text in values:
        name = path[-1]
        if name == columns[0] and name not in path[:-1]:
            waiting.append((line, [text, *current]))
        for place, scope in enumerate(scopes):
            is_value, ends_scope = (
                name == columns[place + 1],
                len(path) == scope and "@" not in name,
            )
            if is_value or ends_scope:
                for _, cells in reversed(waiting):
                    if cells[place + 1] is not _UNREAD:
                        break
                    cells[place + 1] = text if is_value else None
                current[place] = _UNREAD if ends_scope else text
        if waiting and _UNREAD not in waiting[-1][1] and _UNREAD not in waiting[0][1]:
            yield from waiting
            waiting = []
    for line, cells in waiting:
        yield line, [None if cell is _UNREAD else cell for cell in cells]
