"""The outcome of an evaluation: plain data, with everything that a report shows."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from kw2v.errors import InputError
from kw2v.evaluation.analogy_scores import TOTAL_SECTION, AnalogyScores
from kw2v.evaluation.similarity import SimilarityScores
from kw2v.evaluation.tables import Figures, Row, with_same_columns


@dataclass(frozen=True)
class ModelSummary:
    """What was evaluated. `record` describes its training, and is empty for foreign vectors."""

    name: str
    vocabulary_size: int
    vector_size: int
    tokenizer: dict[str, Any] = field(repr=False)
    analyzer_version: str = field(repr=False)
    record: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class ExtraScore:
    """A figure that was measured elsewhere. `note` says how."""

    protocol: ClassVar[str] = "extra"

    name: str
    value: float
    note: str = ""

    def rows(self) -> list[Row]:
        labels = {"set": self.name, "protocol": self.protocol, "section": TOTAL_SECTION}
        return [labels | {"value": self.value, "note": self.note}]


Scores = AnalogyScores | SimilarityScores | ExtraScore


@dataclass(frozen=True)
class Result(Figures):
    model: ModelSummary
    analogies: list[AnalogyScores]
    similarities: list[SimilarityScores] = field(default_factory=list)
    extras: list[ExtraScore] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict, repr=False)
    """Of what did the evaluating."""

    @property
    def scores(self) -> list[Scores]:
        return [*self.analogies, *self.similarities, *self.extras]

    def with_score(self, name: str, value: float, note: str = "") -> Self:
        """A copy with one more figure for tables and reports, in place of any of that name."""
        if not math.isfinite(value):
            raise InputError(f"The score {name} is {value}: give a finite number.")
        others = [extra for extra in self.extras if extra.name != name]
        return replace(self, extras=[*others, ExtraScore(name, float(value), note)])

    def rows(self) -> list[Row]:
        """For each set and protocol, a row for each section and one whose section is "total"."""
        labels = {"model": self.model.name, "subset": "all"}
        return with_same_columns(labels | row for scores in self.scores for row in scores.rows())
