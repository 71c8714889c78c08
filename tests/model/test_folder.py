import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import kw2v
from kw2v.errors import InputError
from kw2v.model.folder import FORMAT_VERSION, MANIFEST
from kw2v.text.saved import read_tokenizer

TOKENIZE = """
import json, kw2v, sys
print(json.dumps(list(map(kw2v.load("새 자리").tokenizer, json.load(sys.stdin)))))
"""


@pytest.fixture
def saved(model_folder, tmp_path):
    return shutil.copytree(model_folder, tmp_path / "m")


@pytest.mark.parametrize("analyzer", ["mecab", "okt", "soynlp", "kiwi", "whitespace"])
def test_a_moved_model_tokenizes_as_it_was_trained(analyzer, sentences, tmp_path):
    lines = [*sentences[:300], "탄소중립도시는 어디인가"]
    corpus = kw2v.Corpus.build(lines, kw2v.Tokenizer(analyzer, user_words=["탄소중립도시"]))
    kw2v.train(corpus, vector_size=50, epochs=1).save(tmp_path / "m")
    (tmp_path / "m").rename(tmp_path / "새 자리")
    command = [sys.executable, "-c", TOKENIZE]
    output = subprocess.check_output(command, cwd=tmp_path, input=json.dumps(lines), text=True)
    assert json.loads(output) == list(corpus)


def test_everything_comes_back(model, saved):
    loaded = kw2v.load(saved)
    assert (loaded.words, loaded.record, loaded.tokenizer) == (
        model.words,
        model.record,
        model.tokenizer,
    )
    assert np.array_equal(loaded.vectors, model.vectors)
    assert np.array_equal(loaded.counts, model.counts)
    assert np.array_equal(loaded.to_gensim().syn1neg, model.weights.outputs)


def test_no_path_is_saved(sentences, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(sentences[:200]), encoding="utf-8")
    kw2v.train(tmp_path / "a.txt", vector_size=50, epochs=1).save(tmp_path / "m")
    assert not [f for f in (tmp_path / "m").iterdir() if tmp_path.name.encode() in f.read_bytes()]


def test_saving_again_replaces_the_model_and_keeps_the_users_files(saved):
    (saved / "notes.txt").write_bytes(b"mine")
    kw2v.load(saved).save(saved)
    kw2v.Model(["가"], np.ones((1, 2)), kw2v.Tokenizer()).save(saved)
    assert kw2v.load(saved).words == ["가"]
    assert not (saved / "outputs.npy").exists()
    assert (saved / "notes.txt").read_bytes() == b"mine"


def test_a_failed_save_leaves_the_old_model(model, saved, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError("No space left on device")

    monkeypatch.setattr(np, "save", full_disk)
    with pytest.raises(OSError, match="No space"):
        kw2v.Model(["가"], np.ones((1, 2)), kw2v.Tokenizer()).save(saved)
    assert kw2v.load(saved).words == model.words
    assert list(saved.parent.iterdir()) == [saved]


def test_a_folder_that_is_in_use_costs_neither_model(model, saved, monkeypatch):
    rename = Path.rename

    def refuse_the_open_folder(path, target):
        if path == saved:
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", refuse_the_open_folder)
    with pytest.raises(InputError, match="close Excel") as refusal:
        kw2v.Model(["가"], np.ones((1, 2)), kw2v.Tokenizer()).save(saved)
    [spare] = set(saved.parent.iterdir()) - {saved}
    assert spare.name in str(refusal.value)
    assert (kw2v.load(saved).words, kw2v.load(spare).words) == (model.words, ["가"])


def test_a_file_that_is_in_use_is_named(model, tmp_path, monkeypatch):
    def refuse(path, target):
        raise PermissionError(13, "Access is denied", str(path))

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match=r"[/\\]m\.vec cannot be replaced.*close Excel"):
        kw2v.export(model, tmp_path / "m.vec")
    assert not list(tmp_path.iterdir())


def test_a_folder_that_is_not_a_model_is_never_replaced(model, tmp_path):
    (tmp_path / "words.json").write_bytes(b"mine")
    with pytest.raises(InputError, match="not a kw2v model"):
        model.save(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        model.save(tmp_path / "words.json")
    assert (tmp_path / "words.json").read_bytes() == b"mine"


@pytest.mark.parametrize("name", [MANIFEST, "vectors.npy", "words.json", "tokenizer.json"])
def test_a_cut_off_file_is_named(saved, name):
    (saved / name).write_bytes((saved / name).read_bytes()[:-9])
    with pytest.raises(InputError, match=name):
        kw2v.load(saved)


def test_a_newer_format_is_refused_by_name(saved):
    (saved / MANIFEST).write_bytes(b'{"format": 99}')
    with pytest.raises(InputError, match=r"format 99.*upgrade kw2v"):
        kw2v.load(saved)


def test_an_analyzer_that_now_gives_other_tokens_is_noticed(saved, capsys):
    file = saved / "tokenizer.json"
    read_tokenizer(file)
    assert capsys.readouterr().err == ""
    file.write_bytes(file.read_bytes().replace("춥다".encode(), "추다".encode()))
    read_tokenizer(file)
    assert "gives other tokens" in capsys.readouterr().err


KILLED_WHILE_SAVING = """
import kw2v, numpy, os, pathlib, sys
renames, rename = int(sys.argv[1]), pathlib.Path.rename
def rename_or_die(*paths):
    global renames
    renames -= 1
    return rename(*paths) if renames >= 0 else os._exit(9)
pathlib.Path.rename = rename_or_die
kw2v.Model(["가"], numpy.ones((1, 2)), kw2v.Tokenizer()).save("m")
"""


@pytest.mark.parametrize("renames", ["0", "1"])
def test_a_run_killed_while_saving_leaves_the_old_model(model, saved, renames):
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, renames], cwd=saved.parent)
    assert killed.returncode == 9
    assert kw2v.load(saved).words == model.words
    model.save(saved)
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_model_of_each_format_opens_whole(version):
    model = kw2v.load(Path(__file__).parent / "formats" / str(version))
    assert model.tokenizer("탄소중립도시와 세종대왕")[::2] == ["탄소중립도시", "세종대왕"]
    assert model.lookup("마셨다").keys == ("마시다",)
    assert model.lookup("커픠").route == "subwords"
    assert model.counts[model.index["커피"]] == 20
    np.testing.assert_allclose(model["커피"], [1.012346, -1.05884, 0.364701, 1.566167], atol=1e-5)
    np.testing.assert_allclose(model.to_gensim().wv.vectors, model.vectors, atol=1e-6)
    assert kw2v.train(["녹차를 마셨다"] * 20, start_from=model).record["new_words"] == ["녹차"]
