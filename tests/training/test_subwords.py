import unicodedata

import numpy as np
import pytest
from gensim.models import FastText

import kw2v


@pytest.mark.parametrize("engine", ["fast", "gensim"])
def test_a_typo_finds_its_word(sentences, tmp_path, engine):
    settings = {"sg": 1, "vector_size": 50, "epochs": 5, "sample": 1e-3, "bucket": 20_000}
    kw2v.train(sentences, subwords=True, engine=engine, workers=1, **settings).save(tmp_path)
    model = kw2v.load(tmp_path)
    assert all(unicodedata.is_normalized("NFC", word) for word in model.words)
    assert model.lookup("베이찡").route == "subwords"
    assert model.most_similar("베이찡", topn=1)[0][0] == "베이징"

    theirs = model.to_gensim()
    assert isinstance(theirs, FastText)
    for word in ("베이징", "베이찡"):
        jamo = unicodedata.normalize("NFD", word)
        np.testing.assert_allclose(theirs.wv[jamo], model[word], atol=1e-5)
