import unicodedata

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec
from hypothesis import given, settings
from hypothesis import strategies as st

import kw2v
from kw2v import Model, Tokenizer
from kw2v.errors import InputError, UnknownWordError
from kw2v.model.formula import parse_formula


def model_of(words, **tokenizing):
    vectors = np.random.default_rng(0).normal(size=(len(words), 8))
    return Model(words, vectors, Tokenizer(**tokenizing))


def test_answers_equal_gensims(model):
    assert isinstance(model.wv, KeyedVectors)
    theirs = model.wv.most_similar(["한국", "도쿄"], ["서울"])
    ours = model.calc("한국 + 도쿄 - 서울")
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-5)
    assert ours[0][0] == "일본"
    assert model.similarity("커피", "사과") == pytest.approx(
        model.wv.similarity("커피", "사과"), abs=1e-5
    )
    assert model.doesnt_match("서울 도쿄 커피 베이징") == "커피"


@pytest.mark.parametrize(
    ("word", "route", "keys"),
    [
        ("오타와", "key", ("오타와",)),
        (unicodedata.normalize("NFD", "오타와"), "key", ("오타와",)),
        (" KBS", "key", ("kbs",)),
        ("지루했다", "analyzed", ("지루하다",)),
        ("사과를", "analyzed", ("사과",)),
        ("사과 주스", "composed", ("사과", "주스")),
    ],
)
def test_a_word_takes_the_first_route_that_works(word, route, keys):
    model = model_of(["오타와", "오타", "와", "kbs", "지루하다", "사과", "주스", "를"])
    found = model.lookup(word)
    assert (found.route, found.keys) == (route, keys)
    np.testing.assert_allclose(found.vector, model.wv[keys].mean(axis=0), rtol=1e-5)
    assert not set(keys) & dict(model.most_similar(word, topn=100)).keys()


def test_a_bare_word_finds_its_most_frequent_tagged_key():
    assert model_of(["가지/noun", "가지/verb"], tagged=True).lookup("가지").keys == ("가지/noun",)


def test_an_unknown_word_suggests_near_spellings(model):
    with pytest.raises(UnknownWordError, match="Did you mean 커피"):
        model.most_similar("커픠")
    with pytest.raises(KeyError):
        model["사과 뷁뛟"]


@pytest.mark.parametrize(
    ("typo", "word"), [("컴퓨타", "컴퓨터"), ("강아쥐", "강아지"), ("대한밍국", "대한민국")]
)
def test_a_typo_is_not_composed_from_stray_syllables(typo, word):
    model = model_of([word, *Tokenizer()(typo)])
    with pytest.raises(UnknownWordError, match=f"Did you mean {word}"):
        model.lookup(typo)


def test_a_filtered_word_blames_the_filter():
    with pytest.raises(UnknownWordError, match="without that filter"):
        model_of(["영화"], pos="noun").lookup("재미있다")


def test_a_sentence_is_the_mean_of_its_known_tokens(model):
    expected = model.wv[["커피", "와", "사과"]].mean(axis=0)
    np.testing.assert_allclose(model.sentence_vector("커피와 사과 뷁뛟"), expected, atol=1e-6)
    assert not model.sentence_vectors(["뷁뛟", ""]).any()
    with pytest.raises(UnknownWordError):
        model.sentence_vector("뷁뛟")


def test_the_gensim_model_trains_on_without_touching_ours(model):
    before = model.vectors.copy()
    theirs = model.to_gensim()
    assert isinstance(theirs, Word2Vec)
    assert np.array_equal(theirs.wv.vectors, model.weights.inputs)
    more = [["커피", "새말", "사과"]] * 5000
    theirs.build_vocab(more, update=True)
    theirs.train(more, total_examples=theirs.corpus_count, epochs=2)
    assert "새말" in theirs.wv
    assert not np.array_equal(theirs.wv["커피"], model.weights.inputs[model.index["커피"]])
    assert np.array_equal(model.vectors, before)


@settings(derandomize=True)
@given(
    st.lists(st.tuples(st.sampled_from("+-−＋"), st.text("가나다a1", min_size=1)), min_size=1),
    st.sampled_from(["", " ", "  "]),
)
def test_a_formula_parses_however_it_is_spaced(terms, space):
    formula = "".join(f"{space}{sign}{space}{word}" for sign, word in terms)
    added, subtracted = ([w for sign, w in terms if sign in signs] for signs in ("+＋", "-−"))
    assert parse_formula(formula) == (added, subtracted)


def test_a_key_with_a_sign_in_it_is_not_cut():
    model = model_of(["k-pop", "c++", "한국"])
    assert model.formula_terms("K-pop - 한국 + c++ = ?") == (["K-pop", "c++"], ["한국"])


@pytest.mark.parametrize("formula", ["", "한국 +", "한국 + - 서울"])
def test_a_formula_with_a_gap_is_refused(formula):
    with pytest.raises(InputError, match="lacks a word"):
        parse_formula(formula)


@pytest.mark.parametrize("formula", ["한국 - (서울 - 도쿄)", "2*한국 - 서울", "서울:한국=도쿄:?"])
def test_other_arithmetic_is_refused(model, formula):
    with pytest.raises(kw2v.Kw2vError, match=r"only \+ and -"):
        model.calc(formula)


def test_restrict_vocab_is_gensims(model):
    theirs = model.wv.most_similar("커피", restrict_vocab=30)
    assert list(dict(model.most_similar("커피", restrict_vocab=30))) == list(dict(theirs))


def test_a_query_of_zeros_has_no_neighbours(model):
    with pytest.raises(kw2v.Kw2vError, match="zeros"):
        model.calc("커피 - 커피")


def test_gensim_cannot_change_the_model(model_folder):
    model = kw2v.load(model_folder)
    before = model["커피"]
    model.wv.unit_normalize_all()
    assert (model["커피"] == before).all()


def test_a_path_in_place_of_a_model_names_load(model_folder):
    for use in (kw2v.plot_neighbours, kw2v.plot_similarity, kw2v.cluster_words, kw2v.examples):
        with pytest.raises(kw2v.Kw2vError, match=r"kw2v\.load"):
            use(model_folder, "커피")
