import re

import pytest

import kw2v
from kw2v.demo.teaching import teaching_questions, teaching_sentences


@pytest.fixture(scope="module")
def tokens():
    tokenizer = kw2v.Tokenizer("mecab")
    return [tokenizer(sentence) for sentence in teaching_sentences()]


@pytest.fixture(scope="module", params=[1, 2])
def vectors(request, tokens):
    from gensim.models import Word2Vec

    return Word2Vec(tokens, sg=1, vector_size=50, epochs=10, workers=1, seed=request.param).wv


def test_the_seed_decides_the_sentences():
    assert teaching_sentences() == teaching_sentences()
    assert teaching_sentences(seed=2) != teaching_sentences()


def test_every_sentence_is_plain_korean():
    assert [s for s in teaching_sentences() if not re.fullmatch(r"[가-힣 ]+\.", s)] == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("서울은", "서울는"), ("도쿄는", "도쿄은"), ("초밥을", "초밥를"), ("김치라는", "김치이라는")],
)
def test_particles_follow_the_final_consonant(right, wrong):
    words = {word for sentence in teaching_sentences() for word in sentence.split()}
    assert right in words
    assert wrong not in words


def test_mecab_keeps_every_question_word_whole(tokens):
    sections = teaching_questions().sections.values()
    asked = {word for questions in sections for question in questions for word in question}
    assert {"한국", "도쿄"} <= asked <= {token for sentence in tokens for token in sentence}


def test_the_headline_analogy_is_learned(vectors):
    assert vectors.most_similar(["한국", "도쿄"], ["서울"])[0][0] == "일본"


@pytest.mark.parametrize(
    ("word", "kin"),
    [("커피", {"녹차", "우유", "주스", "콜라"}), ("슬프다", {"괴롭다", "서럽다"})],
)
def test_everyday_words_get_sensible_neighbours(vectors, word, kin):
    assert vectors.most_similar(word)[0][0] in kin
