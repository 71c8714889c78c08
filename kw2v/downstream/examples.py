"""Texts with their labels."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from kw2v.console import log
from kw2v.corpus import read_labelled
from kw2v.errors import InputError
from kw2v.text.intake import each_text, each_word

MAX_LABELS = 1000
_FEW_LABELS = 10
_HELD_OUT_SHARE = 0.1
# "none" and "-" are real labels in some sets.
_NO_LABEL = ("", "na", "n/a", "#n/a", "nan", "null")
# pandas writes 1 as 1.0 once a column has a gap.
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    labels: list[str]

    def __len__(self) -> int:
        return len(self.texts)

    def classes(self) -> list[str]:
        """The distinct labels, if they are fit to train on."""
        counts = Counter(self.labels)
        names = sorted(counts)
        if len(names) < 2:
            raise InputError(
                f"Every training text has the label {names[0]!r}: give at least two kinds."
            )
        if len(names) > min(MAX_LABELS, max(_FEW_LABELS, len(self) // 2)):
            raise InputError(
                f"{len(self):,} texts have {len(names):,} different labels, such as "
                f"{names[0][:30]!r}: name a column of at most {MAX_LABELS:,} recurring ones "
                "with --label-column."
            )
        listed = ", ".join(f"{name} ({uses:,})" for name, uses in counts.most_common(_FEW_LABELS))
        log.info("The labels are %s%s.", listed, " and more" * (len(names) > _FEW_LABELS))
        if lone := [name for name in names if counts[name] == 1]:
            log.warning(
                "These labels have only one text, as a typo or a row of totals would: %s.",
                ", ".join(lone[:10]),
            )
        return names

    def split(self) -> tuple["Examples", "Examples"]:
        """Nine tenths and one tenth of each label's texts; the same on every run."""
        wanted = {label: round(_HELD_OUT_SHARE * n) for label, n in Counter(self.labels).items()}
        kept, held_out = Examples([], []), Examples([], [])
        for row in np.random.default_rng(0).permutation(len(self)).tolist():
            label = self.labels[row]
            part = held_out if wanted[label] > 0 else kept
            wanted[label] -= 1
            part.texts.append(self.texts[row])
            part.labels.append(label)
        if not held_out:
            raise InputError(f"{len(self)} texts are too few to hold some out: give a test file.")
        return kept, held_out


def read_examples(source: Any, label_column: str | int | None = None, **reading: Any) -> Examples:
    """From a table's path, a DataFrame, or a pair (texts, labels)."""
    if isinstance(source, Examples):
        return source
    pairs = _zipped(*source) if _is_pair(source) else read_labelled(source, label_column, **reading)
    rows = [(text, _label(label)) for text, label in pairs]
    kept = [row for row in rows if row[1].lower() not in _NO_LABEL]
    name = source if isinstance(source, str | os.PathLike) else "The table"
    if not kept:
        raise InputError(f"{name} holds no labelled text: check the columns and conditions.")
    if len(kept) < len(rows):
        log.warning("%s: left out %s rows with no label.", name, f"{len(rows) - len(kept):,}")
    return Examples([text for text, _ in kept], [label for _, label in kept])


def _is_pair(source: Any) -> bool:
    is_two = isinstance(source, tuple | list) and len(source) == 2
    return is_two and not any(isinstance(part, str | os.PathLike) for part in source)


def _zipped(texts: Any, labels: Iterable[Any]) -> Iterable[tuple[str, str]]:
    labels = labels.tolist() if hasattr(labels, "tolist") else labels
    is_tokens, each = each_text(texts)
    texts = [str(text.split()) if is_tokens else text for text in each]
    names = list(each_word(labels, "labels"))
    if len(texts) != len(names):
        raise InputError(f"{len(texts):,} texts have {len(names):,} labels: give one for each.")
    return zip(texts, names, strict=True)


def _label(cell: str) -> str:
    label = unicodedata.normalize("NFKC", cell).strip()
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(label)) else label
