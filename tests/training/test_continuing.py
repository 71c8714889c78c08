import numpy as np
import pytest

import kw2v
from kw2v.errors import SettingError

NEW_TEXT = ["수정과를 마셨다", "커피와 수정과를 마셨다"] * 100


@pytest.mark.parametrize("engine", ["fast", "gensim"])
def test_new_words_are_learned_and_counts_add_up(model, model_folder, engine, capsys):
    later = kw2v.train(NEW_TEXT, start_from=model_folder, engine=engine, epochs=3, workers=1)
    assert later.record["new_words"] == ["수정과"]
    assert "1 new words: 수정과" in capsys.readouterr().err
    assert later.record["earlier_runs"] == [model.record]
    assert later.tokenizer == model.tokenizer
    assert set(later.words) == {*model.words, "수정과"}
    assert later.counts[later.index["커피"]] == model.counts[model.index["커피"]] + 100
    assert list(later.counts) == sorted(later.counts, reverse=True)
    assert np.array_equal(
        later.weights.inputs[later.index["도쿄"]], model.weights.inputs[model.index["도쿄"]]
    )
    assert later.similarity("수정과", "커피") > later.similarity("수정과", "도쿄")


def test_the_earlier_model_is_not_changed(model):
    before = model.weights.outputs.copy()
    kw2v.train(NEW_TEXT, start_from=model, epochs=1)
    assert np.array_equal(model.weights.outputs, before)


@pytest.mark.parametrize("options", [{"vector_size": 7}, {"tokenizer": "whitespace"}])
def test_what_the_weights_depend_on_cannot_change(model, options):
    with pytest.raises(SettingError, match="leave out"):
        kw2v.train(NEW_TEXT, start_from=model, **options)
