import datetime
import io

import openpyxl
import pandas
import pytest

from kw2v.corpus import read_labelled
from kw2v.errors import InputError

A, B = TEXTS = ["봄이 오면 꽃이 핀다", "비가 오면 우산을 쓴다"]


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def test_a_bigkinds_export(read):
    header = ["뉴스 식별자", "일자", "언론사", "제목", "키워드", "본문"]
    rows = [
        ["01.2015", day, "신문", f"{text} 소식", "봄,꽃,비,우산" * 9, text]
        for day, text in [(20150825, A), ("20160101", B)]
    ]
    content = workbook(sheet=[header, *rows])
    assert read("NewsResult.xlsx", content) == TEXTS
    assert read("NewsResult.xlsx", content, where="일자=2015", text_column="제목") == [f"{A} 소식"]


def test_titles_margins_and_several_sheets(read):
    def sheet(year, text):
        return [
            [],
            [None, "설문 결과"],
            [],
            [None, "날짜", "의견"],
            [None, datetime.date(year, 1, 2), text],
        ]

    content = workbook(안내=[["읽어 보세요"]], 첫해=sheet(2013, A), 둘째=sheet(2014, B))
    texts = read("a.xlsx", content)
    assert texts == TEXTS
    assert texts.records[0].place == "a.xlsx, sheet 첫해, record 5"
    assert texts.summary.skipped == ["a.xlsx, sheet 안내: it has no column 의견"]
    assert read("a.xlsx", content, where="날짜>2013") == [B]


def test_parquet(read):
    content = pandas.DataFrame({"year": [2013, 2014, 2015], "글": [A, B, None]}).to_parquet()
    assert read("a.parquet", content) == TEXTS
    assert read("a.parquet", content, where="year>2013") == [B]
    with pytest.raises(InputError, match=r"a.parquet is cut off"):
        read("a.parquet", content[:-20])


def test_a_damaged_workbook_is_named(read):
    with pytest.raises(InputError, match=r"a.xlsx cannot be read as a workbook"):
        read("a.xlsx", workbook(sheet=[[A]])[:-200])


def test_data_frames(read_source):
    frame = pandas.DataFrame({"rating": [10, 2, None], "감상": [A, B, None]}).convert_dtypes()
    assert read_source(frame) == read_source(frame["감상"]) == TEXTS
    chosen = read_source(frame, where="rating<5")
    assert (chosen, chosen.summary.left_out) == ([B], 2)


def test_a_merged_cell_belongs_to_all_its_rows(read, tmp_path):
    book = openpyxl.Workbook()
    rows = [[], [None, "성별", "의견"], [None, "여", A], [None, None, B], [None, "남", A]]
    for row in [*rows, [None, None, A]]:
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save(path := tmp_path / "a.xlsx")
    assert read("a.xlsx", path.read_bytes(), where="성별=여") == [A, B]
    assert [label for _, label in read_labelled(path, "성별")] == ["여", "여", "남", ""]


def test_several_text_columns(read, read_source):
    frame = pandas.DataFrame({"제목": [A, None], "본문": [B, A], "해": [1, 2]})
    both = {"text_column": ["제목", "본문"]}
    assert read("a.csv", frame.to_csv(), **both) == read_source(frame, **both) == [A, B, A]
    assert read("a.csv", frame.to_csv(), where="해=1", **both) == [A, B]
    with pytest.raises(InputError, match="once for each"):
        read("a.csv", frame.to_csv(), text_column="제목,본문")
