import bz2
import gzip
import io
import lzma
import random
import zipfile

import pytest

from kw2v.corpus.readers import files, json_items, xml_elements
from kw2v.errors import InputError, SettingError

TEXTS = [
    "똠양꿍을 먹으러 식당에 갔다",
    "햏자라는 말이 한때 유행했다",
    "오늘은 날씨가 맑고 바람이 분다",
]
TABLE = "id,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(TEXTS))
COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, end):
    assert read("a.csv", TABLE.replace("\n", end).encode(encoding)) == TEXTS
    assert read("a.txt", end.join(TEXTS).encode(encoding)) == TEXTS


def test_a_given_encoding_and_format(read):
    assert read("a.dat", TABLE.encode("utf-16-be"), encoding="utf-16-be") == TEXTS
    assert read("a.csv", TABLE, format="text") == TABLE.splitlines()
    for option in ("encoding", "format", "column"):
        with pytest.raises(SettingError, match="There is no"):
            read("a.csv", TABLE, **{option: "hangul"})


@pytest.mark.parametrize(
    ("encoding", "line"), [("utf-8", 40), ("utf-8", 30_001), ("cp949", 30_001)]
)
def test_an_undecodable_byte_names_its_line(read, encoding, line):
    good = f"{TEXTS[2]}\r\n".encode(encoding)
    with pytest.raises(InputError, match=f"a.txt, line {line}: not readable"):
        read("a.txt", good * (line - 1) + b"\xff\xff\n" + good * 9)


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compressed_files_whole_and_cut_off(read, suffix):
    compress = COMPRESSORS[suffix]
    assert read(f"a.CSV.{suffix}", compress(TABLE.encode())) == TEXTS
    lines = f"{TEXTS[2]}\n".encode() * 200_000
    with pytest.raises(InputError, match=f"a.{suffix}, line .*cut off") as error:
        read(f"a.{suffix}", compress(lines) + compress(lines)[:14])
    # A decompressor that fails keeps back the last block that it decoded.
    assert 150_000 < int(str(error.value).split()[2].rstrip(":")) <= 200_001


def test_zip_archives(read):
    members = {"XXXX.csv": TABLE.encode("cp949"), "__MACOSX/._a": b"\0\5", "b.pdf": b"%PDF-1.4"}
    content = zipped(members).replace(b"XXXX", "리뷰".encode("cp949"))
    texts = read("a.zip", content)
    assert texts == TEXTS
    assert texts.records[0].place == "a.zip/리뷰.csv, record 2"
    assert texts.summary.skipped == ["a.zip/b.pdf: it is a PDF document"]
    with pytest.raises(InputError, match=r"a.zip is a cut-off"):
        read("a.zip", content[:-30])


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("a.hwp", b"\xd0\xcf\x11\xe0" + bytes(99), "Hangul"),
        ("a.txt", b"%PDF-1.7\n", "PDF"),
        ("a.docx", zipped({"word/document.xml": "<a/>"}), "office"),
        ("a.csv", gzip.compress(b"text"), "archive"),
        ("a.bin", random.Random(1).randbytes(5000), "binary"),
    ],
    ids=range(5),
)
def test_binary_files_are_named(read, name, content, what):
    with pytest.raises(InputError, match=f"{name} is .*{what}.*not text"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.txt", "%s"),
        ("a.csv", 'id,text\n1,"%s"'),
        ("a.json", '[{"text":"%s"}]'),
        ("a.xml", "<t>%s</t>"),
    ],
)
def test_long_records_are_whole_up_to_the_limit(read, monkeypatch, name, frame):
    text = "가나 다라 " * 800_000 + "끝"
    assert read(name, frame % text) == [text]
    for module in (files, json_items, xml_elements):
        monkeypatch.setattr(module, "MAX_RECORD_CHARACTERS", 1_000_000)
    with pytest.raises(InputError, match="longer than the limit"):
        read(name, frame % text)
