import json

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kw2v import decoding
from kw2v.corpus.readers import json_items
from kw2v.errors import InputError

A, B = TEXTS = ["봄이 오면 꽃이 핀다", "비가 오면 우산을 쓴다"]
ROWS = [
    {"review": A, "date": "15.08.25", "rating": "10"},
    {"review": B, "date": "04.01.02", "rating": "2"},
]
FRAME = pandas.DataFrame(ROWS)
NEWS = {
    "metadata": {"title": "국립국어원 신문 말뭉치", "year": "2020"},
    "document": [
        {
            "metadata": {"date": date, "title": "오늘의 날씨 소식"},
            "paragraph": [{"id": "N.1", "form": text}],
        }
        for date, text in [("20190101", A), ("20200101", B)]
    ],
}


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS, indent=2),
        json.dumps(TEXTS),
        json.dumps({"total": 2, "items": ROWS}),
        json.dumps({"r1": ROWS[0], "r2": ROWS[1]}),
        json.dumps(NEWS),
        "".join(json.dumps(row, indent=1) for row in ROWS),
        FRAME.to_json(),
        FRAME.to_json(orient="index"),
        FRAME.to_json(orient="records", lines=True),
        json.dumps([{"tokens": text.split()} for text in TEXTS]),
    ],
)
def test_json_shapes(read, name, content):
    assert read(name, content) == TEXTS


def test_a_path_and_a_condition_on_an_outer_level(read):
    content = json.dumps(NEWS)
    assert read(
        "a.json", content, text_column="document[].paragraph[].form", where="date=2020"
    ) == [B]
    assert read("a.json", content, text_column="form", where="metadata.year=2020") == TEXTS
    with pytest.raises(InputError, match="several columns title"):
        read("a.json", content, text_column="title")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.lists(st.text('가 "\\\n]}😀', max_size=40), max_size=3), max_size=4),
    st.integers(12, 90),
)
def test_a_document_read_in_parts_gives_the_same_rows(read, documents, window):
    documents = [[A], *documents]
    content = {"set": 1, "data": [{"n": 1234, "p": [{"t": t} for t in ts]} for ts in documents]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_items, "WINDOW", window)
        patch.setattr(decoding, "_BLOCK_BYTES", 7)
        texts = read("a.json", json.dumps(content), text_column="t", where=["set=1", "n=1234"])
    assert [record.text for record in texts.records] == [t for ts in documents for t in ts]


def test_a_broken_line_is_skipped_by_name(read):
    texts = read(
        "a.jsonl", f'{{"text": "{A}"}}\n{{"text": "잘린\n\n{{"text": null}}\n{{"text": "{B}"}}'
    )
    assert (texts, len(texts.records)) == (TEXTS, 3)
    assert texts.summary.skipped == ["a.jsonl, line 2: it is not valid JSON"]


def test_a_cut_off_document_names_its_line(read):
    with pytest.raises(InputError, match=r"a.json, line 8: the JSON is broken"):
        read("a.json", json.dumps(ROWS, indent=2).partition("04.01")[0][:-30])


def test_wikiextractor_lines_are_cleaned(read):
    page = {
        "id": "5",
        "url": "https://ko.wikipedia.org/wiki?curid=5",
        "title": "봄 꽃",
        "text": f"{A} formula_1\n{B}",
    }
    assert read("wiki_00", json.dumps(page)) == TEXTS


@pytest.mark.parametrize("depth", [150, 100_000])
@pytest.mark.parametrize(
    ("name", "start", "end"),
    [("a.json", "[", "]"), ("a.jsonl", "[", "]"), ("a.xml", "<a>", "</a>")],
)
def test_deep_nesting_is_refused(read, name, start, end, depth):
    with pytest.raises(InputError, match="limit of 100 levels"):
        read(name, start * depth + end * depth)


def test_ted_talks(read):
    talks = "".join(
        f"<file id='{n}'><head><description>강연을 소개하는 긴 글</description></head>"
        f"<content>{text}</content></file>"
        for n, text in enumerate(TEXTS)
    )
    content = f'<?xml version="1.0" encoding="euc-kr"?><xml>{talks}</xml>'.encode("cp949")
    assert read("ted.xml", content) == TEXTS
    assert read("ted.xml", content, text_column="content", where="id=1") == [B]


def test_xml_rows_keep_their_own_values(read):
    content = f"<r><i><t>{A}</t></i><i><t>{B}</t><y>1</y></i>"
    content += "<i><t>셋째 글</t></i><i><y>2</y><t>넷째 글</t></i></r>"
    assert read("a.xml", content, where="y=1") == [B]
    assert read("a.xml", content, where="y=2") == ["넷째 글"]


def test_markup_inside_an_element(read):
    content = "<r xmlns:x='u'><x:d><p>사과<b>를</b>&middot;배</p><p><![CDATA[1<2]]></p></x:d></r>"
    assert read("a.xml", content, text_column="d")[0].split() == ["사과를·배", "1<2"]


@pytest.mark.parametrize("entity", ['"&a;&a;"', 'SYSTEM "other.txt"', f'"{"가" * 101}"'])
def test_entities_do_not_expand(read, entity):
    with pytest.raises(InputError, match="entity b is past the limit"):
        read("a.xml", f'<!DOCTYPE r [<!ENTITY a "말"><!ENTITY b {entity}>]><r>&b;</r>')


def test_cut_off_xml_names_its_line(read):
    with pytest.raises(InputError, match=r"a.xml, line 2: the XML is broken"):
        read("a.xml", f"<r><t>{A}</t>\n<t>{B}")
