"""The items of JSON and JSON Lines files, read in flat memory."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from typing import Any

from kw2v.corpus.readers.files import File
from kw2v.corpus.readers.nested import Part
from kw2v.corpus.readers.reading import MAX_NESTING, MAX_RECORD_CHARACTERS, too_deep, too_long
from kw2v.corpus.records import Summary
from kw2v.errors import InputError

WINDOW = 2_000_000
"""A value that is longer than this many characters may be read in parts."""
_MAX_BROKEN_LINES = 100
_SPACE = re.compile(r"\s*")
_decode = json.JSONDecoder(strict=False).raw_decode


def is_value(line: str) -> bool:
    try:
        return _decode(line.strip())[1] == len(line.strip())
    except (ValueError, RecursionError):
        return False


def line_items(file: File, summary: Summary) -> Iterator[tuple[int, Any]]:
    broken: list[int] = []
    for number, line in enumerate(file.lines(), 1):
        if not (line := line.strip()):
            continue
        try:
            item, end = _decode(line)
            if end > 2 * MAX_NESTING:
                _check_depth(item, MAX_NESTING, line, 0, end)
        except RecursionError:
            raise too_deep(f"{file.name}, line {number}") from None
        except ValueError:
            item, end = None, 0
        if end == len(line) or line[end:] == ",":
            yield number, item
            continue
        broken.append(number)
        if len(broken) > _MAX_BROKEN_LINES:
            raise _not_json(f"{file.name}, line {broken[0]} and many more")
        summary.skip(f"{file.name}, line {number}", "it is not valid JSON")


def document_items(file: File) -> Iterator[tuple[int, Any]]:
    return enumerate(_Document(file).items(), 1)


def _not_json(place: str) -> InputError:
    return InputError(f"{place}: the JSON is broken or cut off; mend it, or give another --format.")


def _check_depth(value: Any, most: int, text: str, start: int, end: int) -> None:
    if text.count("[", start, end) + text.count("{", start, end) > most:
        level = [value]
        for _ in range(most):
            groups = (node.values() if type(node) is dict else node for node in level)
            level = [node for group in groups for node in group if type(node) in (dict, list)]
        if level:
            raise RecursionError


def _unfolded(root: Any) -> list[Any]:
    """The rows of a table that is kept by row id or, as pandas does, by column."""
    members = list(root.values()) if isinstance(root, dict) else []
    if members and all(
        isinstance(m, dict) and m and m.keys() == members[0].keys() for m in members
    ):
        if all(map(str.isdecimal, members[0])):
            return [{name: cells[row] for name, cells in root.items()} for row in members[0]]
        if all(re.search(r"\d", key) for key in root):
            return members
    return [root]


class _Document:
    """The standard parser takes each value that fits the window; this walks the larger ones."""

    def __init__(self, file: File) -> None:
        self._name, self._blocks = file.name, file.blocks()
        self._text, self._at, self._lines_before = "", 0, 0

    def items(self) -> Iterator[Any]:
        try:
            while first := self._peek():
                if first == "[":
                    yield from self._elements(lambda part: part, 1)
                else:
                    yield from _unfolded((yield from self._value(lambda part: part, 0)))
        except RecursionError:
            raise too_deep(self._place()) from None

    def _value(self, wrap: Callable[[Any], Any], depth: int) -> Generator[Any, None, Any]:
        """Yield the elements of long lists, wrapped in their paths, and return what is left."""
        first = self._peek()
        if depth >= MAX_NESTING and first in ("[", "{"):
            raise RecursionError
        try:
            value, end = _decode(self._text, self._at)
        except ValueError:
            # It is too long or it is broken; going into it shows which.
            if first == "[":
                yield from self._elements(lambda part: wrap([part]), depth + 1)
                return []
            if first == "{":
                return (yield from self._object(wrap, depth + 1))
            return self._string()
        if first in "[{":
            _check_depth(value, MAX_NESTING - depth, self._text, self._at, end)
        self._at = end
        return value

    def _elements(self, wrap: Callable[[Any], Any], depth: int) -> Iterator[Any]:
        for _ in self._entries("]"):
            yield wrap((yield from self._value(wrap, depth)))

    def _object(self, wrap: Callable[[Any], Any], depth: int) -> Generator[Any, None, Any]:
        members: dict[str, Any] = {}
        for _ in self._entries("}"):
            key = self._string()
            self._take(":")

            def within(part: Any, key: str = key) -> Any:
                return wrap(Part(key, part, members))

            members[key] = yield from self._value(within, depth)
        return members

    def _entries(self, closing: str) -> Iterator[None]:
        self._at += 1
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._take(",")
        self._at += 1

    def _string(self) -> str:
        while self._peek() == '"':
            try:
                value, self._at = _decode(self._text, self._at)
                return value
            except json.JSONDecodeError as error:
                held = len(self._text) - self._at
                at_the_end = (
                    error.msg.startswith("Unterminated") or error.pos > len(self._text) - 12
                )
                if at_the_end and held > MAX_RECORD_CHARACTERS:
                    raise too_long(self._place()) from None
                if not (at_the_end and self._fill(min(2 * held, MAX_RECORD_CHARACTERS + 1))):
                    break
        raise _not_json(self._place())

    def _take(self, mark: str) -> None:
        if self._peek() != mark:
            raise _not_json(self._place())
        self._at += 1

    def _peek(self) -> str:
        """Move to the next character that is not a space, with a window of text after it."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if len(self._text) - self._at >= WINDOW or not self._fill(2 * WINDOW):
                return self._text[self._at : self._at + 1]

    def _fill(self, size: int) -> bool:
        more, held = [], len(self._text) - self._at
        for block in self._blocks:
            more.append(block)
            if (held := held + len(block)) >= size:
                break
        if more:
            self._lines_before += self._text.count("\n", 0, self._at)
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
        return bool(more)

    def _place(self) -> str:
        line = self._lines_before + self._text.count("\n", 0, self._at) + 1
        return f"{self._name}, line {line}"
