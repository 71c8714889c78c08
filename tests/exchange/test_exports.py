import gzip
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.fasttext import load_facebook_model
from numpy.testing import assert_allclose, assert_array_equal

import kw2v
from kw2v.hangul import to_jamo


def word2vec(**options):
    return lambda path: KeyedVectors.load_word2vec_format(path, **options)


CONSUMERS = {
    "a.vec": word2vec(),
    "a.txt.gz": word2vec(),
    "a.vec.bz2": word2vec(),
    "a.bin": word2vec(binary=True),
    "a.bin.gz": word2vec(binary=True),
    "a.glove": word2vec(no_header=True),
    "a.kv": KeyedVectors.load,
}


@pytest.fixture(scope="module")
def subword_model(sentences):
    settings = {"vector_size": 8, "epochs": 1, "bucket": 500, "workers": 1}
    return kw2v.train(sentences[::10], subwords=True, **settings)


@pytest.mark.parametrize("name", CONSUMERS)
def test_gensim_reads_the_same_rows(model, tmp_path, name):
    keyed = CONSUMERS[name](str(kw2v.export(model, tmp_path / name)))
    assert keyed.index_to_key == model.words
    assert_array_equal(keyed.vectors, model.vectors)


@pytest.mark.parametrize("name", [*CONSUMERS, "a.npz", "a.bin.xz"])
def test_an_export_comes_back_whatever_its_name(model, tmp_path, name):
    path = kw2v.export(model, tmp_path / "연구 자료" / name)
    loaded = kw2v.load(path, trust_pickle=True)
    assert (loaded.words, loaded.tokenizer) == (model.words, model.tokenizer)
    assert loaded.most_similar("지루했다") == model.most_similar("지루했다")
    first = kw2v.load(path.rename(tmp_path / "renamed.txt"), limit=7, trust_pickle=True)
    assert first.words == model.words[:7]
    assert_array_equal(first.vectors, model.vectors[:7])


def test_numpy_reads_npz_and_projector_files(model, tmp_path):
    with np.load(kw2v.export(model, tmp_path / "a.npz")) as arrays:
        assert arrays["words"].tolist() == model.words
        assert_array_equal(arrays["vectors"], model.vectors)
        assert_array_equal(arrays["counts"], model.counts)
    path = kw2v.export(model, tmp_path / "a.tsv")
    assert_array_equal(np.loadtxt(path, np.float32, delimiter="\t"), model.vectors)
    assert (tmp_path / "a.metadata.tsv").read_text("utf-8").splitlines() == model.words
    with pytest.raises(kw2v.Kw2vError, match="without words"):
        kw2v.load(path)


def test_a_gensim_model_goes_on_training(model, tmp_path):
    network = Word2Vec.load(str(kw2v.export(model, tmp_path / "a.model")))
    assert_array_equal(network.wv.vectors, model.weights.inputs)
    before = network.wv["커피"].copy()
    network.train([["커피", "사과"]] * 200, total_examples=200, epochs=1)
    assert (network.wv["커피"] != before).any()


def test_subwords_survive_the_facebook_format(subword_model, tmp_path):
    model, unseen = subword_model, "쀍커퓌"
    path = kw2v.export(model, tmp_path / "a.bin", "fasttext")
    keyed = load_facebook_model(str(path)).wv
    assert_allclose(keyed[list(map(to_jamo, model.words))], model.vectors, atol=1e-5)
    assert_allclose(keyed[to_jamo(unseen)], model[unseen], atol=1e-5)
    for file in (path, kw2v.export(model, tmp_path / "b.gz", "fasttext").rename(tmp_path / "c")):
        loaded = kw2v.load(file)
        assert loaded.words == model.words
        assert_allclose(loaded.vectors, model.vectors, atol=1e-5)
        assert loaded.lookup(unseen).route == "subwords"
        assert_array_equal(loaded[unseen], model[unseen])
    assert_array_equal(kw2v.load(path, limit=3)[unseen], model[unseen])


def test_subwords_survive_a_gensim_model(subword_model, tmp_path):
    path = kw2v.export(subword_model, tmp_path / "a.model")
    keyed, loaded = FastText.load(str(path)).wv, kw2v.load(path, trust_pickle=True)
    assert loaded.words == subword_model.words
    assert_allclose(loaded.vectors, keyed.vectors, atol=1e-5)
    assert_array_equal(loaded["쀍커퓌"], subword_model["쀍커퓌"])


def test_the_tokenizer_travels_but_not_to_another_file(tmp_path, capsys):
    tokenizer = kw2v.Tokenizer("whitespace", user_words=["김치 볶음밥"])
    path = kw2v.export(kw2v.Model(["김치볶음밥"], np.ones((1, 2)), tokenizer), tmp_path / "a.vec")
    assert kw2v.load(path).tokenizer == tokenizer
    path.write_bytes(b"1 2\nrice 1 2\n")
    assert kw2v.load(path).tokenizer == kw2v.Tokenizer()
    assert "a.vec.tokenizer.json is ignored" in capsys.readouterr().err


def test_gzip_does_not_record_the_draft(model, tmp_path):
    content = kw2v.export(model, tmp_path / "a.vec.gz").read_bytes()
    assert b"draft" not in content[:100]
    assert gzip.decompress(content) == kw2v.export(model, tmp_path / "a.vec").read_bytes()


@pytest.mark.parametrize(
    ("words", "name", "format", "cause"),
    [
        (["가"], "a", "csv", "no format 'csv'"),
        (["가"], "a", "fasttext", "no subwords"),
        (["가"], "a.model", None, "only vectors"),
        (["가"], "a.npz.gz", None, "take no .gz"),
        (["가 나"], "a", None, "white space"),
    ],
)
def test_a_refused_export_leaves_nothing(tmp_path, words, name, format, cause):
    with pytest.raises(kw2v.Kw2vError, match=cause):
        kw2v.export(kw2v.Model(words, np.ones((1, 2)), kw2v.Tokenizer()), tmp_path / name, format)
    assert not list(tmp_path.iterdir())


def test_commands_take_the_opening_options(kw2v_command, model_folder, tmp_path):
    path = tmp_path / "ko.bin"
    assert kw2v_command("export", model_folder, path, "--format", "gensim", "--limit", 50)[0] == 0
    code, _, error = kw2v_command("similar", path, "커피")
    assert (code, "pickle" in error, "--trust-pickle" in error) == (1, True, True)
    assert "words: 50\n" in kw2v_command("info", path, "--trust-pickle")[1]
    _, shown, _ = kw2v_command("info", path, "--trust-pickle", "--analyzer", "whitespace")
    assert "analyzer: whitespace" in shown


def test_a_model_folder_loads_no_heavy_library(model_folder):
    script = (
        "import sys, kw2v; kw2v.load(sys.argv[1]); "
        "sys.exit(bool({'gensim', 'pandas', 'pyarrow', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script, model_folder], check=True)
