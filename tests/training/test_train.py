import signal
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import Word2Vec

import kw2v
from kw2v.errors import InputError, SettingError
from kw2v.model.weights import untrained_gensim

ENGINES = ["fast", "gensim"]
USUAL = {
    "vector_size": 50,
    "window": 5,
    "negative": 5,
    "sample": 1e-3,
    "alpha": 0.025,
    "vectors": "input",
}


@pytest.fixture(scope="module")
def corpus(sentences):
    return kw2v.Corpus.build(sentences)


@pytest.mark.parametrize("sg", [0, 1])
def test_both_engines_learn_the_same_things(corpus, sg):
    models = [kw2v.train(corpus, sg=sg, engine=e, epochs=10, workers=2, **USUAL) for e in ENGINES]
    for engine, model in zip(ENGINES, models, strict=True):
        losses = model.record["losses"]
        assert model.record["engine"] == engine
        assert len(losses) == 10
        assert 6 * np.log(2) > losses[0] > losses[-1] > 0
        assert model.similarity("서울", "도쿄") > model.similarity("서울", "커피") + 0.2
    fast, slow = (model.record["losses"][-1] for model in models)
    assert fast == pytest.approx(slow, rel=0.15)


@pytest.mark.parametrize("engine", ENGINES)
def test_one_worker_repeats_bit_for_bit(corpus, engine):
    def vectors(seed):
        return kw2v.train(corpus, engine=engine, epochs=2, workers=1, seed=seed, **USUAL).vectors

    assert np.array_equal(vectors(3), vectors(3))
    assert not np.array_equal(vectors(3), vectors(4))


def test_hierarchical_softmax_runs_on_gensims_loop(corpus, tmp_path):
    kw2v.train(corpus, hs=1, negative=0, epochs=3).save(tmp_path / "m")
    model = kw2v.load(tmp_path / "m")
    assert model.record["engine"] == "gensim"
    assert model.record["losses"][0] > model.record["losses"][-1]
    assert np.array_equal(model.to_gensim().syn1, model.weights.tree)


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize("tokens", [["ㅋ"], ["ㅋ", "ㅎ"]])
def test_a_repeated_token_leaves_vectors_finite(sg, tokens):
    text = [tokens * 100_000, ["바다", "하늘", "ㅋ"] * 10]
    model = kw2v.train(text, sg=sg, **{**USUAL, "sample": 0, "window": 10, "alpha": 0.05}, epochs=3)
    assert abs(model.vectors).max() < 100


@pytest.mark.parametrize("engine", ENGINES)
def test_the_last_word_of_a_long_record_is_trained(engine):
    record = [f"말{n % 100}" for n in range(30_000)] + ["끝말"]
    model = kw2v.train([record], engine=engine, min_count=1, epochs=1, **USUAL)
    assert model.weights.outputs[model.index["끝말"]].any()


def test_raw_strings_are_tokenized():
    assert "고양이" in kw2v.train(["고양이가 잔다"] * 20, **USUAL).words


def test_the_untrained_model_is_the_one_that_gensim_builds(corpus):
    theirs = Word2Vec(vector_size=20, min_count=5, seed=3)
    theirs.build_vocab(corpus)
    counts = theirs.wv.expandos["count"]
    ours = untrained_gensim(theirs.wv.index_to_key, counts, {"vector_size": 20, "seed": 3})
    assert np.array_equal(ours.wv.vectors, theirs.wv.vectors)
    np.testing.assert_allclose(ours.cum_table, theirs.cum_table, atol=1)
    np.testing.assert_allclose(
        ours.wv.expandos["sample_int"], theirs.wv.expandos["sample_int"], atol=1
    )
    assert set(kw2v.train(corpus, min_count=5, epochs=1, **USUAL).words) == set(
        theirs.wv.index_to_key
    )


def test_max_final_vocab_keeps_the_most_frequent(corpus, model):
    assert kw2v.train(corpus, max_final_vocab=30, epochs=1, **USUAL).words == model.words[:30]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"vector_size": 0}, "vector_size must be a whole number from 1"),
        ({"window": 2.5}, "window must be a whole number"),
        ({"alpha": float("nan")}, "alpha must be a number"),
        ({"workers": 0}, "workers must be"),
        ({"negative": 0}, "hs=1"),
        ({"hs": 1, "engine": "fast"}, 'use engine="gensim"'),
        ({"pos": "noun"}, "belongs to the tokenizer"),
        ({"size": 100}, "did you mean vector_size"),
        ({"subwords": True, "bucket": 2**31, "vector_size": 10_000}, "GB of memory"),
        ({"tokenizer": "okt"}, "already tokenized"),
    ],
)
def test_an_impossible_setting_names_the_fix(corpus, settings, message):
    with pytest.raises(SettingError, match=message):
        kw2v.train(corpus, **settings)


def test_text_that_teaches_nothing_is_an_error():
    with pytest.raises(InputError, match="lower min_count"):
        kw2v.train(["바다가 넓다"], min_count=5)
    with pytest.raises(InputError, match="nothing was learned"):
        kw2v.train(["바다", "하늘"] * 10, **USUAL)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("engine", ENGINES)
def test_ctrl_c_stops_an_endless_run(tmp_path, sentences, engine):
    (tmp_path / "a.txt").write_text("\n".join(sentences), encoding="utf-8")
    command = f"train a.txt -o m --epochs 1000000 --vector-size 50 --engine {engine}".split()
    with subprocess.Popen(
        [sys.executable, "-m", "kw2v", *command],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        next(line for line in run.stderr if line.startswith("Training"))
        with pytest.raises(subprocess.TimeoutExpired):
            run.wait(2)
        run.send_signal(signal.SIGINT)
        assert run.stderr.read() == "Stopped.\n"
        # Python itself ends by the signal if it arrived during an import.
        assert run.wait() in (130, -signal.SIGINT)
    assert not (tmp_path / "m").exists()
