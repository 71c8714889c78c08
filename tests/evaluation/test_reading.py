import unicodedata

import pytest

from kw2v import downloads
from kw2v.errors import InputError, MissingFileError
from kw2v.evaluation import Question, crossed, read_set, read_sets
from kw2v.evaluation.sets import distinct_pairs

CAPITAL = Question("한국", "서울", "일본", "도쿄")
FAMILY = Question("아빠", "엄마", "아들", "딸")
RATED = [("호랑이", "고양이", 7.5), ("책", "신문 기사", 6), ("왕", "배추", 0.25)]


@pytest.fixture
def read(tmp_path):
    def read_content(text, encoding="utf-8"):
        (tmp_path / "set.csv").write_bytes(text.encode(encoding))
        return read_set(tmp_path / "set.csv")

    return read_content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("mark", ["#", ":"])
def test_sections_are_read_in_any_common_form(read, encoding, mark):
    text = f"{mark} 수도\r\n한국 서울 일본 도쿄 \r\n\r\n{mark}가족\r\n아빠\t엄마\t아들\t딸"
    assert read(text, encoding).sections == {"수도": [CAPITAL], "가족": [FAMILY]}


@pytest.mark.parametrize(
    "text",
    [
        "한국 서울 일본 도쿄\n아빠 엄마 아들 딸\n# the end\n",
        unicodedata.normalize("NFD", "한국,서울,일본,도쿄\n아빠,엄마,아들,딸"),
        "a,b,c,expected\n한국,서울,일본,도쿄\n아빠,엄마,아들,딸",
        "내 문제;;;\n;;;\n단어1;단어2;단어3;정답\n한국;서울;일본;도쿄\n아빠;엄마;아들;딸",
        "정답,단어3,단어2,단어1,메모\n도쿄,일본,서울,한국,쉬움\n딸,아들,엄마,아빠,쉬움",
        ",a,b,c,d\n0,한국,서울,일본,도쿄\n1,아빠,엄마,아들,딸",
        ',"한국", "서울",일본,도쿄,\n,아빠,엄마,아들,딸,',
    ],
)
def test_analogies_as_people_save_them(read, text):
    assert read(text).sections == {"questions": [CAPITAL, FAMILY]}


@pytest.mark.parametrize(
    "text",
    [
        ": 하나\n한국 서울 일본 도쿄\n\ufeff: 하나\n아빠 엄마 아들 딸\n",
        "하나,한국,서울,일본,도쿄\n,아빠,엄마,아들,딸",
        "a,b,c,d,분류\n한국,서울,일본,도쿄,하나\n아빠,엄마,아들,딸,하나",
        "# 하나,,,\n한국,서울,일본,도쿄\n아빠,엄마,아들,딸",
    ],
)
def test_a_section_is_a_header_or_a_column(read, text):
    assert read(text).sections == {"하나": [CAPITAL, FAMILY]}


@pytest.mark.parametrize(
    "text",
    [
        ": 수도\n한국 서울\n일본 도쿄\n한국 서울",
        "관계,단어1,단어2\n수도,한국,서울\n수도,일본,도쿄",
    ],
)
def test_pairs_are_crossed_both_ways_but_not_with_themselves(read, text):
    assert read(text).sections == {"수도": [CAPITAL, Question("일본", "도쿄", "한국", "서울")]}


def test_numbers_can_be_the_words_of_an_analogy(read):
    assert read("하나 1 둘 2\n셋 3 넷 4").sections["questions"][0] == ("하나", "1", "둘", "2")


@pytest.mark.parametrize(
    "text",
    [
        "호랑이,고양이,7.5\n책,신문 기사,6\n왕,배추,0.25",
        "word 1,word 2,kor_score\n호랑이,고양이,7.5\n책,신문 기사,6\n왕,배추,.25",
        "설문 2024\n\n앞;뒤;값\n호랑이;고양이;7,5\n;;\n책;신문 기사;6\n왕;배추;0,25",
        "# Word 1\tWord 2\tHuman\n호랑이\t고양이\t7.5\n책\t신문 기사\t6\n왕\t배추\t0.25",
        "번호,가,나,sd,평균\n1,호랑이,고양이,1,7.5\n2,책,신문 기사,2,6\n3,왕,배추,1,0.25",
        "score,word1,word2\n7.5,호랑이,고양이\n6,책,신문 기사\n0.25,왕,배추",
        "word1,word2,score,memo\n호랑이,고양이,7.5,동물\n책,신문 기사,6,\n왕,배추,0.25,",
    ],
)
def test_rated_pairs_as_people_save_them(read, text):
    assert read(text).pairs == RATED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no questions"),
        (": 수도\n", "no questions"),
        ("a,b,c,d\n", "no question"),
        (": 수도\n한국 서울 일본\n", "line 2"),
        (": 수도\n한국 서울 일본\n한국 서울 일본 도쿄\n아빠 엄마 아들 딸", "line 2"),
        ("한국,서울,일본,도쿄\n아빠,,아들,딸", "line 2"),
        ("가,나,1\n다,라,NaN\n마,바,2\n사,아,3", "line 2: the rating 'NaN'"),
        ("가,나,1\n다,라,\n마,바,2", "line 2"),
        ("word1,word2,score\n가,나,n/a\n다,라,1\n마,바,2", "line 2: the rating 'n/a'"),
        ("section,b,c,d\n수도,서울,일본,도쿄", "no question"),
        ("가,나,1,2\n다,라,3,4", "several columns"),
        ("번호,국가,수도\n1,한국,서울\n2,일본,도쿄\n3,중국,", "line 4"),
        ("한국 서울", "one pair"),
        ("\n".join(f"가{i} 나{i}" for i in range(800)), "smaller sections"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unusable_file_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_wrong_name_lists_the_right_ones(tmp_path):
    with pytest.raises(MissingFileError, match="builtin, kor2vec"):
        read_sets(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="holds no"):
        read_sets(tmp_path)


def test_a_public_sets_name_is_downloaded(monkeypatch, tmp_path):
    file = tmp_path / "fetched.txt"
    file.write_text(" ".join(CAPITAL), encoding="utf-8")
    name = next(iter(downloads.TEST_SETS))
    monkeypatch.setattr(downloads, "download", {name: [file]}.get)
    assert [each.sections for each in read_sets(name)] == [{"questions": [CAPITAL]}]


def test_the_builtin_set_is_labelled_and_has_no_question_that_gives_itself_away():
    [builtin] = read_sets()
    assert "model-written" in builtin.name
    assert len(builtin.sections) >= 12
    for questions in builtin.sections.values():
        pairs = distinct_pairs(questions)
        assert len(pairs) >= 15
        assert sorted(questions) == sorted(crossed(pairs))
        assert not [question for question in questions if question.expected in question[:3]]


def test_public_sets_are_read_as_they_are(data):
    sizes = {
        each.name: len(each.pairs)
        if each.name.endswith("csv")
        else [*map(len, each.sections.values())]
        for each in read_sets(data / "eval")
    }
    assert sum(sizes.pop("questions-words.txt")) == 19_544
    assert sizes == {
        "kor_analogy_semantic.txt": [210] * 2,
        "kor_analogy_syntactic.txt": [210] * 4,
        "word_analogy_korean.txt": [1000] * 10,
        "WS353_korean.csv": 353,
        "kor_ws353.csv": 323,
    }


@pytest.mark.parametrize("index", [False, True])
def test_pandas_numbered_titles_are_no_question(tmp_path, index):
    import pandas as pd

    pairs = [("한국", "서울"), ("일본", "도쿄"), ("영국", "런던")]
    pd.DataFrame(pairs).to_csv(tmp_path / "a.csv", index=index)
    assert len(read_set(tmp_path / "a.csv").sections["questions"]) == 6
    pd.DataFrame([(*pair, 1.5) for pair in pairs]).to_csv(tmp_path / "a.csv", index=index)
    assert len(read_set(tmp_path / "a.csv").pairs) == 3
