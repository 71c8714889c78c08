"""The outcome of an evaluation: plain data, with everything that a report shows."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from kw2v.evaluation.analogy_scores import AnalogyScores

if TYPE_CHECKING:
    import pandas as pd

TOTAL_SECTION = "total"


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
class Result:
    model: ModelSummary
    analogies: list[AnalogyScores]
    kw2v_version: str = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each section, then one for its set, whose section is "total"."""
        return [
            {"model": self.model.name, "set": scores.name, "section": section, **asdict(score)}
            for scores in self.analogies
            for section, score in [*scores.sections.items(), (TOTAL_SECTION, scores.total)]
        ]

    def to_frame(self) -> "pd.DataFrame":
        """`rows()` as a DataFrame. Accuracy and coverage run from 0 to 1."""
        import pandas as pd

        return pd.DataFrame(self.rows()).astype({"answerable_accuracy": float})

    def to_dict(self) -> dict[str, Any]:
        """The model's description and every figure, ready for JSON."""
        return {
            "model": asdict(self.model),
            "analogies": [scores.to_dict() for scores in self.analogies],
            "kw2v_version": self.kw2v_version,
        }
