import json
import unicodedata

import numpy as np
import pytest

import kw2v
from kw2v.cli import main
from kw2v.errors import InputError, SettingError
from kw2v.evaluation import AnalogySet, Comparison, Question, read_set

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
    assert total(model, "한국은 서울 일본은 도쿄").split_word == 1
    assert total(model, "한국 서울 일본 먹다").unknown_word == 1


def test_misses_keep_the_models_answer_and_the_missing_words(model):
    scores = kw2v.evaluate(model, questions(RIGHT, UNKNOWN, WRONG, UNKNOWN)).analogies[0]
    [miss] = scores.misses("수도")
    assert (miss.question.expected, miss.predicted) == ("중국", "도쿄")
    assert scores.missing_words() == [("몽골", 2), ("울란바토르", 2)]


def test_the_frame_gives_sections_and_a_total_weighted_by_questions(model, tmp_path):
    file = tmp_path / "set.txt"
    file.write_text(f": 가\n{RIGHT}\n: 나\n{WRONG}\n{WRONG}\n{UNKNOWN}\n", encoding="utf-8")
    result = kw2v.evaluate(model, str(file))
    assert result.to_frame()[["set", "section", "accuracy", "coverage"]].values.tolist() == [
        ["set.txt", "가", 1, 1],
        ["set.txt", "나", 0, 2 / 3],
        ["set.txt", "total", 0.25, 0.75],
    ]


def test_several_sets_are_scored_once_each(model):
    first, second = questions(RIGHT, name="first"), questions(WRONG, name="second")
    result = kw2v.evaluate(model, [first, second, first])
    assert [(s.name, s.total.correct) for s in result.analogies] == [("first", 1), ("second", 0)]


def test_mistakes_name_their_fix(model):
    with pytest.raises(SettingError, match="builtin"):
        kw2v.evaluate(model, [])
    with pytest.raises(InputError, match="no analogy questions"):
        kw2v.evaluate(model, questions())
    with pytest.raises(InputError, match="rename"):
        kw2v.evaluate(model, [questions(RIGHT), questions(WRONG)])
    with pytest.raises(InputError, match=r"kw2v\.load"):
        kw2v.evaluate("models/nsmc", questions(RIGHT))
    with pytest.raises(SettingError, match="top_k"):
        kw2v.evaluate(model, top_k=0)
    with pytest.raises(InputError, match="not numbers"):
        kw2v.evaluate(kw2v.Model(["가"], np.array([[np.nan]]), model.tokenizer))


@pytest.mark.parametrize(("top_k", "accuracy"), [(1, 0), (2, 1)])
def test_top_k_stands_beside_top_1(model, top_k, accuracy):
    [row, _] = kw2v.evaluate(model, questions("한국 서울 일본 도시"), top_k=top_k).rows()
    assert (row["accuracy"], row["cosmul_accuracy"]) == (0, 0)
    assert (row["top_k_accuracy"], row["cosmul_top_k_accuracy"]) == (accuracy, accuracy)


def test_an_added_score_replaces_its_namesake_and_shows_in_a_notebook(model):
    result = kw2v.evaluate(model, questions(RIGHT, name="<i>"))
    added = result.with_score("probe", 0.5).with_score("probe", 0.875, note="<b>")
    assert [row["value"] for row in added.rows()] == [None, None, 0.875]
    assert not result.extras
    page = added._repr_html_()
    assert all(part in page for part in ("0.875", "&lt;i&gt;", "&lt;b&gt;"))


def test_models_are_compared_on_what_all_can_answer(model):
    smaller = kw2v.Model(model.words[:4], model.vectors[:4], model.tokenizer)
    asked = questions(RIGHT, WRONG)
    rows = Comparison(kw2v.evaluate(each, asked) for each in (model, smaller)).rows()
    totals = [row for row in rows if row["section"] == "total"]
    assert [(r["subset"], r["model"], r["questions"], r["accuracy"]) for r in totals] == [
        ("all", "model", 2, 0.5),
        ("all", "model (2)", 2, 0.5),
        ("shared", "model", 1, 1),
        ("shared", "model (2)", 1, 1),
    ]


def test_the_command_tells_apart_models_in_folders_of_one_name(model, tmp_path, capsys):
    folders = [str(tmp_path / parent / "model") for parent in "ab"]
    for folder in folders:
        model.save(folder)
    assert main(["evaluate", *folders, "--json", "--report", str(tmp_path / "r.html")]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert {(row["model"], row["set"]) for row in rows} == {
        (folder, "builtin (model-written)") for folder in folders
    }
    assert folders[1] in (tmp_path / "r.html").read_text("utf-8")
    assert main(["evaluate", folders[0], "--top-k", "3"]) == 0
    assert "top-3" in capsys.readouterr().out


def test_accuracy_equals_gensims_on_a_public_set(data):
    file = data / "eval" / "word_analogy_korean.txt"
    asked = [q for section in read_set(file).sections.values() for q in section]
    rng = np.random.default_rng(1)
    vectors = {word: rng.normal(size=32) for question in asked for word in question}
    # Placing some answers near their inputs makes part of the set solvable.
    for _, _, c, expected in asked[::3]:
        vectors[expected] = vectors[c] + rng.normal(scale=0.5, size=32)
    words = [word for row, word in enumerate(vectors) if row % 20]
    model = kw2v.Model(words, np.array([vectors[w] for w in words]), kw2v.Tokenizer("whitespace"))
    accuracy, _ = model.wv.evaluate_word_analogies(file, dummy4unknown=True)
    score = kw2v.evaluate(model, file).analogies[0].total
    assert score.accuracy == accuracy > 0.05
    assert score.answer_is_input == 217
