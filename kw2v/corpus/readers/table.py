"""Any source with columns, and which of them hold the text and the label."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from kw2v.corpus.readers.cells import are_categories, filled, folded, is_wording
from kw2v.errors import InputError

Row = tuple[int, Sequence[Any]]
"""The number under which the user finds a row, and its cells."""

SAMPLE_ROWS = 300
TEXT_NAMES = {"text", "texts", "document", "content", "contents", "body", "form", "tweet"}
TEXT_NAMES |= {"review", "reviews", "sentence", "sentences", "comment", "comments"}
TEXT_NAMES |= {"본문", "내용", "리뷰", "댓글", "문장", "텍스트", "후기", "원문"}
LABEL_NAMES = {"label", "labels", "class", "target", "sentiment", "라벨", "레이블", "감성", "감정"}
RATING_NAMES = {"rating", "ratings", "stars", "star", "score", "평점", "별점", "점수"}
_BIGKINDS_NAMES = frozenset(["뉴스 식별자", "언론사", "키워드"])
_MINOR_SHARE = 0.2
_LISTED = 20


@dataclass
class Table:
    name: str
    sample: dict[str, list[Any]]
    """The first values of each column."""
    select: Callable[[list[str]], Iterator[Row]]
    """Reads all rows, once, with the cells of the given columns. The text column comes first."""
    usual_text: str | None = None
    """Where a well-known layout keeps its text."""
    extract: Callable[[str], list[str]] | None = None

    def find(self, wanted: str | int) -> str | None:
        """The column with this name, this number from 1, or a path that ends like this."""
        names, text = list(self.sample), str(wanted)
        if text in self.sample:
            return text
        if text.isdecimal() and 1 <= int(text) <= len(names):
            return names[int(text) - 1]
        steps = _steps(text)
        found = [name for name in names if _steps(name) == steps] or [
            name for name in names if _steps(name)[-len(steps) :] == steps
        ]
        if len(found) > 1:
            raise InputError(f"{self.name} has several columns {text}: name one of {_list(found)}.")
        return found[0] if found else None

    def column(self, wanted: str | int, option: str) -> str:
        if (name := self.find(wanted)) is None:
            if option == "--text-column" and all(map(self.find, str(wanted).split(","))):
                raise InputError(f"{wanted} is several columns: give {option} once for each.")
            raise InputError(
                f"{self.name} has no column {wanted}: give {option} a name, or a number from 1, "
                f"out of {_list(self.sample)}."
            )
        return name

    def text_column(self, wanted: str | int | None) -> str:
        if wanted is not None:
            return self.column(wanted, "--text-column")
        if self.usual_text:
            return self.usual_text
        if "본문" in self.sample and self.sample.keys() & _BIGKINDS_NAMES:
            return "본문"
        return self._only(self.text_candidates(), "text", "--text-column")

    def label_column(self, wanted: str | int | None, text_column: str) -> str:
        if wanted is not None:
            return self.column(wanted, "--label-column")
        others = [name for name in self.sample if name != text_column]
        candidates = (
            _named(others, LABEL_NAMES)
            or _named(others, RATING_NAMES)
            or (others if others in (["1"], ["2"]) else [])
            or [name for name in others if are_categories(filled(self.sample[name]))]
        )
        return self._only(candidates, "label", "--label-column")

    def text_candidates(self) -> list[str]:
        texts = {name: filled(cells) for name, cells in self.sample.items()}
        wordy = [n for n, cells in texts.items() if 2 * sum(map(is_wording, cells)) > len(cells)]
        named = _named(wordy, TEXT_NAMES)
        prose = [name for name in wordy if name in named or _is_prose(texts[name])]
        if not prose:
            varied = [name for name in wordy if not are_categories(texts[name])]
            return _named(texts, TEXT_NAMES) or varied or wordy
        distinct = {name: set(texts[name]) for name in prose}
        volume = {name: sum(map(len, distinct[name])) for name in prose}
        main = max(prose, key=volume.__getitem__)

        def is_minor(name: str) -> bool:
            # Such as the film's title beside each of its reviews.
            repeats = 2 * len(distinct[name]) <= min(len(distinct[main]), len(texts[name]))
            is_small = volume[name] < _MINOR_SHARE * volume[main]
            return name not in named and is_small and (repeats or main in named)

        return [name for name in prose if not is_minor(name)]

    def describe(self, column: str) -> str:
        example = " ".join(next(iter(filled(self.sample[column])), "")[:200].split())
        return f'{column} ("{example[:20]}{"…" * (len(example) > 20)}")'

    def values(self, column: str) -> str:
        """Some of what a column holds, for a message."""
        return _list(dict.fromkeys(cell[:20] for cell in filled(self.sample[column]))) or "nothing"

    def _only(self, candidates: list[str], role: str, option: str) -> str:
        if len(candidates) == 1:
            return candidates[0]
        problem = f"several possible {role} columns" if candidates else f"no plain {role} column"
        choices = _list(map(self.describe, candidates or self.sample))
        raise InputError(f"{self.name} has {problem}: choose with {option} from {choices}.")


def _steps(path: str) -> list[str]:
    return re.split(r"[.@]", " ".join(folded(path).replace("[]", "").split()))


def _named(columns: Iterable[str], names: set[str]) -> list[str]:
    return [column for column in columns if _steps(column)[-1] in names]


def _is_prose(texts: list[str]) -> bool:
    has_words = fmean(text.count(" ") for text in texts) >= 0.8
    return has_words or fmean(len(text) * (not text.isascii()) for text in texts) >= 8


def _list(names: Iterable[str]) -> str:
    shown = [" ".join(name.split()) for name in names]
    more = f" and {len(shown) - _LISTED} more" if len(shown) > _LISTED else ""
    return ", ".join(shown[:_LISTED]) + more
