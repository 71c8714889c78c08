import csv
import json
import re
from dataclasses import replace

import pytest

from kw2v.errors import InputError, SettingError
from kw2v.evaluation import Question, RatedPair, Result, read_sets
from kw2v.evaluation.analogy_scores import AnalogyScores, Answer, Outcome, Protocol
from kw2v.evaluation.projection import Arrow
from kw2v.evaluation.result import ModelSummary
from kw2v.evaluation.similarity import SimilarityScores
from kw2v.report import write_report
from kw2v.report.wording import Wording

QUESTION = Question("한국", "서울", "일본", "도쿄")
RIGHT = Answer(QUESTION, Outcome.CORRECT, "도쿄", 1, 1)
WRONG = Answer(QUESTION, Outcome.WRONG, "오사카", 3)
UNKNOWN = Answer(QUESTION, Outcome.UNKNOWN_WORD, missing_words=("일본",))
RECORD = {
    "settings": {"window": 7},
    "engine": "fast",
    "losses": [2.5, 1.75, None, 1.5],
    "loss_method": "sampled",
    "seconds": 3.0,
    "corpus": {"records": 1_000, "tokens": 12_345},
    "versions": {"gensim": "4.4.0"},
}


def result(*answers, name="reviews", set_name="capitals", section="수도", record=RECORD, **more):
    model = ModelSummary(name, 1_200, 100, {"analyzer": "mecab"}, "1.0.3", record)
    return Result(model, [AnalogyScores(set_name, {section: list(answers)}, 10, **more)])


@pytest.fixture
def render(tmp_path):
    def text(results, ending="html", **options):
        path = write_report(results, tmp_path / "new" / f"report.{ending}", **options)
        return path.read_text("utf-8")

    return text


def visible(page):
    return " ".join(re.sub(r"<[^>]*>|&nbsp;", " ", page.partition("<body>")[2]).split())


def test_the_page_shows_scores_misses_and_the_run(render):
    scored = result(RIGHT, WRONG, WRONG, UNKNOWN).with_score("Linear probe", 0.8125, "on NSMC")
    text = visible(render(scored, note="A synthetic corpus."))
    for fact in [
        "수도 25.0% – 75.0% 33.3% 75.0% 25.0% 25.0% 4",
        "수도 4 1 3 1 0 0",
        "일본 → 도쿄 2/3 오사카 2 한국 : 서울 = 일본 : 오사카 expected word: rank 3",
        "0.8125 on NSMC",
        *["A synthetic corpus.", "12,345 tokens", "window=7", "mecab", "gensim 4.4.0"],
        *["Epoch 2: 1.7500", "Measured as: sampled"],
    ]:
        assert fact in text


def test_composed_scores_come_with_their_control(render):
    composed = result(
        RIGHT, WRONG, RIGHT._replace(solved_by_control=True), protocol=Protocol.COMPOSED
    )
    assert "composed vectors 66.7% Random control 33.3%" in visible(render(composed))


def test_similarity_is_shown_even_where_it_is_undefined(render):
    cosines = [(RatedPair("가", "나", rating), -rating / 10) for rating in range(4)]
    rated = [
        SimilarityScores("reversed", cosines, frozenset()),
        SimilarityScores("unknown", [(cosines[0][0], None)], frozenset("가")),
    ]
    both = replace(result(RIGHT), similarities=rated)
    text = visible(render([both, both]))
    assert "reviews -1.000 [-1.000, -1.000] -1.000 100.0% 4" in text
    assert "reviews – – – 0.0% 1" in text


def test_korean_has_every_sentence_and_names_every_builtin_section(render):
    english, korean = Wording("en").texts, Wording("ko").texts
    assert english.keys() == korean.keys()
    [builtin] = read_sets()
    assert korean["sections"].keys() == builtin.sections.keys()
    page = render(result(RIGHT, WRONG, set_name=builtin.name, section="kinship"), language="ko")
    assert '<html lang="ko">' in page
    assert "친족어 50.0%" in visible(page)


def test_the_page_loads_nothing_else(render):
    assert not re.search(r'src=|href="(?!#)|url\((?!#)|@import|<script', render(result(WRONG)))


@pytest.mark.parametrize(("ending", "escaped"), [("html", "&lt;script&gt;"), ("md", r"\<script\>")])
def test_markup_in_any_text_stays_text(render, ending, escaped):
    markup = "<script>alert(1)</script>"
    marked = result(
        Answer(Question(markup, markup, markup, markup), Outcome.WRONG, markup),
        UNKNOWN._replace(missing_words=(markup,)),
        name=markup,
        set_name=markup,
        section=markup,
        record={**RECORD, "settings": {markup: [markup]}, "loss_method": markup},
        arrows={markup: [Arrow((markup, markup), (0, 0), (1, 1))]},
    ).with_score(markup, 1, markup)
    page = render([marked, marked], ending, note=markup)
    assert "<script>" not in page
    assert escaped in page


def test_models_stand_side_by_side_even_with_one_name_or_different_sets(render):
    text = visible(render([result(RIGHT), result(WRONG), result(RIGHT, set_name="kinship")]))
    assert re.search(r"수도 reviews 100.0% [\d.%– ]+ reviews \(2\) 0.0%", text)
    assert "kinship Analogies, exact words – – 100.0%" in text
    assert "Only what all models can answer" in text


def test_foreign_vectors_that_can_answer_nothing_still_get_a_report(render):
    text = visible(render([result(UNKNOWN, record={}), result(RIGHT)]))
    assert "no record of their training" in text
    assert "nothing that all models can answer" in text


def test_every_format_holds_the_same_figures(render):
    scored = result(RIGHT, WRONG, section="=1+1|2").with_score("@drift", -0.5)
    saved = json.loads(render(scored, "json"))
    assert saved["scores"] == scored.rows()
    assert saved["models"][0]["record"] == RECORD
    table = render(scored, "CSV")
    assert table.startswith("\ufeff")
    first, _, extra = csv.DictReader(table.splitlines())
    assert (first["section"], first["accuracy"]) == ("'=1+1|2", "0.5")
    assert (extra["set"], extra["value"]) == ("'@drift", "-0.5")
    assert "--:|\n| =1+1\\|2 | 50.0% |" in render(scored, "md")


def test_mistakes_name_their_fix(render):
    with pytest.raises(InputError, match="evaluate"):
        render([])
    with pytest.raises(SettingError, match=r"\.html"):
        render(result(RIGHT), "pdf")
    with pytest.raises(SettingError, match="en or ko"):
        render(result(RIGHT), language="kr")
