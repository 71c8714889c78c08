import pytest

from kw2v import Corpus, Tokenizer
from kw2v.errors import InputError

TEXTS = ["세종대왕이 한글을 만들었다", "세종 때의 일이다", "페르시아어를 배운다"] * 10


def trained_tokens(**options):
    corpus = Corpus.build(TEXTS, Tokenizer(**options), join_names=True)
    assert list(corpus) == list(map(corpus.tokenizer, TEXTS))
    return list(corpus)[:3]


def test_a_stop_word_leaves_a_name_that_holds_it():
    first, second, _ = trained_tokens(stop_words=["세종"])
    assert (first[0], second[0]) == ("세종대왕", "때")


def test_a_name_as_a_stop_word_leaves_no_parts():
    assert trained_tokens(stop_words=["세종대왕"])[0][:2] == ["이", "한글"]


def test_a_filter_by_part_of_speech_sees_whole_names():
    texts = ["카이로 및", "카이로에서"] * 10
    corpus = Corpus.build(texts, Tokenizer(pos="noun"), join_names=True)
    assert list(corpus) == [["카이로"]] * 20
    with pytest.raises(InputError, match="gave no tokens"):
        Corpus.build(texts, Tokenizer(pos="emoji"), join_names=True)


@pytest.mark.parametrize("tagged", [False, True])
def test_a_stop_word_that_the_analyzer_cuts_is_dropped_whole(tagged):
    tokenizer = Tokenizer(stop_words=["코로나19", "걱정하다"], tagged=tagged)
    texts = ["코로나19를 걱정했다", "코로나 걱정", "19", "걱정"]
    expected = [["를", "았", "다"], ["코로나", "걱정"], ["19"], ["걱정"]]
    for found in (tokenizer.tokenize_many(texts), map(tokenizer, texts)):
        assert [list(map(tokenizer.form, keys)) for keys in found] == expected
