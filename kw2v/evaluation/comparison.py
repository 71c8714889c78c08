"""Results side by side, also on just the questions that every model can answer."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from kw2v.errors import InputError
from kw2v.evaluation.result import ExtraScore, Result
from kw2v.evaluation.tables import Figures, Row, with_same_columns


@dataclass
class Contest:
    """The scores of every model that took one set under one protocol, by the model's label."""

    name: str
    protocol: str
    models: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def shared(self) -> dict[str, Any]:
        """The same scores over what all can answer; empty if that is nothing, or for one model."""
        if len(self.models) < 2 or self.protocol == ExtraScore.protocol:
            return {}
        common = set.intersection(*(scores.answerable() for scores in self.models.values()))
        return {label: each.only(common) for label, each in self.models.items()} if common else {}

    def rows(self, subset: str) -> list[Row]:
        """By section, with the models next to each other. `subset` is "all" or "shared"."""
        by_section: dict[str, list[Row]] = {}
        totals = []
        for label, scores in (self.models if subset == "all" else self.shared).items():
            *sections, total = ({"model": label, "subset": subset} | row for row in scores.rows())
            totals.append(total)
            for row in sections:
                by_section.setdefault(row["section"], []).append(row)
        return [row for rows in by_section.values() for row in rows] + totals


class Comparison(Figures):
    """One result or several. A model name that repeats is numbered."""

    def __init__(self, results: Result | Iterable[Result]) -> None:
        listed = list(results) if isinstance(results, Iterable) else [results]
        if not listed or not all(isinstance(result, Result) for result in listed):
            raise InputError("There is no result to show: pass what kw2v.evaluate returns.")
        self.results: dict[str, Result] = {}
        contests: dict[tuple[str, str], Contest] = {}
        for result in listed:
            label, number = result.model.name, 1
            while label in self.results:
                number += 1
                label = f"{result.model.name} ({number})"
            self.results[label] = result
            for scores in result.scores:
                key = (scores.name, str(scores.protocol))
                contests.setdefault(key, Contest(*key)).models[label] = scores
        self.contests = list(contests.values())

    def rows(self) -> list[Row]:
        """Each result's rows, and with `subset` "shared" those over what all can answer."""
        return with_same_columns(
            row for each in self.contests for part in ("all", "shared") for row in each.rows(part)
        )

    def to_dict(self) -> dict[str, Any]:
        """The models' descriptions and every figure, ready for JSON."""
        models = [
            asdict(result.model) | {"name": label, "evaluated_with": result.versions}
            for label, result in self.results.items()
        ]
        return {"models": models, "scores": self.rows()}
