import pytest

import kw2v
from kw2v import Corpus, Tokenizer

TEXTS = [
    *["세종대왕이 한글을 만들었다", "세종 때의 일이다", "페르시아어를 배운다", "학생들이 왔다"]
    * 10,
    *["한국 영화를 보았다"] * 30,
    *["한국영화를 보았다"] * 10,
    "",
    "...",
]


@pytest.mark.parametrize("options", [{}, {"tagged": True}, {"pos": "noun"}])
def test_the_tokenizer_joins_what_the_corpus_joined(options):
    corpus = Corpus.build(TEXTS, Tokenizer(**options), join_names=True)
    tokenizer, texts = corpus.tokenizer, list(corpus.texts())
    assert tokenizer.names == ("세종대왕", "페르시아어")
    assert [tokenizer.form(tokens[0]) for tokens in list(corpus)[:3]] == [
        "세종대왕",
        "세종",
        "페르시아어",
    ]
    assert list(corpus) == list(map(tokenizer, texts)) == list(tokenizer.tokenize_many(texts))
    assert corpus.counts.min() > 0
    assert tokenizer("세종 대왕") == Tokenizer(**options)("세종 대왕")
    assert list(tokenizer.tokenize_many([""])) == [[]]


def test_a_name_that_ends_like_a_particle_is_joined_where_it_is_also_read_whole():
    split, whole = "카이로 및", "카이로에서"
    assert (Tokenizer()(split)[:2], Tokenizer()(whole)[0]) == (["카이", "로"], "카이로")
    assert Corpus.build([split] * 10, join_names=True).tokenizer.names == ()
    assert next(iter(Corpus.build([split, whole] * 10, join_names=True)))[0] == "카이로"


def test_no_user_word_is_swallowed_and_no_stop_word_is_made():
    tokenizer = Tokenizer(user_words=["대왕"], stop_words=["페르시아어"])
    keys = set(Corpus.build(TEXTS, tokenizer, join_names=True).tokens.keys)
    assert "대왕" in keys
    assert not keys & {"세종대왕", "페르시아어"}


def test_training_joins_by_default_and_saves_the_names(tmp_path):
    kw2v.train(TEXTS, vector_size=50).save(tmp_path)
    model = kw2v.load(tmp_path)
    assert model.lookup("세종대왕은").keys == ("세종대왕",)
    assert "세종대왕" not in kw2v.train(TEXTS, vector_size=50, join_names=False)
