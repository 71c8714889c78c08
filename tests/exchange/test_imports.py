import gzip
import pickle
import struct

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.fasttext import load_facebook_vectors, save_facebook_model
from numpy.testing import assert_allclose, assert_array_equal

import kw2v
from kw2v.hangul import to_jamo

WORDS = ["사과", "똠방각하", "바다", "KBS"]
ROWS = [[0.125, -1, 2], [3, 4.5, 5], [6, 7, 1e-5], [9, 10, 11]]
TEXT = "4 3\n사과 0.125 -1 2\n똠방각하 3 4.5 5\n바다 6 7 1e-05\nKBS 9 10 11\n"
SENTENCES = [["사과", "바다", "고양이"]] * 20


@pytest.fixture
def load(tmp_path):
    def load_bytes(content, **options):
        (tmp_path / "vectors").write_bytes(content)
        return kw2v.load(tmp_path / "vectors", **options)

    return load_bytes


def vector_file(keys, binary=False):
    rows = np.random.default_rng(0).normal(size=(len(keys), 6)).astype("<f4")
    printed = (
        row.tobytes() if binary else " ".join(map(str, row)).encode() + b"\n" for row in rows
    )
    keys = [key if isinstance(key, bytes) else key.encode() for key in keys]
    body = b"".join(key + b" " + row for key, row in zip(keys, printed, strict=True))
    return b"%d 6\n" % len(keys) + body, rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("text", [TEXT, TEXT[4:]], ids=["word2vec", "glove"])
def test_text_as_people_save_it(load, text, encoding):
    changes = [
        ("\n", "\r\n"),
        ("\n", " \n"),
        ("\n", "\n\n"),
        (" ", "\t"),
        (" ", "  "),
        ("\n", "\r"),
    ]
    for variant in (text, text.strip(), *(text.replace(*change) for change in changes)):
        model = load(variant.encode(encoding))
        assert model.words == WORDS
        assert_array_equal(model.vectors, np.float32(ROWS))
        assert model.record["file"]["repaired_keys"] == 0


@pytest.mark.parametrize("binary", [False, True])
def test_damaged_keys_are_repaired_or_skipped_and_counted(load, capsys, binary):
    keys = [
        *("알베르트 아인슈타인", "줄\n바꿈", "고양이".encode()[:-1], "사과즙".encode()[:-2]),
        *("사과", "\u00a0", "사과", "웹 2.0", to_jamo("바다"), "a b c"),
    ]
    content, rows = vector_file(keys, binary)
    model = load(content)
    assert model.words == ["알베르트아인슈타인", "줄바꿈", "고양", "사과", "웹2.0", "바다", "abc"]
    assert_array_equal(model.vectors, rows[[0, 1, 2, 4, 7, 8, 9]])
    assert model.key("알베르트 아인슈타인") == "알베르트아인슈타인"
    assert "repaired 5 keys" in capsys.readouterr().err
    assert model.record["file"]["skipped_rows"] == 3


def test_rows_that_are_not_finite_are_skipped(load):
    assert load(b"3 2\na nan 1\nb 3e38 3e38\nc 1 -inf\n").words == ["b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><p>404", "web page"),
        ("id\tdocument\tlabel\n1\t좋다\t1\n2\t싫다\t0\n".encode(), "not a vector file"),
        (b"999999999999 300\na " + b"0.5 " * 300, "more than its"),
        (b"999999999999 2\na " + bytes(8), "more than its"),
        (gzip.compress(b"999999999999 2\na " + bytes(8), mtime=0), "cut off after 1"),
        (b"1 999999999999\na 1 2", "1 to 100,000"),
        (b"3 2\napple 1 2\nberry 3 4\n", "cut off after 2"),
        (b"1 2\na 1 2\nb 3 4\n", "more than the 1 rows"),
        (vector_file("ab", True)[0].replace(b"2", b"1", 1), "more than the 1 rows"),
        (b"2 3\na 1 2 3\nberry 3 4\n", "line 3: 2 numbers"),
        (b"2 2\na 1 2\nb 0.125 0.5 0.25\n", "line 3: more than 2"),
        (b"a 1 2\nb 1 2\n\nc 1 x\n", "line 4: 'x' is no number"),
        (b"2 2\na 0,12345 0,12345\nb 0,5 0,5\n", "line 2: '0,12345' is no number"),
        (b"a 1 2\nb", "line 2: the file ends"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "compressed data.* is cut off"),
        (b"PK\x03\x04", "not a whole .npz"),
        (pickle.dumps({"a": 1}), "other than gensim"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(load, content, cause):
    with pytest.raises(kw2v.Kw2vError, match=f"vectors.*{cause}"):
        load(content, trust_pickle=True)


@pytest.mark.parametrize(
    ("keys", "eat"),
    [
        (["하다", "사과", "먹다", "KBS"], "먹다"),
        (["하", "사과", "먹", "KBS"], "먹"),
        (["하다/Verb", "사과/Noun", "먹다/Verb", "KBS/Alpha"], "먹다/Verb"),
        (["하/VV", "사과/NNG", "먹/VV", "KBS/SL"], "먹/VV"),
    ],
)
def test_foreign_keys_answer_raw_korean(load, tmp_path, keys, eat):
    content, rows = vector_file(keys)
    first = load(content)
    first.save(tmp_path / "folder")
    exported = kw2v.export(first, tmp_path / "a.bin")
    for model in (first, kw2v.load(tmp_path / "folder"), kw2v.load(exported)):
        assert model.words == keys
        assert [model.key(word) for word in (keys[1], "사과", "kbs")] == [
            keys[i] for i in (1, 1, 3)
        ]
        assert model.lookup("먹었다").keys == (eat,)
        encoder = model.encoder()
        assert_array_equal(encoder.matrix[encoder("KBS 사과")[0]], rows[[3, 1]])
        assert eat not in dict(model.most_similar("먹었다"))
        assert_allclose(model.sentence_vector("KBS 사과를 먹었다"), rows[1:].mean(0), atol=1e-6)


def test_an_exact_key_goes_first(load):
    content, rows = vector_file(["Apple", "apple", "먹다", "먹었다"])
    model = load(content)
    assert_array_equal([model[word] for word in model.words], rows)


@pytest.mark.parametrize("name", ["ko.bin", "ko.gz"])
@pytest.mark.parametrize("kind", [Word2Vec, FastText])
def test_gensim_models_with_arrays_beside_them(tmp_path, kind, name):
    network = kind(SENTENCES, vector_size=4, **({"bucket": 50} if kind is FastText else {}))
    network.save(str(tmp_path / name), sep_limit=1)
    model = kw2v.load(tmp_path / name, trust_pickle=True)
    assert (model.words, model.counts.tolist()) == (network.wv.index_to_key, [20] * 3)
    assert_allclose(model.vectors, network.wv.vectors, atol=1e-6)
    for file in tmp_path.glob("*.wv.*"):
        file.unlink()
    with pytest.raises(kw2v.Kw2vError, match="is missing: copy it"):
        kw2v.load(tmp_path / name, trust_pickle=True)


def test_a_python_2_pickle_from_before_gensim_1(load):
    def string(data):
        return b"U" + bytes([len(data)]) + data

    array = (
        b"cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\0\x85U\x01b\x87R"
        b"(K\x01K\x01K\x02\x86cnumpy\ndtype\nU\x02f4K\0K\x01\x87R"
        b"(K\x03U\x01<NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\0tb\x89"
    )
    state = [string(b"index2word"), b"]", string("사과".encode()), b"a", string(b"syn0"), array]
    state += [string(struct.pack("<2f", 1.5, -2)), b"tb"]
    content = b"\x80\x02cgensim.models.word2vec\nWord2Vec\n)\x81}(" + b"".join(state) + b"ub."
    assert load(content, trust_pickle=True)["사과"].tolist() == [1.5, -2]


def test_other_peoples_fasttext_cuts_syllables(load, tmp_path):
    network = FastText(SENTENCES, vector_size=4, bucket=50)
    save_facebook_model(network, str(tmp_path / "cc.bin"))
    model = kw2v.load(tmp_path / "cc.bin")
    again = kw2v.load(kw2v.export(model, tmp_path / "again.bin", "fasttext"))
    for word in ("사과", "고냥이"):
        assert_allclose([model[word], again[word]], [network.wv[word]] * 2, atol=1e-6)
    with pytest.raises(kw2v.Kw2vError, match="cut off"):
        load((tmp_path / "cc.bin").read_bytes()[:95])


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("crime-and-punishment.vec", KeyedVectors.load_word2vec_format),
        ("crime-and-punishment.bin", load_facebook_vectors),
        ("word2vec_pre_kv_c", KeyedVectors.load_word2vec_format),
        ("euclidean_vectors.bin", lambda p: KeyedVectors.load_word2vec_format(p, binary=True)),
        ("test_glove.txt", lambda p: KeyedVectors.load_word2vec_format(p, no_header=True)),
        ("model-from-gensim-3.8.0.w2v", lambda p: Word2Vec.load(p).wv),
        ("word2vec_3.3", lambda p: Word2Vec.load(p).wv),
    ],
)
def test_real_files_equal_gensims_reading(data, name, read):
    path = data / "formats" / name
    model, keyed = kw2v.load(path, trust_pickle=True), read(str(path))
    assert model.words == keyed.index_to_key
    # gensim gives fastText's line-end key n-grams, and fastText itself does not.
    rows = [word != "</s>" for word in model.words]
    assert_allclose(model.vectors[rows], keyed.vectors[rows], atol=1e-6)


def test_a_real_fasttext_model_equals_its_own_vec_file(data):
    model, printed = (kw2v.load(data / f"formats/crime-and-punishment.{e}") for e in ("bin", "vec"))
    assert_allclose(model.vectors, printed.vectors, atol=1e-4)
