"""Texts, token lists and words, as Python users hold them."""

import numpy as np
import pandas as pd
import pytest

import kw2v
from kw2v import Corpus, Tokenizer
from kw2v.errors import InputError
from kw2v.text import batches

# Mecab would cut 보다 and 여서 again.
TOKENS = [["더빙", "보다", "여서", "없다"], ["it's", "a\\b", '"'], []] * 3
FILLED = [tokens for tokens in TOKENS if tokens]


def save_lines(frame, path):
    path.write_text("\n".join(map(str, frame["tokens"])), encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.csv", pd.DataFrame.to_csv),
        ("a.csv", lambda frame, path: frame.to_csv(path, index=False)),
        ("a.parquet", pd.DataFrame.to_parquet),
        ("a.xlsx", pd.DataFrame.to_excel),
        ("a.jsonl", lambda frame, path: frame.to_json(path, orient="records", lines=True)),
        ("a.txt", save_lines),
    ],
)
def test_a_saved_column_of_token_lists_is_still_tokens(tmp_path, name, save):
    save(pd.DataFrame({"tokens": TOKENS}), tmp_path / name)
    corpus = Corpus.build(tmp_path / name, join_names=True)
    assert (list(corpus), corpus.tokenizer.analyzer) == (FILLED, "pretokenized")


def test_printed_lists_in_python_are_tokens_and_lists_of_sentences_are_not():
    for printed in (map(str, TOKENS), (str(np.array(tokens)) for tokens in TOKENS)):
        assert list(Corpus.build(pd.Series(printed))) == FILLED
    assert next(iter(Corpus.build(iter(["['사과를 먹었다', '물을 마셨다']"]))))[:2] == [
        "사과",
        "를",
    ]
    with pytest.raises(InputError, match="text inside a list"):
        Corpus.build([["사과를 많이 먹었다", "물을 조금 마셨다"]])


def test_raw_files_and_token_files_do_not_mix(tmp_path):
    save_lines({"tokens": TOKENS}, tmp_path / "a.txt")
    (tmp_path / "b.txt").write_text("사과를 먹었다", encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.txt and b\.txt"):
        Corpus.build(tmp_path)


def test_stop_words_apply_to_token_lists():
    corpus = Corpus.build(TOKENS, Tokenizer(stop_words=["보다"]), join_names=True)
    assert (next(iter(corpus)), corpus.tokenizer.analyzer) == (["더빙", "여서", "없다"], "mecab")


def test_a_model_from_token_lists_takes_them_and_warns_of_raw_text(capsys):
    batches._warn_once.cache_clear()
    model = kw2v.train(TOKENS * 10, vector_size=50, sample=0)
    encoder = model.encoder()
    assert encoder.decode(encoder(FILLED)) == FILLED
    mean = np.mean([model[token] for token in TOKENS[0]], axis=0)
    np.testing.assert_allclose(model.sentence_vectors(TOKENS)[0], mean, atol=1e-6)
    assert "only at spaces" not in capsys.readouterr().err
    encoder(["더빙을 보았다"] * 10)
    assert 'train(token_lists, "okt")' in capsys.readouterr().err


def test_with_its_analyzer_named_it_reads_raw_text(tmp_path):
    tagged = ["KBS/Alpha", "영화/Noun", "가/Josa", "좋다/Adjective"]
    kw2v.train([tagged] * 50, "okt", vector_size=50, sample=0).save(tmp_path / "m")
    model = kw2v.load(tmp_path / "m")
    assert model.key("영화") == "영화/Noun"
    model.encoder().save(tmp_path / "e.zip")
    encoder = kw2v.Encoder.load(tmp_path / "e.zip")
    assert encoder.decode(encoder("KBS 영화가 좋았다")) == encoder.decode(encoder([tagged]))
    assert encoder.decode(encoder([tagged])) == [tagged]
    later = kw2v.train([["영화", "영화/Noun"]] * 10, start_from=model, sample=0)
    counts = dict(zip(later.words, later.counts, strict=True))
    assert (counts["영화"], counts["영화/Noun"]) == (10, 60)


def test_a_column_with_gaps_or_one_text_gives_a_row_each(model):
    rows = model.sentence_vectors(pd.Series(["커피", None]))
    assert np.array_equal(rows, [model["커피"], np.zeros(50)])
    assert model.sentence_vectors("커피를 마셨다").shape == (1, 50)


@pytest.mark.parametrize("words", [pd.DataFrame({"단어": ["커피"]}), [("커피", "NNG")], [["커피"]]])
def test_what_is_not_a_list_of_words_is_refused(model, words):
    for use in (
        lambda: Tokenizer(stop_words=words),
        lambda: kw2v.grow_lexicon(model, words),
        lambda: kw2v.examples(model, words),
        lambda: model.doesnt_match(words),
    ):
        with pytest.raises(InputError, match="Give the words"):
            use()


def test_many_texts_are_shared_among_processes(sentences, monkeypatch):
    monkeypatch.setattr(batches, "CHARACTERS_PER_WORKER", 1000)
    tokenizer, texts = Tokenizer(user_words=["커피를"]), ["", *sentences[:500], "", ""]
    shared, alone = batches.tokenized(tokenizer, texts, workers=3), tokenizer.tokenize_many(texts)
    assert list(shared.tagged()) == list(alone.tagged())
    assert shared.keys == alone.keys
