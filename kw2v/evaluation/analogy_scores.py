"""What became of each analogy question, and the figures that follow from it."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from kw2v.evaluation.intervals import interval, resampled_accuracies
from kw2v.evaluation.projection import Arrow
from kw2v.evaluation.sets import Question

TOTAL_SECTION = "total"


class Protocol(StrEnum):
    EXACT = "exact"
    COMPOSED = "composed"


class Outcome(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    UNKNOWN_WORD = "unknown_word"
    SPLIT_WORD = "split_word"
    ANSWER_IS_INPUT = "answer_is_input"


class Answer(NamedTuple):
    """The ranks are those of the expected word, and None below the top k."""

    question: Question
    outcome: Outcome
    predicted: str | None = None
    rank: int | None = None
    cosmul_rank: int | None = None
    missing_words: tuple[str, ...] = ()
    solved_by_control: bool = False

    @property
    def is_answerable(self) -> bool:
        return self.outcome in (Outcome.CORRECT, Outcome.WRONG)


@dataclass(frozen=True)
class Score:
    """Counts and shares for one or more questions. An unanswerable question counts as wrong."""

    questions: int
    correct: int
    accuracy: float
    accuracy_low: float | None
    accuracy_high: float | None
    control_accuracy: float | None
    answerable: int
    coverage: float
    answerable_accuracy: float | None
    top_k: int
    top_k_accuracy: float
    cosmul_accuracy: float
    cosmul_top_k_accuracy: float
    unknown_word: int
    split_word: int
    answer_is_input: int


@dataclass(frozen=True, repr=False)
class AnalogyScores:
    """One model's answers to one set under one protocol, by section."""

    name: str
    answers: dict[str, list[Answer]]
    top_k: int
    protocol: Protocol = Protocol.EXACT
    arrows: dict[str, list[Arrow]] = field(default_factory=dict)

    @cached_property
    def sections(self) -> dict[str, Score]:
        return {name: self._score(each, self._draws[name]) for name, each in self.answers.items()}

    @cached_property
    def total(self) -> Score:
        drawn = {name: each for name, each in self._draws.items() if each is not None}
        if not drawn:
            return self._score(self._all_answers, None)
        draws = [
            drawn.get(name, np.full_like(next(iter(drawn.values())), score.accuracy))
            for name, score in self.sections.items()
        ]
        sizes = [score.questions for score in self.sections.values()]
        return self._score(self._all_answers, np.average(draws, axis=0, weights=sizes))

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"set": self.name, "protocol": self.protocol.value, "section": name, **asdict(score)}
            for name, score in [*self.sections.items(), (TOTAL_SECTION, self.total)]
        ]

    def misses(self, section: str) -> list[Answer]:
        """The section's questions that could be answered, and were answered wrongly."""
        return [answer for answer in self.answers[section] if answer.outcome is Outcome.WRONG]

    def missing_words(self) -> list[tuple[str, int]]:
        """Words that the model lacks, each with the number of questions it spoils, worst first."""
        words = (word for answer in self._all_answers for word in answer.missing_words)
        return Counter(words).most_common()

    def answerable(self) -> set[Question]:
        return {answer.question for answer in self._all_answers if answer.is_answerable}

    def only(self, questions: Container[Any]) -> Self:
        kept = {n: [a for a in each if a.question in questions] for n, each in self.answers.items()}
        return replace(self, answers={name: each for name, each in kept.items() if each})

    @cached_property
    def _all_answers(self) -> list[Answer]:
        return [answer for answers in self.answers.values() for answer in answers]

    @cached_property
    def _draws(self) -> dict[str, np.ndarray | None]:
        return {
            name: resampled_accuracies(
                [a.question for a in each], [a.outcome is Outcome.CORRECT for a in each], number
            )
            for number, (name, each) in enumerate(self.answers.items())
        }

    def _score(self, answers: Sequence[Answer], draws: np.ndarray | None) -> Score:
        outcomes = Counter(answer.outcome for answer in answers)
        questions, correct = len(answers), outcomes[Outcome.CORRECT]
        answerable = correct + outcomes[Outcome.WRONG]
        low, high = interval(draws)
        control = sum(answer.solved_by_control for answer in answers) / questions
        return Score(
            questions=questions,
            correct=correct,
            accuracy=correct / questions,
            accuracy_low=low,
            accuracy_high=high,
            control_accuracy=control if self.protocol is Protocol.COMPOSED else None,
            answerable=answerable,
            coverage=answerable / questions,
            answerable_accuracy=correct / answerable if answerable else None,
            top_k=self.top_k,
            top_k_accuracy=sum(a.rank is not None for a in answers) / questions,
            cosmul_accuracy=sum(a.cosmul_rank == 1 for a in answers) / questions,
            cosmul_top_k_accuracy=sum(a.cosmul_rank is not None for a in answers) / questions,
            unknown_word=outcomes[Outcome.UNKNOWN_WORD],
            split_word=outcomes[Outcome.SPLIT_WORD],
            answer_is_input=outcomes[Outcome.ANSWER_IS_INPUT],
        )

    def __repr__(self) -> str:
        shares = f"accuracy {self.total.accuracy:.1%}, coverage {self.total.coverage:.1%}"
        return f"<{self.name}, {self.protocol}: {shares}>"
