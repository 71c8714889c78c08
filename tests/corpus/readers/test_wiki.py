import bz2
import io
import pickle
import re
import tracemalloc
from pathlib import Path

import pytest

import kw2v
from kw2v.corpus.readers import wiki
from kw2v.corpus.records import Summary
from kw2v.decoding import open_binary
from kw2v.errors import InputError

SAMPLES = Path(__file__).parents[3] / "corpora" / "samples"
DUMP = (SAMPLES / "wikipedia.xml").read_text(encoding="utf-8")
ARTICLE = [
    "보리차(barley tea)는 볶은 보리를 끓인 차이다.",
    "마시는 법",
    "여름에는 차게 마신다.",
    "겨울에는 따뜻하게 마신다.",
]


def texts(records):
    return [pickle.loads(pickle.dumps(record.extract))(record.text) for record in records]


def read(stream, summary=None):
    return texts(wiki.read_dump(stream, "덤프.xml", summary or Summary()))


@pytest.mark.parametrize(
    "content",
    [
        DUMP.encode(),
        DUMP.replace("\n", "\r\n").encode("utf-8-sig"),
        DUMP.encode("utf-16"),
        ('<?xml version="1.0"?>\n<!-- 설명 -->\n' + DUMP).encode(),
        re.sub(r' xmlns="[^"]*"|<redirect [^>]*>', "", DUMP).encode(),
    ],
    ids=["plain", "Windows", "UTF-16", "declared", "bare"],
)
def test_only_articles_are_read_and_the_rest_is_counted(content):
    summary = Summary()
    assert wiki.is_dump(content)
    assert read(io.BytesIO(content), summary) == [ARTICLE]
    assert (summary.read, summary.left_out) == (2, 2)


def test_other_files_are_not_taken_for_wikipedia():
    assert not wiki.is_dump("<xml><content>글 <mediawiki></content></xml>".encode())
    assert not wiki.is_dump("덤프는 <mediawiki> 로 시작한다".encode())
    assert not wiki.is_extracted("<doc>글</doc>")


def test_namespaces_come_from_the_dump():
    assert read(io.BytesIO(DUMP.replace("분류", "Категория").encode())) == [ARTICLE]


@pytest.mark.parametrize("name", ["cut.xml", "cut.xml.bz2"])
def test_a_cut_off_dump_is_an_error(tmp_path, name):
    content = bz2.compress(DUMP.encode()) if name.endswith("bz2") else DUMP.encode()
    (tmp_path / name).write_bytes(content[:-30])
    with pytest.raises(InputError, match=name):
        kw2v.Corpus.build(tmp_path / name, "whitespace")


def test_a_dump_cut_between_pages_names_the_last_one():
    with pytest.raises(InputError, match=r"덤프\.xml is cut off or damaged after page 3"):
        read(io.BytesIO(DUMP.replace("</mediawiki>", "").encode()))


def test_memory_does_not_grow_with_the_dump():
    page = f"<page><ns>0</ns><revision><text>{'글' * 2000}</text></revision></page>"
    stream = io.BytesIO(f"<mediawiki>{page * 2000}</mediawiki>".encode())
    tracemalloc.start()
    count = sum(1 for _ in wiki.read_dump(stream, "", Summary()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 2000
    assert peak < 1_000_000


def test_a_corpus_is_built_from_a_compressed_dump(tmp_path):
    path = tmp_path / "kowiki.xml.bz2"
    path.write_bytes(bz2.compress(DUMP.encode()))
    corpus = kw2v.Corpus.build(path, "whitespace")
    assert list(corpus) == list(map(corpus.tokenizer, ARTICLE))
    assert (corpus.summary.read, corpus.summary.left_out) == (3, 2)


def test_wikiextractor_output():
    lines = (SAMPLES / "wikiextractor.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    summary = Summary()
    assert wiki.is_extracted(lines[0])
    records = list(wiki.read_extracted([*lines, "바깥 줄\n", lines[0], "잘린 글"], "", summary))
    assert texts(records) == [
        [
            "보리차",
            "보리차는 볶은 보리를 끓인 차이다.",
            "물의 양  은 보리의 스무 배쯤이다. <부엌 수첩>에 그렇게 적혀 있다.",
        ],
        ["바깥 줄"],
        ["잘린 글"],
    ]
    assert [record.number for record in records] == [1, 15, 16]
    assert (summary.read, summary.left_out) == (1, 1)


@pytest.mark.parametrize(
    ("name", "articles", "sentence"),
    [
        ("kowiki-one-page.xml.bz2", 1, "독일 북동부 슈프레강과 하펠강 연안에 있다."),
        ("enwiki-shortened.xml.bz2", 106, "Anarchism is a political philosophy"),
    ],
)
def test_real_pages_leave_no_markup(data, name, articles, sentence):
    with open_binary(data / "formats" / name) as stream:
        found = read(stream)
    text = "\n".join(passage for article in found for passage in article)
    assert len(found) == articles
    assert sentence in text
    assert not re.findall(r"\[\[|\{\{|\{\||<ref|thumb\||섬네일|분류:|Category:|&nbsp;", text)
