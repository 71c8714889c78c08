"""The cells of the report's tables, the same for HTML and Markdown."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from kw2v.evaluation.analogy_scores import Answer, Outcome
from kw2v.evaluation.sets import Pair

_OTHERS = ("answerable_accuracy", "top_k_accuracy", "cosmul_accuracy", "cosmul_top_k_accuracy")
_COLUMNS = {
    "exact": ("accuracy", "interval", "coverage", *_OTHERS, "questions"),
    "composed": ("accuracy", "control_accuracy", "interval", "coverage", *_OTHERS, "questions"),
    "similarity": ("spearman", "spearman_interval", "pearson", "coverage", "pairs"),
    "extra": ("value", "note"),
}
CAUSES = ("questions", "correct", "answerable", "unknown_word", "split_word", "answer_is_input")
_LISTED_SETTING_ITEMS = 20
_NOTHING = "–"


def columns(protocol: str, subset: str) -> list[str]:
    redundant = ("coverage", "answerable_accuracy") if subset == "shared" else ()
    return [name for name in _COLUMNS[protocol] if name not in redundant]


def cell(row: dict[str, Any], column: str) -> str:
    if column == "interval":
        low, high = row["accuracy_low"], row["accuracy_high"]
        return _NOTHING if low is None else f"{100 * low:.1f}–{100 * high:.1f}"
    if column == "spearman_interval":
        low, high = row["spearman_low"], row["spearman_high"]
        return _NOTHING if low is None else f"[{low:.3f}, {high:.3f}]"
    value = row["questions" if column == "pairs" else column]
    if value is None:
        return _NOTHING
    if column.endswith(("accuracy", "coverage")):
        return f"{value:.1%}"
    if isinstance(value, float):
        return f"{value:.4g}" if column == "value" else f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else value


def setting(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name}={setting(each)}" for name, each in value.items()]
    if not isinstance(value, list | tuple):
        return _NOTHING if value is None else str(value)
    listed = ", ".join(map(setting, value[:_LISTED_SETTING_ITEMS])) or _NOTHING
    unlisted = len(value) - _LISTED_SETTING_ITEMS
    return f"{listed} … (+{unlisted:,})" if unlisted > 0 else listed


class Miss(NamedTuple):
    """The wrong answers to all questions that ask about one pair."""

    pair: Pair
    asked: int
    missed: int
    answers: list[tuple[str | None, int]]
    example: Answer


def misses_by_pair(answers: Iterable[Answer]) -> list[Miss]:
    """Worst first. One hard pair spoils dozens of questions, which need not be listed singly."""
    by_pair = defaultdict(list)
    for answer in answers:
        if answer.is_answerable:
            by_pair[answer.question.pairs[1]].append(answer)
    misses = []
    for pair, asked in by_pair.items():
        if wrong := [answer for answer in asked if answer.outcome is Outcome.WRONG]:
            given = Counter(answer.predicted for answer in wrong).most_common()
            example = next(answer for answer in wrong if answer.predicted == given[0][0])
            misses.append(Miss(pair, len(asked), len(wrong), given, example))
    return sorted(misses, key=lambda miss: -miss.missed)


def top_k(rows: Iterable[dict[str, Any]]) -> str:
    """The k for a column's title. Results that were evaluated apart may differ in it."""
    return "/".join(dict.fromkeys(str(row.get("top_k")) for row in rows))
