import pytest

from kw2v.errors import InputError, MissingFileError
from kw2v.evaluation import Question, crossed, read_analogy_set

CAPITAL = Question("한국", "서울", "일본", "도쿄")
FAMILY = Question("아빠", "엄마", "아들", "딸")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("mark", ["#", ":"])
def test_sections_are_read_in_any_common_form(tmp_path, encoding, mark):
    text = f"{mark} 수도\r\n한국 서울 일본 도쿄 \r\n\r\n{mark}가족\r\n아빠\t엄마\t아들\t딸"
    (tmp_path / "set.txt").write_bytes(text.encode(encoding))
    assert read_analogy_set(tmp_path / "set.txt").sections == {"수도": [CAPITAL], "가족": [FAMILY]}


def test_headers_are_optional_and_empty_sections_are_dropped(tmp_path):
    (tmp_path / "set.txt").write_text("한국 서울 일본 도쿄\n# the end\n", encoding="utf-8")
    assert read_analogy_set(tmp_path / "set.txt").sections == {"questions": [CAPITAL]}


def test_a_repeated_header_continues_its_section(tmp_path):
    text = ": 하나\n한국 서울 일본 도쿄\n\ufeff: 하나\n아빠 엄마 아들 딸\n"
    (tmp_path / "set.txt").write_text(text, encoding="utf-8")
    assert read_analogy_set(tmp_path / "set.txt").sections == {"하나": [CAPITAL, FAMILY]}


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no analogy"), (": 수도\n", "no analogy"), (": 수도\n한국 서울 일본\n", "line 2")],
)
def test_an_unusable_file_names_the_cause(tmp_path, text, message):
    (tmp_path / "set.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_analogy_set(tmp_path / "set.txt")


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(MissingFileError):
        read_analogy_set(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="folder"):
        read_analogy_set(tmp_path)


def test_pairs_are_crossed_both_ways_but_not_with_themselves():
    questions = crossed([("한국", "서울"), ("일본", "도쿄")])
    assert questions == [CAPITAL, Question("일본", "도쿄", "한국", "서울")]


@pytest.mark.parametrize(
    ("name", "sections", "questions"),
    [
        ("kor_analogy_semantic.txt", 2, 420),
        ("kor_analogy_syntactic.txt", 4, 840),
        ("word_analogy_korean.txt", 10, 10_000),
        ("questions-words.txt", 14, 19_544),
    ],
)
def test_public_sets_are_read_as_they_are(data, name, sections, questions):
    found = read_analogy_set(data / "eval" / name).sections
    assert (len(found), sum(map(len, found.values()))) == (sections, questions)
