"""Put analogy questions to a model."""

from itertools import chain

import numpy as np

from kw2v.errors import InputError
from kw2v.evaluation.analogy_scores import TOTAL_SECTION, AnalogyScores, Answer, Outcome, Protocol
from kw2v.evaluation.analogy_search import COSADD, COSMUL, rank_answers
from kw2v.evaluation.candidates import Candidates, asks_about_inflection
from kw2v.evaluation.projection import project
from kw2v.evaluation.sets import AnalogySet, Question, distinct_pairs, distinct_words
from kw2v.model import Model

Sections = dict[str, list[Question]]


def score_analogies(
    model: Model, analogy_set: AnalogySet, top_k: int, composed: bool
) -> list[AnalogyScores]:
    """Scores by the exact protocol, then by the composed one if it has anything to add."""
    name = analogy_set.name
    sections = {
        f"{section} (section)" if section == TOTAL_SECTION else section: questions
        for section, questions in analogy_set.sections.items()
        if questions
    }
    if not sections:
        raise InputError(f"{name} holds no analogy questions: add some.")
    exact = Candidates.exact(model, distinct_words(chain(*sections.values())))
    arrows = {
        section: project(distinct_pairs(questions), exact.rows, model.unit_vectors)
        for section, questions in sections.items()
    }
    scores = [AnalogyScores(name, _answer(sections, exact, top_k), top_k, arrows=arrows)]
    if composed and any(map(exact.is_split, exact.readings)):
        inflected = {s: each for s, each in sections.items() if asks_about_inflection(each)}
        candidates = exact.composing(distinct_words(chain(*inflected.values())))
        if candidates.composed:
            answers = _answer(inflected, candidates, top_k)
            scores.append(AnalogyScores(name, answers, top_k, Protocol.COMPOSED))
    return scores


def _answer(sections: Sections, candidates: Candidates, top_k: int) -> dict[str, list[Answer]]:
    return {name: _answer_section(each, candidates, top_k) for name, each in sections.items()}


def _answer_section(questions: list[Question], candidates: Candidates, top_k: int) -> list[Answer]:
    answers = {q: answer for q in questions if (answer := _unanswerable(q, candidates))}
    asked = [question for question in dict.fromkeys(questions) if question not in answers]
    rows = np.array([[candidates.rows[word] for word in q] for q in asked], np.intp).reshape(-1, 4)
    cosadd, cosmul = rank_answers(candidates.vectors, rows, top_k, [COSADD, COSMUL])
    by_control = np.zeros(len(asked), bool)
    if candidates.composed:
        unnamed = COSADD._replace(names_answers=False)
        by_control = rank_answers(candidates.random_vectors, rows, 1, [unnamed])[0].ranks == 1
    columns = (each.tolist() for each in (cosadd.answers, cosadd.ranks, cosmul.ranks, by_control))
    for question, row, rank, cosmul_rank, solved in zip(asked, *columns, strict=True):
        answers[question] = Answer(
            question,
            Outcome.CORRECT if rank == 1 else Outcome.WRONG,
            predicted=candidates.words[row],
            rank=rank if rank <= top_k else None,
            cosmul_rank=cosmul_rank if cosmul_rank <= top_k else None,
            solved_by_control=solved,
        )
    return [answers[question] for question in questions]


def _unanswerable(question: Question, candidates: Candidates) -> Answer | None:
    # The causes go from the set's fault, to the tokenizer's, to what more text would mend.
    # Words are compared by row, since two spellings can be one key.
    rows = candidates.rows
    *inputs, expected = [rows.get(word, word) for word in question]
    if expected in inputs:
        return Answer(question, Outcome.ANSWER_IS_INPUT)
    if missing := [word for word in question if word not in rows]:
        is_split = any(map(candidates.is_split, missing))
        outcome = Outcome.SPLIT_WORD if is_split else Outcome.UNKNOWN_WORD
        return Answer(question, outcome, missing_words=tuple(dict.fromkeys(missing)))
    return None
