"""What every analyzer must do."""

import pickle
import unicodedata
from dataclasses import replace

import pandas
import pytest

from kw2v import Tokenizer
from kw2v.errors import SettingError
from kw2v.text.morpheme import TAGS

ANALYZERS = ["mecab", "okt", "soynlp", "kiwi", "whitespace"]
TAGGERS = ["mecab", "okt", "kiwi"]
MESSY = [
    "봄\u00a0바람\u2028비\u3000눈\u200b 구름\ufeff\t해\r\n달",
    "꿀잼🍿👍 👨‍👩‍👧 ❤️ 🇰🇷",
    "알베르트 아인슈타인은 1905년(26세) E=mc²을 냈다.",
    "캘리 포니아의 캘리 는 캘리 클락슨",
    "",
    "...",
]


@pytest.fixture(scope="module", params=ANALYZERS)
def tokenizer(request, sentences):
    return Tokenizer(request.param).fit(sentences[:3000])


def test_keys_are_nfc_without_white_space(tokenizer):
    keys = [key for text in MESSY for key in tokenizer(text)]
    assert {"봄", "바람", "비", "구름", "달"} <= set(keys)
    for key in keys:
        assert key.split() == [key]
        assert unicodedata.is_normalized("NFC", key)


def test_many_texts_give_the_tokens_of_each(tokenizer, sentences):
    texts = MESSY + sentences[:50] + ["긴 글이 이어진다. " * 400]
    tokens = tokenizer.tokenize_many(texts, threads=2)
    assert list(tokens) == [tokenizer(text) for text in texts]
    assert {tag for text in tokens.tagged() for _, tag in text} <= set(TAGS)


def test_survives_pickling(tokenizer):
    copy = pickle.loads(pickle.dumps(tokenizer))
    assert copy == tokenizer
    assert copy("사과를 먹었다") == tokenizer("사과를 먹었다")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (unicodedata.normalize("NFD", "바다가 넓다"), "바다가 넓다"),
        ("앞말\0뒷말", "앞말 뒷말"),
        ("바다\ud83d", "바다"),
        ("바\u200b다\u00ad가", "바다가"),
        ("봄" + " " * 100_000 + "바람", "봄 바람"),
        ("대박" + "ㅋ" * 500, "대박ㅋㅋㅋ"),
    ],
    ids=["nfd", "nul", "surrogate", "invisible", "spaces", "laughter"],
)
def test_messy_text_gives_the_tokens_of_clean_text(tokenizer, typed, clean):
    assert tokenizer(typed) == tokenizer(clean) != []


def test_wide_letters_become_plain_and_jamo_stay(tokenizer):
    tokens = tokenizer("ＡＢＣ１２３ ㅋㅋㅠㅠ")
    expected = ["abc123"] if tokenizer.analyzer == "whitespace" else ["abc", "123"]
    assert tokens == [*expected, "ㅋㅋ", "ㅠㅠ"]


def test_nothing_is_lost_before_laughter(tokenizer):
    *words, laughter = replace(tokenizer, dictionary_forms=False)("대박이네ㅋㅋㅋㅋㅋㅋ")
    assert ("".join(words), laughter) == ("대박이네", "ㅋㅋㅋ")


@pytest.mark.parametrize("run", ["ㅎㅎ", "ㅎㅎㅎ", "ㅜㅜ", "ㄷㄷ", "ㅇㅇ", "ㄴㄴ", "ㅡㅡ"])
def test_a_run_of_one_letter_is_one_key(tokenizer, run):
    assert tokenizer(f"좋네요{run}")[-1] == run


def test_digits_and_hanja_are_untouched(tokenizer):
    assert "".join(tokenizer("10000원 1000000원 漢字")) == "10000원1000000원漢字"


def test_each_emoji_is_a_key(tokenizer):
    assert tokenizer("꿀잼🍿👍👨‍👩‍👧❤️🇰🇷👍🏽")[-6:] == ["🍿", "👍", "👨‍👩‍👧", "❤", "🇰🇷", "👍🏽"]


def test_long_unspaced_text_is_all_kept(tokenizer):
    text = "진짜완전너무좋아" * 2000
    assert "".join(replace(tokenizer, dictionary_forms=False)(text)) == text


def test_punctuation_is_dropped_unless_asked_for(tokenizer):
    assert tokenizer("바다!") == ["바다"]
    assert replace(tokenizer, punctuation=True)("바다!") == ["바다", "!"]


def test_stop_words_are_dropped(tokenizer):
    assert replace(tokenizer, stop_words=["바다", "ABC"])("바다 abc 하늘") == ["하늘"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("탄소중립도시는", ["탄소중립도시", "는"]),
        ("갤럭시S30을", ["갤럭시s30", "을"]),
        ("김치 볶음밥을", ["김치볶음밥", "을"]),
        ("김치볶음밥이", ["김치볶음밥", "이"]),
        ("(C++)로", ["c++", "로"]),
        ("뷁뛟으로 탄소중립도시,갤럭시S30", ["뷁뛟", "으로", "탄소중립도시", "갤럭시s30"]),
    ],
)
def test_user_words_are_one_key_with_their_particles_apart(tokenizer, text, keys):
    words = ["탄소중립도시", "갤럭시S30", "김치 볶음밥", "C++", "뷁뛟"]
    assert replace(tokenizer, user_words=words)(text) == keys


def test_user_words_do_not_cut_other_words(tokenizer):
    text = "대한민국 아이가 갤럭시S300 said"
    assert replace(tokenizer, user_words=["대한", "이가", "갤럭시S30", "ai"])(text) == tokenizer(
        text
    )


@pytest.mark.parametrize("analyzer", TAGGERS)
class TestTaggers:
    def test_predicates_are_in_dictionary_form(self, analyzer):
        tokens = Tokenizer(analyzer)("사과를 먹었다. 영화가 지루했다. 날씨가 추웠다")
        assert tokens[:3] == ["사과", "를", "먹다"]
        assert {"지루하다", "춥다"} <= set(tokens)

    def test_surface_forms_spell_the_text(self, analyzer):
        assert (
            "".join(Tokenizer(analyzer, dictionary_forms=False)("추운 날 걸었다")) == "추운날걸었다"
        )

    def test_nouns_only(self, analyzer):
        assert Tokenizer(analyzer, pos="noun")("고양이가 사과를 먹었다") == ["고양이", "사과"]

    def test_tagged_keys(self, analyzer):
        keys = Tokenizer(analyzer, tagged=True, user_words=["갤럭시S30"])(
            "갤럭시S30은 사과를 먹었다"
        )
        assert keys[:5] == [
            "갤럭시s30/noun",
            "은/particle",
            "사과/noun",
            "를/particle",
            "먹다/verb",
        ]

    def test_a_user_word_leaves_a_longer_noun_whole(self, analyzer):
        assert Tokenizer(analyzer, user_words=["고양"])("고양이 고양은") == ["고양이", "고양", "은"]


@pytest.mark.parametrize("analyzer", ["mecab", "kiwi"])
def test_irregular_stems(analyzer):
    assert Tokenizer(analyzer, pos=["verb", "adjective"])("추운 날 길을 걸었다") == ["춥다", "걷다"]


def test_soynlp_splits_off_what_follows_a_word(sentences):
    assert Tokenizer("soynlp").fit(sentences)("커피를") == ["커피", "를"]


def test_word_lists_come_from_files_in_any_encoding(tmp_path):
    (tmp_path / "words.txt").write_bytes("똠얌꿍\r\n\r\n 김치 볶음밥\tNNP\r\n".encode("cp949"))
    assert Tokenizer(user_words=tmp_path / "words.txt").user_words == ("김치 볶음밥", "똠얌꿍")
    (tmp_path / "stop.txt").write_text("영화, 정말 진짜\n너무,,,0,MAG", encoding="utf-8")
    assert Tokenizer(stop_words=tmp_path / "stop.txt").stop_words == (
        "너무",
        "영화",
        "정말",
        "진짜",
    )
    assert Tokenizer(user_words=pandas.Series(["가", None, "나"])).user_words == ("가", "나")


@pytest.mark.parametrize(
    ("make", "fix"),
    [
        (lambda: Tokenizer("komoran"), "choose one of mecab"),
        (lambda: Tokenizer(pos="NNG"), "choose from noun"),
        (lambda: Tokenizer("whitespace", pos="noun"), "use mecab"),
        (lambda: Tokenizer("soynlp")("바다"), "fit"),
    ],
)
def test_impossible_settings_name_the_fix(make, fix):
    with pytest.raises(SettingError, match=fix):
        make()
