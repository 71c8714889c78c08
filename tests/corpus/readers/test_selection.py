import datetime

import pytest

from kw2v.corpus.readers.selection import Condition
from kw2v.errors import InputError, SettingError


@pytest.mark.parametrize(
    ("condition", "chosen", "others"),
    [
        ("rating>=9", ["9", "10", 9.5, " 10 ", "9점"], ["8", "", None, "NA", float("nan")]),
        ("rating = 1..4", ["1", 4.0], ["10", "5"]),
        ("rating=..4", ["-1", "4"], ["10"]),
        ("rating!=5,6", ["7", ""], ["5.0", 6]),
        ("price>2000", ["19990101", "2,001"], ["2000"]),
        ("id=12345678901234567", ["12345678901234567"], ["12345678901234568"]),
        ("year=2013,2014", ["2013", 2014.0, "2013년"], ["2015"]),
        ("date=04..09", ["04.01.01", "09.12.31", "2009-12-31"], ["03.12.31", "10.01.01"]),
        (
            "date=2004..2009",
            ["09.12.31", "2005. 3. 1.", "2005년 3월 1일", "3/1/2005"],
            ["99.01.01"],
        ),
        ("date<=15.08", ["15.08.31", datetime.datetime(2015, 8, 31, 23)], ["15.09.01"]),
        ("date>2015-8-9", ["2015-08-10T00:00:00"], ["2015/8/9 13:00"]),
        ("일자=2015", ["20150825", 20151231.0], ["20160101"]),
        ("일자>=20150825", ["20150825", "2015-08-26"], ["20150824"]),
        ("언론사=한겨레,KBS", ["한겨레", "kbs", ["MBC", "KBS"]], ["한겨레21", "", []]),
        ("title=안녕, 친구...", ["안녕, 친구..."], ["친구"]),
    ],
)
def test_conditions(condition, chosen, others):
    assert [cell for cell in chosen + others if Condition(condition).holds(cell)] == chosen


@pytest.mark.parametrize("condition", ["rating", "=9", "rating>", "rating=>9", "rating >= "])
def test_a_malformed_condition_is_refused(condition):
    with pytest.raises(SettingError, match="not a condition"):
        Condition(condition)


def test_rows_left_out_are_counted(read):
    content = "text,rating,year\n좋은 영화,10,2013\n나쁜 영화,2,2013\n옛 영화,9,1999\n"
    texts = read("a.csv", content, where=["rating>=9", "year=2013"])
    assert (texts, texts.summary.read, texts.summary.left_out) == (["좋은 영화"], 2, 2)


@pytest.mark.parametrize(("cell", "condition"), [("높음", "x>3"), ("01/02/2024", "x>=2024-02")])
def test_a_cell_that_cannot_be_compared_is_named(read, cell, condition):
    with pytest.raises(InputError, match=f'a.csv, record 2: "{cell}"'):
        read("a.csv", f"text,x\n좋은 영화,{cell}\n", where=condition)


def test_prose_has_no_columns_to_select_by(read):
    with pytest.raises(InputError, match="no columns"):
        read("a.txt", "좋은 영화\n", where="year=2013")
