import re
import runpy
import sys
from pathlib import Path

import pytest

import kw2v

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def output_of(monkeypatch, capsys):
    monkeypatch.syspath_prepend(SCRIPTS)

    def run(*command):
        monkeypatch.setattr(sys, "argv", list(map(str, command)))
        runpy.run_path(str(SCRIPTS / command[0]), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_keras_learns_with_both_embeddings(output_of, model_folder, tables):
    settings = ("--epochs", 10, "--batch-size", 8, "--max-length", 5)
    out = output_of("keras_sentiment.py", model_folder, *tables, *settings)
    assert "learned Embedding: 100.0%" in out
    assert "injected Embedding: 100.0%" in out


@pytest.mark.parametrize("sg", [0, 1])
def test_textbook_vectors_group_words_by_their_contexts(output_of, tmp_path, sg):
    kinds = {"과일 시장 접시": ["사과", "포도"], "도로 운전 바퀴": ["버스", "택시"]}
    lines = [f"{word} {context}\n" for context, words in kinds.items() for word in words]
    (tmp_path / "text.txt").write_text("".join(lines * 100), encoding="utf-8")
    settings = ("-o", tmp_path / "m", "--sg", sg, "--epochs", 5)
    out = output_of("textbook_word2vec.py", tmp_path / "text.txt", *settings)
    guessing, *_, last = map(float, re.findall(r"loss ([\d.]+)", out))
    assert last < 0.7 * guessing
    product, row = re.findall(r"W: +(\[.*\])", out)
    assert product == row
    model = kw2v.load(tmp_path / "m")
    assert [model.most_similar(word)[0][0] for word in ("사과", "버스")] == ["포도", "택시"]
