import json
import unicodedata

import numpy as np
import pytest

import kw2v
from kw2v.errors import InputError, SettingError
from kw2v.evaluation import AnalogySet, Question, read_analogy_set

VECTORS = {
    "한국": [1, 0, 0, 0],
    "서울": [1, 0, 0, 1],
    "일본": [0, 1, 0, 0],
    "도쿄": [0, 1, 0, 1],
    "중국": [0, 0, 1, 0],
    "usa": [0, 0, -1, 0],
    # Long enough to win any question if lengths were not normalized.
    "도시": [0, 0, 0, 50],
}
RIGHT = "한국 서울 일본 도쿄"
WRONG = "한국 서울 일본 중국"
UNKNOWN = "한국 서울 몽골 울란바토르"


@pytest.fixture(scope="module")
def model():
    vectors = np.array(list(VECTORS.values()), dtype=np.float32)
    return kw2v.Model(list(VECTORS), vectors, kw2v.Tokenizer("mecab"))


def questions(*lines, name="set"):
    return AnalogySet(name, {"수도": [Question(*line.split()) for line in lines]})


def total(model, *lines):
    return kw2v.evaluate(model, questions(*lines)).analogies[0].total


def test_unknown_words_count_as_wrong(model):
    score = total(model, RIGHT, *[UNKNOWN] * 9)
    assert (score.accuracy, score.coverage, score.answerable_accuracy) == (0.1, 0.1, 1.0)
    assert score.unknown_word == 9


@pytest.mark.parametrize(
    "line", ["서울 한국 도쿄 한국", "간디 인도 타고르 인도", "서울 USA 도쿄 usa"]
)
def test_an_answer_that_is_an_input_is_unanswerable(model, line):
    score = total(model, line)
    assert (score.answer_is_input, score.unknown_word, score.coverage) == (1, 0, 0)
    assert score.answerable_accuracy is None


def test_unicode_form_is_forgiven_but_a_word_is_never_analyzed(model):
    assert total(model, unicodedata.normalize("NFD", RIGHT)).correct == 1
    assert total(model, "한국은 서울 일본은 도쿄").unknown_word == 1


def test_misses_keep_the_models_answer_and_the_missing_words(model):
    scores = kw2v.evaluate(model, questions(RIGHT, UNKNOWN, WRONG, UNKNOWN)).analogies[0]
    [miss] = scores.misses("수도")
    assert (miss.question.expected, miss.predicted) == ("중국", "도쿄")
    assert scores.unknown_words() == [("몽골", 2), ("울란바토르", 2)]


def test_frame_and_dict_give_sections_and_a_total_weighted_by_questions(model, tmp_path):
    file = tmp_path / "set.txt"
    file.write_text(f": 가\n{RIGHT}\n: 나\n{WRONG}\n{WRONG}\n{UNKNOWN}\n", encoding="utf-8")
    result = kw2v.evaluate(model, str(file))
    assert result.to_frame()[["set", "section", "accuracy", "coverage"]].values.tolist() == [
        ["set.txt", "가", 1, 1],
        ["set.txt", "나", 0, 2 / 3],
        ["set.txt", "total", 0.25, 0.75],
    ]
    saved = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert saved["analogies"][0]["total"]["accuracy"] == 0.25
    assert saved["model"]["vocabulary_size"] == len(VECTORS)


def test_several_sets_are_scored_once_each(model):
    first, second = questions(RIGHT, name="first"), questions(WRONG, name="second")
    result = kw2v.evaluate(model, [first, second, first])
    assert [(s.name, s.total.correct) for s in result.analogies] == [("first", 1), ("second", 0)]


def test_mistakes_name_their_fix(model):
    with pytest.raises(SettingError, match="analogy file"):
        kw2v.evaluate(model, [])
    with pytest.raises(InputError, match="no analogy questions"):
        kw2v.evaluate(model, questions())
    with pytest.raises(InputError, match="rename"):
        kw2v.evaluate(model, [questions(RIGHT), questions(WRONG)])
    with pytest.raises(InputError, match=r"kw2v\.load"):
        kw2v.evaluate("models/nsmc", questions(RIGHT))


def test_accuracy_equals_gensims_on_a_public_set(data):
    file = data / "eval" / "word_analogy_korean.txt"
    asked = [q for section in read_analogy_set(file).sections.values() for q in section]
    rng = np.random.default_rng(1)
    vectors = {word: rng.normal(size=32) for question in asked for word in question}
    # Placing some answers near their inputs makes part of the set solvable.
    for _, _, c, expected in asked[::3]:
        vectors[expected] = vectors[c] + rng.normal(scale=0.5, size=32)
    words = [word for row, word in enumerate(vectors) if row % 20]
    model = kw2v.Model(words, np.array([vectors[w] for w in words]), kw2v.Tokenizer("whitespace"))
    accuracy, _ = model.wv.evaluate_word_analogies(file, dummy4unknown=True)
    assert kw2v.evaluate(model, file).analogies[0].total.accuracy == accuracy > 0.05
