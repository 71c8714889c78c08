import csv
import io
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import numpy as np
import pytest
import requests

import kw2v
from kw2v.errors import InputError, SettingError
from kw2v.explorer.app import wording

QUIETLY = {"open_browser": False, "wait": False}


def get(url, path="", headers=None, **values):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url + path, params=values, headers=headers, timeout=30)


def ask(explorer, query, number=0, **values):
    return get(explorer.url, f"models/{number}/neighbours", q=query, **values).json()


def test_a_word_gives_its_reading_and_neighbours_with_counts(explorer, model):
    answer = ask(explorer, "커피를", topn=5)
    [term] = answer["terms"]
    assert (term["route"], term["tokens"]) == ("analyzed", ["커피", "를"])
    assert term["keys"] == [{"word": "커피", "count": model.counts[model.index["커피"]]}]
    assert answer["neighbours"] == [
        {"word": word, "cosine": pytest.approx(cosine), "count": model.counts[model.index[word]]}
        for word, cosine in model.most_similar("커피", topn=5)
    ]


def test_a_formula_is_calculated(explorer, model):
    answer = ask(explorer, "한국 + 도쿄 - 서울", topn=3)
    assert [term["sign"] + term["word"] for term in answer["terms"]] == ["+한국", "+도쿄", "-서울"]
    expected = [word for word, _ in model.calc("한국 + 도쿄 - 서울", 3)]
    assert [row["word"] for row in answer["neighbours"]] == expected


def test_three_points_keep_their_distances_on_the_map(explorer, model):
    answer = ask(explorer, "한국", topn=2)
    asked, *others = np.array(answer["points"])
    for point, row in zip(others, answer["neighbours"], strict=True):
        assert ((point - asked) ** 2).sum() == pytest.approx(2 - 2 * row["cosine"], abs=1e-4)


def test_every_key_can_be_asked_for(explorer, odd_words):
    for word in odd_words:
        assert ask(explorer, word, 1)["terms"][0]["keys"] == [{"word": word, "count": None}]


@pytest.mark.parametrize(
    ("query", "values", "headline", "cause"),
    [
        ("한귝", {}, "unknown_word", "한국"),
        ("한국 +", {}, "bad_query", "lacks a word"),
        ("", {}, "bad_query", "lacks a word"),
        ("가" * 201, {}, "bad_query", "200 characters"),
        ("한국", {"topn": 201}, "bad_query", "at most 200"),
        ("한국", {"topn": 0}, "bad_query", "1 or more"),
        ("한국", {"map": "umap"}, "bad_query", "pca or tsne"),
    ],
)
def test_a_mistake_is_named(explorer, query, values, headline, cause):
    answer = ask(explorer, query, **values)
    assert answer["headline"] == headline
    assert cause in answer["error"]


def test_examples_come_from_a_given_corpus_with_inflected_words_marked(model):
    texts = ["어제 본 영화는 지루했다", "커피가 맛있다"]
    with kw2v.explore(model, corpus=texts, **QUIETLY) as explorer:
        found = get(explorer.url, "models/0/examples", word="지루하다").json()
    marked = [["어제", False], ["본", False], ["영화는", False], ["지루했다", True]]
    assert (found["total"], found["passages"]) == (1, [marked])


def test_a_saved_table_holds_no_formula(explorer):
    content = get(explorer.url, "models/1/neighbours.csv", q="=1+1").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["query"] for row in rows} == {"'=1+1"}
    assert {"'@me", "'-", 'a"b,c', "한국"} < {row["word"] for row in rows}
    assert float(rows[-1]["cosine"]) < 0


@pytest.mark.parametrize("path", ["", "static/page.js", "models/0/examples?word=한국"])
def test_other_host_names_are_refused(explorer, path):
    port = urlsplit(explorer.url).port
    for host, status in (("localhost", 200), ("other.test", 400), ("localhost.other.test", 400)):
        assert get(explorer.url, path, {"Host": f"{host}:{port}"}).status_code == status


def test_it_listens_on_loopback_until_closed(model_folder):
    with kw2v.explore([model_folder, str(model_folder)], **QUIETLY) as explorer:
        listener = explorer._server.socket
        assert listener.getsockname()[0] == "127.0.0.1"
        assert "<h2>small (2)</h2>" in get(explorer.url).text
        assert get(explorer.url, "models/2/neighbours", q="한국").status_code == 404
    assert listener.fileno() == -1


def test_the_page_follows_the_browsers_language(explorer):
    assert 'lang="ko"' in get(explorer.url, headers={"Accept-Language": "ko-KR,ko;q=0.9"}).text
    assert 'lang="en"' in get(explorer.url, headers={"Accept-Language": "fr"}).text


def test_both_languages_say_the_same_things():
    english, korean = (
        {key: set(re.findall(r"{\w+}", text)) for key, text in wording(language).items()}
        for language in ("en", "ko")
    )
    assert english == korean


def test_impossible_settings_are_refused(model):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for settings, cause in [
            ({"port": taken.getsockname()[1]}, "in use"),
            ({"port": 70000}, "65535"),
            ({"language": "fr"}, "en or ko"),
            ({"text_column": "review"}, "none was given"),
        ]:
            with pytest.raises(SettingError, match=cause):
                kw2v.explore(model, **settings, **QUIETLY)
    for models in ([], model.wv):
        with pytest.raises(InputError, match="kw2v models"):
            kw2v.explore(models, **QUIETLY)


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_the_command_prints_its_address_and_stops_cleanly(model_folder):
    line = [sys.executable, "-m", "kw2v", "explore", model_folder, "--no-browser", "--language=ko"]
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A test run in the background would pass on its deafness to Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "kw2v 탐색기" in get(process.stdout.readline().strip()).text
            process.send_signal(signal.SIGINT)
            _, notes = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, len(notes.splitlines())) == (0, 1)
