import numpy as np
import pytest

import kw2v
from kw2v.evaluation import AnalogySet, crossed, read_sets
from kw2v.evaluation.candidates import asks_about_inflection

NOUNS = ["밥", "책", "학교", "사람"]
CASES = crossed([("밥", "밥을"), ("책", "책을"), ("사람", "사람을")])
COMPOUNDS = crossed([("밥", "학교밥"), ("책", "학교책")])
SET = AnalogySet("set", {"case": CASES, "compound": COMPOUNDS})


def model(vectors, analyzer="mecab"):
    return kw2v.Model([*NOUNS, "을", "는"], vectors, kw2v.Tokenizer(analyzer))


def test_inflected_sections_get_a_second_protocol_that_stays_apart():
    rows = kw2v.evaluate(model(np.eye(6, 200)), SET).rows()
    assert [(r["protocol"], r["section"], r["correct"], r["split_word"]) for r in rows] == [
        ("exact", "case", 0, 6),
        ("exact", "compound", 0, 2),
        ("exact", "total", 0, 8),
        ("composed", "case", 6, 0),
        ("composed", "total", 6, 0),
    ]
    assert [row["control_accuracy"] for row in rows] == [None, None, None, 1, 1]


def test_the_control_owes_nothing_to_the_models_vectors():
    composed = kw2v.evaluate(model(np.zeros((6, 200))), SET).analogies[1].total
    assert (composed.accuracy, composed.control_accuracy) == (0, 1)


def test_a_word_with_an_unknown_part_is_not_composed():
    asked = AnalogySet("set", {"case": crossed([("밥", "밥을"), ("책", "책을"), ("책", "책에서")])})
    composed = kw2v.evaluate(model(np.eye(6)), asked).analogies[1]
    assert composed.missing_words() == [("책에서", 4)]


@pytest.mark.parametrize(("analyzer", "composed"), [("mecab", False), ("whitespace", True)])
def test_no_second_protocol_if_declined_or_if_nothing_composes(analyzer, composed):
    result = kw2v.evaluate(model(np.eye(6), analyzer), SET, composed=composed)
    assert [scores.protocol for scores in result.analogies] == ["exact"]


def test_dictionary_forms_are_not_inflected():
    assert not any(map(asks_about_inflection, read_sets()[0].sections.values()))


@pytest.mark.parametrize(
    ("name", "inflected"),
    [
        ("kor_analogy_semantic.txt", [False] * 2),
        ("kor_analogy_syntactic.txt", [True] * 4),
        ("word_analogy_korean.txt", [False] * 5 + [True] * 5),
    ],
)
def test_the_public_syntactic_sections_are_the_inflected_ones(data, name, inflected):
    [found] = read_sets(data / "eval" / name)
    assert [*map(asks_about_inflection, found.sections.values())] == inflected
