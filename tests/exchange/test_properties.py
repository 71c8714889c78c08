import gzip
import unicodedata
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import kw2v
from kw2v.exchange import binary, text
from kw2v.model import Subwords

TOKENIZER = kw2v.Tokenizer("pretokenized")
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
letters = st.characters(exclude_categories=("Z", "C"), exclude_characters="\ufffd")
keys = st.sampled_from(["1", "2.5", "nan", '"', "#", "사과", "=1+1"]) | st.text(
    letters, min_size=1, max_size=5
).map(lambda key: unicodedata.normalize("NFC", key))


@st.composite
def models(draw):
    words = draw(st.lists(keys, min_size=1, max_size=6, unique=True))
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    vectors = draw(arrays(np.float32, (len(words), draw(st.integers(2, 5))), elements=numbers))
    return kw2v.Model(words, vectors, TOKENIZER)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("formats") / "vectors"


@pytest.mark.parametrize("format", ["text", "binary", "glove", "npz", "gensim"])
@seeded
@given(model=models())
def test_any_keys_and_numbers_come_back_bit_for_bit(path, format, model):
    loaded = kw2v.load(kw2v.export(model, path, format), trust_pickle=True)
    assert (loaded.record["file"]["format"], loaded.words) == (format, model.words)
    assert loaded.vectors.tobytes() == model.vectors.tobytes()


@pytest.mark.parametrize("format", ["text", "binary", "glove", "npz", "gensim", "fasttext"])
@seeded
@given(place=st.floats(0, 1), junk=st.binary(max_size=3), cut=st.booleans())
def test_damage_gives_a_model_or_a_message(path, format, place, junk, cut):
    rows = np.random.default_rng(0).normal(size=(3, 4)).astype(np.float32)
    model = kw2v.Model(["가", "나다", "라"], rows, TOKENIZER, subwords=Subwords(rows, 2, 3))
    content = kw2v.export(model, path, format).read_bytes()
    at = int(place * len(content))
    path.write_bytes(content[:at] + junk + (b"" if cut else content[at + len(junk) :]))
    with suppress(kw2v.Kw2vError):
        assert np.isfinite(kw2v.load(path, trust_pickle=True).vectors).all()


def test_a_pickle_that_promises_more_than_any_memory_is_named(path):
    path.write_bytes(b"\x80\x04\x8e" + (1 << 60).to_bytes(8, "little"))
    with pytest.raises(kw2v.Kw2vError, match="vectors is damaged"):
        kw2v.load(path, trust_pickle=True)


@pytest.mark.parametrize("format", ["text", "binary"])
def test_rows_across_the_ends_of_blocks(path, monkeypatch, format):
    for module in (text, binary):
        monkeypatch.setattr(module, "BLOCK_BYTES", 4099)
    rows = np.random.default_rng(0).normal(size=(20_000, 3)).astype(np.float32)
    words = [f"말_{row}" for row in range(len(rows))]
    content = kw2v.export(kw2v.Model(words, rows, TOKENIZER), path, format).read_bytes()
    path.write_bytes(gzip.compress(content.replace("말_".encode(), "말\n".encode()), 1))
    loaded = kw2v.load(path)
    assert loaded.words == [word.replace("_", "") for word in words]
    assert np.array_equal(loaded.vectors, rows)
