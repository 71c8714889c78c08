import pytest

from kw2v import Tokenizer
from kw2v.hangul import as_typed


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("선물을 주었다", "주다"),
        ("학교에 가고 싶다", "가다"),
        ("학교에 가는 길", "가다"),
        ("글을 쓰는 사람", "쓰다"),
        ("길을 막고 있다", "막다"),
        ("땅을 밟았다", "밟다"),
        ("음악을 듣고 있다", "듣다"),
        ("물론 좋다", "물론"),
        ("마치 꿈 같다", "마치"),
        ("손으로 가리키는 곳", "가리키다"),
        ("영화를 만드는 사람", "만들다"),
        ("서울에 사는 사람", "살다"),
        ("집을 지었다", "짓다"),
        ("소식을 들었다", "듣다"),
        ("잘못을 깨달았다", "깨닫다"),
    ],
)
def test_the_dictionarys_slips_are_not_taken_over_and_true_irregulars_are(text, word):
    assert word in Tokenizer("mecab")(text)


def test_an_ending_has_one_spelling():
    assert Tokenizer("mecab")("이뻐") == ["이쁘다", "어"]
    assert list(map(as_typed, ["ㅓㅆ", "ㅏ요", "ᆫ다", "ᄇ니다"])) == ["었", "아요", "ㄴ다", "ㅂ니다"]
