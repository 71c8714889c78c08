import numpy as np
import pytest

import kw2v

ODD_WORDS = ["<script>alert(1)</script>", "=1+1", "<img/src=x>", 'a"b,c', "@me", "-", "?", "#&%"]


@pytest.fixture(scope="session")
def odd_words():
    return ODD_WORDS


@pytest.fixture(scope="session")
def odd_model(model):
    """No counts and no corpus, and keys that look like markup or formulas."""
    words = ["한국", model.most_similar("한국")[0][0], *ODD_WORDS]
    vectors = np.random.default_rng(1).standard_normal((len(words), 8))
    return kw2v.Model(words, vectors, kw2v.Tokenizer("whitespace"), name="<b>odd</b>")


@pytest.fixture(scope="session")
def explorer(model, odd_model):
    with kw2v.explore([model, odd_model], open_browser=False, wait=False) as running:
        yield running
