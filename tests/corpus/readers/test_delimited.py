import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kw2v.errors import InputError

A, B, C = TEXTS = ["배송이 빠르고 좋아요", "색이 사진과 많이 달라요", "다음에 또 살게요"]


def saved(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("delimiter", "\t,")
@pytest.mark.parametrize("header", ["id|document|label\n", ""])
def test_a_stray_quote_swallows_no_rows(read, delimiter, header):
    content = header + '1|"명작 이라더니|0\n2||1\n3|끝까지 봄"|1\n4|NA|0\n'
    texts = read("a.txt" if delimiter == "\t" else "a.csv", content.replace("|", delimiter))
    assert [r.text for r in texts.records] == ['"명작 이라더니', "", '끝까지 봄"', "NA"]


def test_a_quote_that_never_closes_is_text(read):
    assert read("a.csv", f'text\n"{A}\n{B}\n{C}\n') == [f'"{A}', B, C]
    assert read("a.csv", f'id,text\n1,"명작" 이라더니\n2,"{B}\n3,{C}') == [
        '"명작" 이라더니',
        f'"{B}',
        C,
    ]


def test_nsmc_quotes_are_unescaped_twice(read):
    content = 'id\tdocument\tlabel\n1\t"""역시 """"배우""""는 다르다"""\t1\n'
    assert read("a.txt", content) == ['역시 "배우"는 다르다']


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"5\t{A}\n2\t{B}\n5\t{C}\n"),
        ("a.csv", f"약 5,{A}\n2,{B}\n5,{C}\n"),
        ("a.txt", f"번호,의견\n1,{A}\n2,{B}\n3,{C}\n"),
        ("a.csv", f"번호;리뷰;점수\n1;{A};4,5\n2;{B};1,0\n3;{C};5,0\n"),
        ("a.csv", f"sep=;\nno;의견\n1;{A}\n2;{B}\n3;{C}\n"),
        (
            "a.csv",
            f"리뷰 모음,,\n작성일,2024-01-02,\n\nid,text,label\n1,{A},1\n,,\n\n2,{B},0\n3,{C},1",
        ),
        ("a.csv", f"설문 결과\n\n응답자,바라는 점을 적어 주세요\n1,{A}\n2,{B}\n3,{C}\n"),
        ("a.csv", f",0\n0,{A}\n1,{B}\n2,{C}\n"),
        ("a.csv", f",text\n0,{A}\n1,{B}\n2,{C}\n"),
        ("a.csv", f"0\n{A}\n{B}\n{C}\n"),
        ("a.csv", f"{A}\n{B}\n{C}\n"),
        ("a.csv", f"opinion\n{A}\n{B}\n{C}\n"),
        ("a.csv", f"id,text\n1,{A}\n\ufeffid,text\n2,{B},,\n3,{C}\n"),
        ("a.csv", f'id, text\n1, "{A}"\n2, {B}\n3, {C}\n'),
        ("a.csv", f"이름,의견\n철수,{A}\n영희,{B}\n민수,{C}\n"),
        ("리뷰 (1).csv", f"url,글\nhttps://a.kr/1,{A}\nhttps://a.kr/2,{B}\nhttps://a.kr/3,{C}\n"),
    ],
)
def test_tables_as_people_save_them(read, name, content):
    texts = read(name, content)
    assert texts == TEXTS
    assert not texts.summary.skipped


@pytest.mark.parametrize(
    "content",
    [
        "봄이 오면, 꽃이 핀다\n비가 오면, 우산을 쓴다\n밤이 되면, 잠을 잔다\n",
        "1,000원을 냈다\n2,500명이 왔다\n3,000년이 흘렀다\n",
        "합계는 얼마, 모른다\n1,000원을 냈다\n오늘은 맑다\n",
        "\t들여 쓴 첫 문단\n\t들여 쓴 둘째 문단\n",
        "1\t서론\n글을 시작한다\n이어서 쓴다\n2\t본론\n끝을 맺는다\n",
        "제목\t봄날\n글을 시작한다\n2\t본론\n이어서 쓴다\n끝을 맺는다\n",
        "앞 문장이다\t뒷 문장이다\n또 앞 문장\t또 뒷 문장\n",
        '"안녕" 하고 말했다\n"잘 가\n[속보] 비가 온다\n',
        "[속보] 비가 온다\n{중괄호} 문장\n",
        "<기생충> 정말 좋다\n<괴물>도 좋다\n",
        "앞말\0뒷말\n",
        "질문, 그리고 대답\n봄이 오면, 꽃이 핀다\n비가 오면, 우산을 쓴다\n",
        "".join(f"{n},000원을 냈다\n" for n in range(1, 9)),
        "".join(f"그러나, {n}번은 달랐다\n" for n in range(1, 9)),
    ],
)
def test_prose_stays_prose(read, content):
    assert read("a.txt", content) == [line.strip() for line in content.splitlines()]


@pytest.mark.parametrize("delimiter", "\t,;")
def test_rows_with_a_title_and_no_header(read, delimiter):
    stars = ["#DIV/0!", *"52524"]
    rows = [f"{star}{delimiter}{text}" for star, text in zip(stars, TEXTS * 2, strict=True)]
    texts = read("a.txt", "\n".join(["쇼핑 후기", *rows]))
    assert texts == TEXTS * 2
    assert texts.summary.skipped == ["a.txt, line 1: it has only 1 of 2 columns"]


def test_unquoted_commas_stay_in_the_text(read):
    rows = "1,좋다, 정말,1\n2,별로 였다,0\n3,그냥 그래,0\n"
    assert read("a.csv", "id,text,label\n" + rows, where="label=1") == ["좋다, 정말"]
    assert read("a.csv", "text\n좋다, 정말\n아, 별로\n") == ["좋다, 정말", "아, 별로"]


def test_a_row_that_lacks_its_text_column_is_named(read):
    texts = read("a.csv", f"id,text\n1,{A}\n떨어진 줄\n2,{B}\n")
    assert texts == [A, B]
    assert texts.summary.skipped == ["a.csv, line 3: it has only 1 of 2 columns"]


def test_two_text_columns_are_listed(read):
    content = saved([["id", "질문", "답변"], [1, A, B], [2, B, C]])
    with pytest.raises(InputError, match=r"--text-column from 질문 .*답변"):
        read("a.csv", content)
    for column in ("답변", 3, "3"):
        assert read("a.csv", content, text_column=column) == [B, C]
    with pytest.raises(InputError, match=r"no column 대답.*id, 질문, 답변"):
        read("a.csv", content, text_column="대답")


def test_the_text_column_is_announced(read, capsys):
    rows = [["영화", "감상"], *(["살인의 추억", f"{n}번 봐도 좋은 영화"] for n in range(20))]
    assert len(read("a.csv", saved(rows))) == 20
    assert 'column 감상 ("0번 봐도 좋은 영화")' in capsys.readouterr().err


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.text('가나 ,;\t"\n', max_size=12).map("글 {}끝".format), min_size=1, max_size=6),
    st.sampled_from(",;"),
    st.permutations(range(3)),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
@example(["글 ;\n;끝"], ";", [0, 1, 2], csv.QUOTE_MINIMAL)
def test_what_a_csv_writer_saved_is_read_back(read, texts, delimiter, order, quoting):
    rows = [["id", "text", "label"], *([n, text, n % 2] for n, text in enumerate(texts))]
    content = saved([[row[i] for i in order] for row in rows], delimiter=delimiter, quoting=quoting)
    assert [record.text for record in read("a.csv", content).records] == texts


def test_real_naver_files(read_source, data):
    lines = (data / "formats/naver_shopping.txt").read_text("utf-8").splitlines()
    assert read_source(data / "formats/naver_shopping.txt") == [line[2:].strip() for line in lines]
    assert len(read_source(data / "formats/naver-movie-raw.json").records) == 100
    nsmc = read_source(data / "nsmc/ratings_test.txt")
    assert (len(nsmc.records), len(nsmc)) == (50_000, 49_997)


def test_sentences_with_commas_stay_whole_in_a_csv_without_a_header(read):
    lines = ["배송이 빠르고, 포장도 좋아요", "가격이 싸고, 맛있어요", "그냥 그래요, 별로예요"]
    assert read("a.csv", "\n".join(lines).encode("cp949")) == lines


def test_a_transcript_keeps_its_further_paragraphs(read):
    speeches = [f"{number}번째로 이런 말을 했습니다" for number in range(20)]
    lines = [f"{'면담자' if n % 2 else '구술자'}\t{text}" for n, text in enumerate(speeches)]
    assert read("a.txt", "\n".join([*lines, "이어지는 문단"]).encode()) == [
        *speeches,
        "이어지는 문단",
    ]


def test_a_chat_message_that_goes_on_with_a_comma_is_kept_whole(read):
    lines = [f"2024. 3. 5. 오후 3:{n}, 민지 : 급여가 너무 적어서 힘들다" for n in range(10, 40)]
    more = ["퇴사를 고민했는데, 결국 참았어요", "하나, 둘, 셋을 세었다"]
    assert read("대화.txt", "\n".join(lines + more))[-2:] == more


def test_a_condition_that_no_row_meets_shows_the_values(read, capsys):
    assert read("a.csv", "성별,text\n남성,바다가 넓다\n여성,산이 높다", where="성별=여") == []
    assert "성별 holds 남성, 여성" in capsys.readouterr().err
