"""Arrange results so that models stand side by side."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from kw2v.evaluation import Result
from kw2v.evaluation.analogy_scores import AnalogyScores, Score


@dataclass
class SetComparison:
    """The scores of every model that was given one set, by the model's label."""

    name: str
    models: dict[str, AnalogyScores] = field(default_factory=dict)

    def sections(self) -> dict[str, dict[str, Score]]:
        by_section: dict[str, dict[str, Score]] = {}
        for label, scores in self.models.items():
            for section, score in scores.sections.items():
                by_section.setdefault(section, {})[label] = score
        return by_section

    def totals(self) -> dict[str, Score]:
        return {label: scores.total for label, scores in self.models.items()}


def label_results(results: Iterable[Result]) -> dict[str, Result]:
    """Key each result by its model's name, numbered where a name repeats."""
    labelled: dict[str, Result] = {}
    for result in results:
        label, number = result.model.name, 1
        while label in labelled:
            number += 1
            label = f"{result.model.name} ({number})"
        labelled[label] = result
    return labelled


def compare_by_set(results: Mapping[str, Result]) -> list[SetComparison]:
    sets: dict[str, SetComparison] = {}
    for label, result in results.items():
        for scores in result.analogies:
            sets.setdefault(scores.name, SetComparison(scores.name)).models[label] = scores
    return list(sets.values())
