"""What became of each analogy question, and the figures that follow from it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Any, Self

from kw2v.evaluation.analogy_sets import Question


class Outcome(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    UNKNOWN_WORD = "unknown_word"
    ANSWER_IS_INPUT = "answer_is_input"


@dataclass(frozen=True)
class Answer:
    question: Question
    outcome: Outcome
    predicted: str | None = None
    unknown_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Score:
    """Counts and shares for one or more questions. An unanswerable question counts as wrong."""

    questions: int
    correct: int
    accuracy: float
    answerable: int
    coverage: float
    answerable_accuracy: float | None
    unknown_word: int
    answer_is_input: int

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> Self:
        outcomes = Counter(answer.outcome for answer in answers)
        questions, correct = outcomes.total(), outcomes[Outcome.CORRECT]
        answerable = correct + outcomes[Outcome.WRONG]
        return cls(
            questions=questions,
            correct=correct,
            accuracy=correct / questions,
            answerable=answerable,
            coverage=answerable / questions,
            answerable_accuracy=correct / answerable if answerable else None,
            unknown_word=outcomes[Outcome.UNKNOWN_WORD],
            answer_is_input=outcomes[Outcome.ANSWER_IS_INPUT],
        )


@dataclass(frozen=True, repr=False)
class AnalogyScores:
    """One model's answers to one set, by section."""

    name: str
    answers: dict[str, list[Answer]]

    @cached_property
    def sections(self) -> dict[str, Score]:
        return {section: Score.of(answers) for section, answers in self.answers.items()}

    @cached_property
    def total(self) -> Score:
        return Score.of(self._all_answers())

    def misses(self, section: str) -> list[Answer]:
        """The section's questions that could be answered, and were answered wrongly."""
        return [answer for answer in self.answers[section] if answer.outcome is Outcome.WRONG]

    def unknown_words(self) -> list[tuple[str, int]]:
        """Words that the model lacks, each with the number of questions it spoils, worst first."""
        words = (word for answer in self._all_answers() for word in answer.unknown_words)
        return Counter(words).most_common()

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "total": asdict(self.total),
            "sections": {section: asdict(score) for section, score in self.sections.items()},
        }

    def _all_answers(self) -> Iterable[Answer]:
        return chain.from_iterable(self.answers.values())

    def __repr__(self) -> str:
        total = self.total
        return f"<{self.name}: accuracy {total.accuracy:.1%}, coverage {total.coverage:.1%}>"
