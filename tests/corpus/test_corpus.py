import os
import pickle
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import kw2v
from kw2v import Corpus, Tokenizer
from kw2v.corpus import shards, tokenizing
from kw2v.corpus.records import Record
from kw2v.errors import InputError


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KW2V_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 2000)


@pytest.fixture
def tokenized(monkeypatch):
    """The texts that this process has tokenized into shards."""
    seen = []

    def spy(records, *rest):
        seen.extend(record.text for record in records)
        return shards.tokenize_shard(records, *rest)

    monkeypatch.setattr(tokenizing, "tokenize_shard", spy)
    return seen


def write(path, lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.mark.parametrize("workers", [1, 2])
def test_workers_give_the_tokenizers_own_tokens_in_order(sentences, small_shards, workers):
    corpus = Corpus.build(iter(sentences[:600]), workers=workers)
    assert list(corpus) == list(map(Tokenizer(), sentences[:600]))
    assert list(corpus.texts()) == sentences[:600]
    assert corpus.token_count == sum(map(len, corpus))
    assert list(pickle.loads(pickle.dumps(corpus))) == list(corpus)


def test_a_second_run_tokenizes_nothing(tmp_path, tokenized):
    file = write(tmp_path / "a.txt", ["바다가 넓다"])
    for source in (file, ["하늘이 높다"]) * 2:
        Corpus.build(source)
    assert [text.strip() for text in tokenized] == ["바다가 넓다", "하늘이 높다"]


def test_a_changed_file_is_read_again_even_with_the_same_size_and_time(tmp_path):
    file = write(tmp_path / "a.txt", ["바다"])
    stat = file.stat()
    Corpus.build(file)
    os.utime(write(file, ["하늘"]), ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert list(Corpus.build(file)) == [["하늘"]]


def test_a_changed_dictionary_is_applied_and_unused_entries_are_listed(capsys):
    assert list(Corpus.build(["탄소중립도시"])) != [["탄소중립도시"]]
    corpus = Corpus.build(["탄소중립도시"], Tokenizer(user_words=["탄소중립도시", "없는 말"]))
    assert list(corpus) == [["탄소중립도시"]]
    assert corpus.unmatched_user_words == ["없는 말"]
    assert "never occur in the text: 없는 말" in capsys.readouterr().err


def test_a_damaged_cache_file_is_named_and_rebuilt(capsys):
    ids = Corpus.build(["바다가 넓다"]).folder / "ids"
    ids.write_bytes(ids.read_bytes()[:4])
    assert list(Corpus.build(["바다가 넓다"])) == [["바다", "가", "넓다", "다"]]
    assert str(ids) in capsys.readouterr().err


def test_every_record_is_accounted_for():
    corpus = Corpus.build(["바다", "", None, "앞말\0뒷말", "..."])
    assert (corpus.summary.read, corpus.summary.empty, corpus.summary.repaired) == (5, 2, 1)
    assert list(corpus) == [["바다"], ["앞말", "뒷말"], []]


def test_token_lists_stay_as_they_are():
    assert list(Corpus.build([["Seoul", ".", "뉴 욕"], ["먹었다"]])) == [
        ["Seoul", ".", "뉴욕"],
        ["먹었다"],
    ]


def test_an_empty_file_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt"):
        Corpus.build(write(tmp_path / "a.txt", []))


def test_an_interrupted_run_resumes_from_its_shards(
    sentences, small_shards, tokenized, monkeypatch
):
    texts = sentences[:600]
    spy = tokenizing.tokenize_shard

    def full_disk(records, *rest):
        if len(tokenized) > 300:
            raise OSError("No space left on device")
        return spy(records, *rest)

    with ThreadPoolExecutor(1) as executor:
        with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
            patch.setattr(tokenizing, "tokenize_shard", full_disk)
            Corpus.build(texts, executor=executor)
        executor.submit(int).result()
        corpus = Corpus.build(texts, executor=executor)
    assert sorted(tokenized) == sorted(texts)
    assert list(corpus) == list(map(Tokenizer(), texts))


def test_a_worker_crash_loses_only_its_record(tmp_path, monkeypatch):
    def fatal_for_one(text):
        return os._exit(1) if text == "독" else [text]

    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 30)
    words = ["가", "나", "다", "라", "마", "독", "바", "사", "아"]
    records = [Record(word, "a.txt", n, fatal_for_one) for n, word in enumerate(words, 1)]
    done = list(tokenizing.tokenized_shards(records, Tokenizer("whitespace"), tmp_path, 2, None))
    assert [key for shard in done for [key] in shard.tokens] == [w for w in words if w != "독"]
    [loss] = [loss for shard in done for loss in shard.summary.skipped]
    assert loss.startswith(records[5].place)
    assert sum(shard.summary.read for shard in done) == len(words)


UNGUARDED_SCRIPT = """
import kw2v
print(len(kw2v.Corpus.build("a.txt", workers=2)))
"""


def start_script(tmp_path):
    script = write(tmp_path / "script.py", [UNGUARDED_SCRIPT])
    return subprocess.Popen([sys.executable, script], cwd=tmp_path, stdout=subprocess.PIPE)


def test_after_sigkill_no_worker_lives_on_and_two_reruns_share_the_cache(tmp_path, sentences):
    lines = sentences * 20
    write(tmp_path / "a.txt", lines)
    with start_script(tmp_path) as run:
        while not list(tmp_path.glob("cache/corpora/*.work/[0-9]*.npz")):
            assert run.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.kill()

    reruns = [start_script(tmp_path), start_script(tmp_path)]
    assert [int(rerun.communicate()[0]) for rerun in reruns] == [len(lines)] * 2
    assert workers
    assert not [w for w in workers if w.is_running() and w.status() != psutil.STATUS_ZOMBIE]
    left = {path.suffix for path in (tmp_path / "cache" / "corpora").iterdir() if path.is_dir()}
    assert left == {""}


def test_suggestions_are_nouns_that_the_analyzer_cuts(sentences):
    particles = ["는", "가", "를", "에서", "의", "와", "로", "에"]
    texts = sentences[:2000] + [f"탄소중립도시{particle} 좋다" for particle in particles * 5]
    assert [word for word, _ in kw2v.suggest_words(texts)] == ["탄소중립도시"]
    known = Tokenizer(user_words=["탄소중립도시"])
    assert "탄소중립도시" not in dict(kw2v.suggest_words(texts, topn=1000, tokenizer=known))


def test_a_model_saved_among_the_texts_is_not_read_as_text(model, tmp_path):
    (tmp_path / "texts").mkdir()
    write(tmp_path / "texts" / "a.txt", ["바다"])
    model.save(tmp_path / "texts" / "model")
    assert list(Corpus.build(tmp_path / "texts")) == [["바다"]]
    with pytest.raises(InputError, match="is a model, not text"):
        Corpus.build(tmp_path / "texts" / "model")


def test_one_line_of_five_megabytes_is_all_kept_in_little_memory(tmp_path):
    line = "바다가 아주 넓다 " * 210_000
    tracemalloc.start()
    try:
        corpus = Corpus.build(write(tmp_path / "a.txt", [line]), Tokenizer(dictionary_forms=False))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "".join(next(iter(corpus))) == line.replace(" ", "")
    assert peak < 200e6


def test_a_shard_that_can_never_be_read_is_made_again_only_once(monkeypatch, capsys):
    def refuse(path):
        raise PermissionError(13, "Denied", str(path))

    monkeypatch.setattr("kw2v.corpus.shards.Shard.load", refuse)
    with ThreadPoolExecutor(1) as executor, pytest.raises(PermissionError):
        kw2v.Corpus.build(["읽을 수 없는 조각"], executor=executor)
    assert capsys.readouterr().err.count("tokenizing that part again") == 1
