"""Put analogy questions to a model."""

from collections.abc import Mapping

import numpy as np

from kw2v.errors import InputError
from kw2v.evaluation.analogy_scores import AnalogyScores, Answer, Outcome
from kw2v.evaluation.analogy_search import best_rows
from kw2v.evaluation.analogy_sets import AnalogySet, Question
from kw2v.model import Model


def score_analogies(model: Model, analogy_set: AnalogySet) -> AnalogyScores:
    sections = {name: questions for name, questions in analogy_set.sections.items() if questions}
    if not sections:
        raise InputError(f"{analogy_set.name} holds no analogy questions: add some.")
    answers = {name: _answer_all(model, questions) for name, questions in sections.items()}
    return AnalogyScores(analogy_set.name, answers)


def _answer_all(model: Model, questions: list[Question]) -> list[Answer]:
    words = {word for question in questions for word in question}
    # Only the very word counts: an analyzed or composed stand-in would change the question.
    rows = {word: model.index[key] for word in words if (key := model.key(word)) is not None}
    answers = {
        question: answer for question in questions if (answer := _unanswerable(question, rows))
    }
    asked = [question for question in dict.fromkeys(questions) if question not in answers]
    inputs = np.array([[rows[a], rows[b], rows[c]] for a, b, c, _ in asked], dtype=np.intp)
    for question, row in zip(asked, best_rows(model.unit_vectors, inputs), strict=True):
        outcome = Outcome.CORRECT if row == rows[question.expected] else Outcome.WRONG
        answers[question] = Answer(question, outcome, predicted=model.words[row])
    return [answers[question] for question in questions]


def _unanswerable(question: Question, rows: Mapping[str, int]) -> Answer | None:
    # Compared by row, since two spellings can be one key. This cause is checked first because
    # it is the set's fault, and no larger vocabulary would mend it.
    *inputs, expected = (rows.get(word, word) for word in question)
    if expected in inputs:
        return Answer(question, Outcome.ANSWER_IS_INPUT)
    if unknown := tuple(word for word in dict.fromkeys(question) if word not in rows):
        return Answer(question, Outcome.UNKNOWN_WORD, unknown_words=unknown)
    return None
