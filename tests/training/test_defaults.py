import numpy as np
import pytest

import kw2v
from kw2v.training.defaults import with_defaults


def test_a_thousand_lines_train_well_with_no_setting(sentences):
    model = kw2v.train(sentences[:1000], workers=1)
    assert model.doesnt_match(["서울", "도쿄", "런던", "커피"]) == "커피"
    assert model.similarity("커피", "녹차") > model.similarity("커피", "버스") + 0.15


def test_defaults_follow_the_corpus_and_yield_to_the_user():
    small, large = (with_defaults({"window": 3}, tokens) for tokens in (20_000, 150_000_000))
    assert small.window == large.window == 3
    assert small.epochs > large.epochs
    assert small.min_count < large.min_count
    assert small.vector_size < large.vector_size


@pytest.mark.parametrize("given", [{"epochs": 5}, {"hs": 1, "negative": 0}, {"subwords": True}])
def test_extras_stay_off_where_they_do_not_fit(given):
    settings = with_defaults(given, 40_000_000)
    assert (settings.weight_decay, settings.vectors) == (0, "input")


def test_the_served_vectors_are_the_chosen_layers(sentences):
    models = {
        v: kw2v.train(sentences, vectors=v, epochs=2, workers=1) for v in ("input", "output", "sum")
    }
    outputs = models["input"].weights.outputs
    np.testing.assert_allclose(models["output"].vectors, outputs - outputs.mean(axis=0), atol=1e-5)
    np.testing.assert_allclose(
        models["sum"].vectors, models["input"].vectors + models["output"].vectors
    )


@pytest.mark.parametrize("engine", ["fast", "gensim"])
def test_weight_decay_shrinks_a_row_that_nothing_trains(sentences, engine):
    def lone_row(weight_decay):
        texts = [*sentences[:500], *["뷁"] * 5]
        settings = {"epochs": 2, "alpha": 0.04, "min_alpha": 0, "weight_decay": weight_decay}
        return kw2v.train(texts, engine=engine, **settings)["뷁"]

    np.testing.assert_allclose(lone_row(10), lone_row(0) * np.exp(-10 * 0.02), rtol=1e-5)
