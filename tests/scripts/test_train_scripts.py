import bz2
import runpy
import sys
from pathlib import Path

import pytest

import kw2v

SCRIPTS = Path(__file__).parents[2] / "scripts"
SETTINGS = ["--vector-size", "50", "--epochs", "2", "--workers", "1", "--engine", "gensim"]


@pytest.fixture
def run_script(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(SCRIPTS)
    monkeypatch.setenv("KW2V_CACHE", str(tmp_path / "cache"))
    # Not an address, so a script that tried to download would fail at once.
    monkeypatch.setenv("KW2V_MIRROR", "nowhere")

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments, *SETTINGS])
        runpy.run_path(str(SCRIPTS / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_wikipedia_goes_from_the_downloaded_dump_to_a_report(run_script, tmp_path, sentences):
    text = "\n".join(f"{sentence}{{{{틀|거푸집}}}}" for sentence in sentences[:2000])
    page = f"<page><ns>0</ns><revision><text>{text}</text></revision></page>"
    dump = tmp_path / "cache" / "downloads" / "kowiki-latest-pages-articles.xml.bz2"
    dump.parent.mkdir(parents=True)
    dump.write_bytes(bz2.compress(f"<mediawiki>{page}</mediawiki>".encode()))
    run_script("train_wikipedia.py")
    words = kw2v.load("models/kowiki").wv
    assert "한국" in words
    assert "거푸집" not in words
    assert "kowiki" in Path("models/kowiki.html").read_text(encoding="utf-8")


def test_naver_gives_a_model_neighbours_a_report_and_vectors(run_script, sentences):
    rows = "".join(f"{n}\t{text}\t{n % 2}\n" for n, text in enumerate(sentences[:2000]))
    Path("리뷰.txt").write_text("id\tdocument\tlabel\n" + rows, encoding="utf-8")
    out = run_script("train_naver.py", "리뷰.txt", "-o", "v1.5", "--words", "한국", "쀍")
    model = kw2v.load("v1.5")
    assert "한국: " + " ".join(word for word, _ in model.most_similar("한국")) in out
    assert Path("v1.5.vec").read_text(encoding="utf-8").startswith(f"{len(model)} 50\n")
    assert "v1.5" in Path("v1.5.html").read_text(encoding="utf-8")


def test_a_missing_file_is_one_line(run_script, capsys):
    with pytest.raises(SystemExit, match="1"):
        run_script("train_wikipedia.py", "없음.xml")
    assert capsys.readouterr().err.startswith("Error: 없음.xml does not exist")
