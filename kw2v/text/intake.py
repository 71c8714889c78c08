"""Texts, token lists and words as Python users hold them, made into plain strings."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from numbers import Number
from typing import Any

from kw2v.errors import InputError

Texts = str | Iterable[Any]
"""One raw text, or several; or token lists. A missing value counts as an empty text."""

SAMPLED_ITEMS = 300
# pandas saves a column of lists as they print: ['영화', '보다'], or from arrays ['영화' '보다'].
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_PRINTED_LIST = re.compile(rf"\[(?:(?:{_QUOTED.pattern})[,\s]*+)*+\]\s*")


def each_word(words: Any, kind: str = "words") -> Iterator[str]:
    """Each item as a string. A lone string is one item."""
    for item in _items(words, kind):
        if (word := _plain(item)) is None:
            raise InputError(f"Give the {kind} by themselves, not like {item!r:.50}.")
        yield word


def each_text(texts: Texts) -> tuple[bool, Iterator[str]]:
    """Whether these are token lists, and each as a text; tokens stand between spaces."""
    items = (_text_or_tokens(item, number) for number, item in enumerate(_items(texts, "texts"), 1))
    first = list(islice(items, SAMPLED_ITEMS))
    is_tokens = any(isinstance(item, list) for item in first) or are_token_lists(first)

    def text_of(number: int, item: str | list[str]) -> str:
        tokens = token_list(item) if is_tokens or isinstance(item, list) else None
        if (tokens is not None) != is_tokens and (tokens or str(item).strip("[] ")):
            raise InputError(f"Item {number} mixes raw texts with token lists: give one kind.")
        return str(item) if tokens is None else joined(tokens)

    return is_tokens, (text_of(*each) for each in enumerate(chain(first, items), 1))


def token_list(cell: Any) -> list[str] | None:
    """The strings of a list, also of one that was saved as it prints."""
    if isinstance(cell, list):
        return cell if all(isinstance(token, str) for token in cell) else None
    if not (isinstance(cell, str) and _PRINTED_LIST.fullmatch(cell)):
        return None
    try:
        return [ast.literal_eval(q) if "\\" in q else q[1:-1] for q in _QUOTED.findall(cell)]
    except (SyntaxError, ValueError):
        return None


def are_token_lists(first_cells: Iterable[Any]) -> bool:
    """Whether most cells that hold anything are lists of words, and not of sentences."""
    lists = [token_list(cell) for cell in first_cells if str(cell or "").strip("[] ")]
    words = [token for tokens in lists for token in tokens or ()]
    are_words = 10 * sum(" " in word.strip() for word in words) < len(words)
    return are_words and 2 * sum(map(bool, lists)) > len(lists)


def joined(tokens: list[str]) -> str:
    text = " ".join(tokens)
    is_plain = text.split() == tokens
    return text if is_plain else " ".join("".join(token.split()) for token in tokens)


def _items(values: Any, kind: str) -> Iterable[Any]:
    if hasattr(values, "columns"):
        raise InputError(f'Give the {kind} as one column of the table, such as frame["name"].')
    if isinstance(values, bytes) or not isinstance(values, Iterable):
        raise InputError(f"Give the {kind} in a list, not as {type(values).__name__}.")
    return [values] if isinstance(values, str) else values


def _plain(item: Any) -> str | None:
    if isinstance(item, str):
        return item
    if isinstance(item, Iterable):
        return None
    import pandas

    if pandas.isna(item):
        return ""
    return str(item) if isinstance(item, Number) or pandas.api.types.is_bool(item) else None


def _text_or_tokens(item: Any, number: int) -> str | list[str]:
    if (text := _plain(item)) is not None:
        return text
    if hasattr(item, "columns"):
        raise InputError(f"Item {number} is a DataFrame: join them with pandas.concat first.")
    if isinstance(item, bytes | Mapping) or not isinstance(item, Iterable):
        raise InputError(f"Item {number} is {type(item).__name__}: give texts or token lists.")
    tokens = list(item)
    try:
        words = " ".join(tokens).split()
    except TypeError:
        raise InputError(
            f"Item {number} holds tokens that are not strings: {tokens[:5]}."
        ) from None
    if len(words) > 2 * len(tokens):
        raise InputError(f"Item {number} is a text inside a list: pass the texts themselves.")
    return tokens
