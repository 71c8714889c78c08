"""The fast paths give each analyzer's own tokens."""

import bz2
import re
from itertools import islice

import pytest

from kw2v import Tokenizer
from kw2v.text.normalize import normalize, pieces

TRICKY = [
    "1954년에 3분만에 3만원짜리 제3회 1,000원을 3.5%의 10~20명",
    "#맛집추천 좋아요 @친구야 네이버.com에서 청와대.한국 $abc는",
    "카터(Carter)는 《별밤》에 漢字를 영화다!!진짜...최고,ㅋ좋아 a|b",
]


@pytest.fixture(scope="module")
def real_texts(data):
    with bz2.open(data / "kowiki" / "wiki_07.bz2", "rt", encoding="utf-8") as wiki:
        articles = list(islice(wiki, 0, 4000, 10))
    with (data / "nsmc" / "ratings_test.txt").open(encoding="utf-8") as reviews:
        return articles + [line.split("\t")[1] for line in islice(reviews, 1, 1000)]


def whole_pieces(texts):
    return [piece for text in texts for piece in pieces(normalize(text)) if "\u200d" not in piece]


def assert_okt_agrees(texts):
    texts = whole_pieces(texts)
    ours = list(Tokenizer("okt", punctuation=True).tokenize_many(texts, threads=2))
    from konlpy.tag import Okt

    okt = Okt()
    assert ours == [" ".join(okt.morphs(text, stem=True)).split() for text in texts]


def test_okt_on_numbers_tags_and_addresses():
    assert_okt_agrees(TRICKY)


def test_okt_on_real_text(real_texts):
    assert_okt_agrees(real_texts)


def test_mecab_on_real_text(real_texts):
    import mecab_ko

    tagger = mecab_ko.Tagger("-Owakati")
    # Runs such as ㅎㅎ, which Mecab cuts into letters, are put together again on purpose.
    texts = [t for t in whole_pieces(real_texts + TRICKY) if not re.search(r"([ㄱ-ㅣ])\1", t)]
    ours = Tokenizer("mecab", dictionary_forms=False, punctuation=True).tokenize_many(texts)
    assert list(ours) == [tagger.parse(text).split() for text in texts]


def test_forgetting_analyses_changes_no_token(sentences, monkeypatch):
    expected = list(Tokenizer().tokenize_many(sentences[:200]))
    monkeypatch.setattr(Tokenizer().adapter, "remembered_units", 20)
    forgetful = Tokenizer()
    assert [forgetful(text) for text in sentences[:200]] == expected
    assert len(forgetful._lexicon._units) < 60
