import re
from dataclasses import replace

import pytest

from kw2v.errors import InputError
from kw2v.evaluation import Question, Result
from kw2v.evaluation.analogy_scores import AnalogyScores, Answer, Outcome
from kw2v.evaluation.result import ModelSummary
from kw2v.report import write_report
from kw2v.report.loss_curve import loss_curve

QUESTION = Question("한국", "서울", "일본", "도쿄")
RIGHT = Answer(QUESTION, Outcome.CORRECT, "도쿄")
WRONG = Answer(QUESTION, Outcome.WRONG, "오사카")
UNKNOWN = Answer(QUESTION, Outcome.UNKNOWN_WORD, unknown_words=("일본",))
RECORD = {
    "settings": {"window": 7},
    "engine": "fast",
    "losses": [2.5, 1.75, 1.5],
    "seconds": 3.0,
    "corpus": {"records": 1_000, "tokens": 12_345},
    "versions": {"gensim": "4.4.0"},
}


def result(*answers, name="reviews", set_name="capitals", section="수도", record=RECORD):
    model = ModelSummary(name, 1_200, 100, {"analyzer": "mecab"}, "1.0.3", record)
    return Result(model, [AnalogyScores(set_name, {section: list(answers)})], "0.1")


@pytest.fixture
def render(tmp_path):
    def page(results, **options):
        return write_report(results, tmp_path / "new" / "report.html", **options).read_text("utf-8")

    return page


def visible(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page.partition("<body>")[2]).split())


def test_the_page_shows_scores_misses_and_the_run(render):
    text = visible(render(result(RIGHT, WRONG, WRONG, UNKNOWN), note="A synthetic corpus."))
    assert "수도 25.0% 75.0% 33.3% 1 4 1 0" in text
    assert "한국 : 서울 = 일본 : ? 도쿄 오사카" in text
    for fact in ["A synthetic corpus.", "12,345 tokens", "window 7", "mecab", "Epoch 2: 1.7500"]:
        assert fact in text


def test_the_page_loads_nothing_else(render):
    assert not re.search(r"src=|href=|url\(|@import|<script", render(result(RIGHT, WRONG)))


def test_markup_in_any_text_stays_text(render):
    markup = "<script>alert(1)</script>"
    question = Question(markup, markup, markup, markup)
    marked = result(
        Answer(question, Outcome.WRONG, markup),
        replace(UNKNOWN, unknown_words=(markup,)),
        name=markup,
        set_name=markup,
        section=markup,
        record={"settings": {markup: [markup]}},
    )
    page = render([marked, marked], note=markup)
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)" in page


def test_models_stand_side_by_side_even_with_one_name_or_different_sets(render):
    text = visible(render([result(RIGHT), result(WRONG), result(RIGHT, set_name="kinship")]))
    assert re.search(r"수도 reviews 100.0% [\d.% ]+ reviews \(2\) 0.0%", text)
    assert re.search(r"Analogies: kinship .* 수도 reviews \(3\) 100.0%", text)


def test_foreign_vectors_that_can_answer_nothing_still_get_a_report(render):
    text = visible(render(result(UNKNOWN, record={})))
    assert "수도 0.0% 0.0% – 0 1 1 0" in text
    assert "no record of their training" in text


def test_a_long_list_of_misses_is_thinned_and_says_so(render):
    text = visible(render(result(*[WRONG] * 1_000)))
    assert "25 of 1,000 shown" in text
    assert text.count("오사카") == 25


def test_no_results_is_an_error(render):
    with pytest.raises(InputError, match="evaluate"):
        render([])


def test_a_falling_loss_runs_from_top_left_to_bottom_right():
    assert [(p.x, p.y) for p in loss_curve([3.0, 1.5, 1.0])] == [(0, 0), (0.5, 0.75), (1, 1)]
    assert [p.y for p in loss_curve([2.0, 2.0])] == [0, 0]
