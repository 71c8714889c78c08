from pathlib import Path

import numpy as np
import pytest

import kw2v
from kw2v.storage import cache_folder
from kw2v.training import checkpoints

SETTINGS = {"sg": 1, "vector_size": 50, "epochs": 4, "workers": 1, "bucket": 1000}


@pytest.fixture
def interrupt(sentences, monkeypatch):
    """Start a run, and stop it after its second checkpoint."""

    def run(**settings):
        save = checkpoints.Checkpoint.save

        def save_then_stop(self, losses):
            save(self, losses)
            if len(losses) == 2:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(checkpoints, "SECONDS_BETWEEN", 0)
            patch.setattr(checkpoints.Checkpoint, "save", save_then_stop)
            kw2v.train(sentences, **settings)
        [file] = (cache_folder() / "checkpoints").iterdir()
        return file

    return run


@pytest.mark.parametrize("more", [{}, {"engine": "gensim"}, {"subwords": True}])
def test_a_resumed_run_ends_in_the_same_vectors(sentences, interrupt, more, capsys):
    whole = kw2v.train(sentences, **SETTINGS, **more)
    file = interrupt(**SETTINGS, **more)
    resumed = kw2v.train(sentences, **SETTINGS, **more)
    assert "Resuming after epoch 2" in capsys.readouterr().err
    assert np.array_equal(resumed.vectors, whole.vectors)
    assert resumed.record["losses"] == whole.record["losses"]
    assert not file.exists()


def test_other_settings_and_damaged_checkpoints_start_afresh(sentences, interrupt, capsys):
    file = interrupt(**SETTINGS)
    kw2v.train(sentences, **SETTINGS, window=2)
    file.write_bytes(file.read_bytes()[:-100])
    kw2v.train(sentences, **SETTINGS)
    notes = capsys.readouterr().err
    assert "Resuming" not in notes
    assert f"{file} is damaged" in notes


@pytest.mark.parametrize("error", [OSError(28, "No space"), PermissionError(13, "Denied")])
def test_training_outlasts_a_checkpoint_that_cannot_be_saved(sentences, monkeypatch, capsys, error):
    def refuse(path, target):
        raise error

    corpus = kw2v.Corpus.build(sentences)
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN", 0)
    monkeypatch.setattr(Path, "replace", refuse)
    assert len(kw2v.train(corpus, **SETTINGS).record["losses"]) == SETTINGS["epochs"]
    assert "No checkpoint was saved" in capsys.readouterr().err
