import pandas
import pytest

from kw2v import Corpus, downloads
from kw2v.cli import main
from kw2v.corpus import read_labelled
from kw2v.errors import InputError, MissingFileError, SettingError

TABLE = "id\tdocument\tlabel\n1\t좋은 영화\t1\n2\t\t0\n3\t나쁜 영화\t0\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[1] 자료").mkdir()
    files = {
        "[1] 자료/a.txt": "봄 바람",
        "[1] 자료/b.txt": "여름 비",
        "[1] 자료/~$a.txt": "잠금",
        "t.tsv": TABLE,
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    return tmp_path


def lines(source, **reading):
    return [" ".join(tokens) for tokens in Corpus.build(source, "whitespace", **reading)]


@pytest.mark.parametrize(
    "source",
    [
        "[1] 자료",
        "[1] 자료/*.txt",
        ["**/*.txt"],
        ["[1] 자료/a.txt", "[1] 자료"],
        ("*/a.txt", "*/b.*"),
    ],
)
def test_folders_and_globs(source):
    assert lines(source) == ["봄 바람", "여름 비"]


@pytest.mark.parametrize(
    "source",
    [
        "x.txt",
        "*.csv",
        ["x.txt"],
        ["리뷰.tx"],
        ["t.tsv", "typo"],
        ["data/reviews"],
        ["[1] 자료", "자로"],
    ],
)
def test_a_mistyped_path_is_not_trained_on(source):
    with pytest.raises(MissingFileError):
        lines(source)


@pytest.mark.parametrize(
    "texts",
    [
        ["고양이가 잔다"],
        ["좋다", "???", "...", "*"],
        ["10/10", "최고/최악"],
        ["첨부 x.txt", "봄", "비"],
    ],
)
def test_texts_are_not_taken_for_paths(texts):
    assert Corpus.build(texts, "whitespace").summary.read == len(texts)


def test_a_corpus_name_stands_for_its_files(folder, monkeypatch):
    monkeypatch.setattr(downloads, "corpus_files", lambda name: [folder / "t.tsv"])
    assert lines("nsmc") == lines(["nsmc"]) == ["좋은 영화", "나쁜 영화"]
    (folder / "nsmc").write_text("내 파일", "utf-8")
    assert lines("nsmc") == ["내 파일"]


def test_the_cache_follows_the_file_and_the_options(folder):
    assert lines("t.tsv", where="label=1") == ["좋은 영화"]
    assert lines("t.tsv", where="label=0") == ["나쁜 영화"]
    (folder / "t.tsv").write_text(TABLE.replace("좋은", "멋진"), "utf-8")
    assert lines("t.tsv", where="label=1") == ["멋진 영화"]


def test_a_failed_read_leaves_nothing_to_reuse(folder):
    (folder / "bad.txt").write_bytes("봄 바람\n".encode() * 30_000 + b"\xff")
    for _ in range(2):
        with pytest.raises(InputError, match="line 30001"):
            lines("bad.txt", workers=1)


def test_every_row_is_accounted_for():
    for source in ("t.tsv", pandas.read_csv("t.tsv", sep="\t")):
        summary = Corpus.build(source, "whitespace", where="label=0").summary
        assert (summary.read, summary.empty, summary.left_out) == (3, 1, 1)


def test_sources_that_would_be_misread_are_refused():
    frame = pandas.DataFrame({"text": ["봄 바람"]})
    for source in ({"text": ["봄 바람"]}, b"text", [frame], 3):
        with pytest.raises(InputError):
            lines(source)
    with pytest.raises(SettingError):
        lines(frame["text"], where="year=2013")


def test_the_command_line_takes_reading_options(capsys):
    options = ["--text-column", "2", "--where", "label=0", "--where", "id>2", "--format", "tsv"]
    assert main(["tokenize", "t.tsv", "--analyzer", "whitespace", *options]) == 0
    assert capsys.readouterr().out == "나쁜 영화\n"


def test_labelled_texts(folder):
    expected = [("좋은 영화", "1"), ("", "0"), ("나쁜 영화", "0")]
    assert list(read_labelled("t.tsv")) == expected
    assert list(read_labelled(pandas.read_csv("t.tsv", sep="\t"))) == expected
    assert list(read_labelled("t.tsv", "id", where="label=1")) == [("좋은 영화", "1")]
    (folder / "shop.txt").write_text("5\t빠른 배송\n2\t느린 배송\n", "utf-8")
    assert list(read_labelled("shop.txt")) == [("빠른 배송", "5"), ("느린 배송", "2")]
    (folder / "x.csv").write_text("text,a,b\n좋은 영화,1,2\n", "utf-8")
    with pytest.raises(InputError, match=r"--label-column from .*a .*b "):
        list(read_labelled("x.csv"))
    with pytest.raises(InputError, match="no columns"):
        list(read_labelled("[1] 자료/a.txt"))
