import os
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
import torch

import kw2v
from kw2v.errors import InputError, SettingError

WORDS = ["를", "사과", "먹다", "영화", "<unk>", "pad"]


@pytest.fixture
def tiny():
    vectors = np.arange(1, 19).reshape(6, 3)
    return kw2v.Model(WORDS, vectors, kw2v.Tokenizer(stop_words=["었", "다"]))


def test_ids_lengths_and_rows_agree(tiny):
    encoder = tiny.encoder(4)
    encoded = encoder.encode(["사과를 먹었다!", "", "고양이 영화", "영화 사과 영화 사과 영화"])
    assert encoded.ids.tolist() == [[3, 2, 4, 0], [1, 0, 0, 0], [1, 5, 0, 0], [5, 3, 5, 3]]
    assert encoded.lengths.tolist() == encoded.mask.sum(axis=1).tolist() == [3, 1, 2, 4]
    assert encoder.matrix.dtype == np.float32
    assert encoder.matrix[:4].tolist() == [[0, 0, 0], [8.5, 9.5, 10.5], [1, 2, 3], [4, 5, 6]]
    assert encoder.decode(encoded.ids[:2]) == [["사과", "를", "먹다"], ["<unk>"]]
    assert encoder.decode(torch.tensor([5, 0])) == ["영화"]
    assert encoder.unknown_rate(["고양이 영화", "", "사과를"]) == 0.25
    assert encoder.index["<unk>"] == 6


def test_it_tokenizes_as_the_model_does(model, sentences):
    encoder = model.encoder()
    expected = [
        [key if key in model.index else "<unk>" for key in model.tokenizer(text)]
        for text in sentences[:300]
    ]
    ids = encoder(sentences[:300])
    assert encoder.decode(ids) == expected
    assert ids.shape[1] == max(map(len, expected))


def test_texts_as_users_hold_them(tiny):
    encoder = tiny.encoder()
    assert encoder("사과를").tolist() == [[3, 2]]
    assert encoder(pd.Series(["영화", None, np.nan, pd.NA, 10])).tolist() == [[5]] + [[1]] * 4
    assert encoder(text for text in ["영화"]).tolist() == [[5]]
    assert encoder([]).shape == (0, 1)
    for wrong in (pd.DataFrame({"영화": ["사과"]}), ["사과", ["사과", "를"]], None):
        with pytest.raises(InputError):
            encoder(wrong)
    with pytest.raises(SettingError, match="from 0 to 7"):
        encoder.decode([-1])


def test_the_vocabulary_is_cut_by_rank_or_by_task(tiny):
    assert tiny.encoder(top=2).words[2:] == ["를", "사과"]
    assert tiny.encoder(top=2)("영화 사과").tolist() == [[1, 3]]
    texts = ["사과 영화", "영화 고양이"]
    encoder = tiny.encoder(texts=texts)
    assert encoder.words[2:] == ["영화", "사과"]
    assert encoder.matrix[2:].tolist() == [[10, 11, 12], [4, 5, 6]]
    assert tiny.encoder(texts=texts, top=1).words[2:] == ["영화"]
    for wrong in ({"top": 0}, {"max_length": 0}, {"max_length": 2.5}, {"texts": ["고양이"]}):
        with pytest.raises(kw2v.Kw2vError):
            tiny.encoder(**wrong)


def test_subwords_give_rows_to_a_tasks_unseen_words(sentences):
    model = kw2v.train(sentences[:500], subwords=True, bucket=999, epochs=1, engine="gensim")
    assert "기린" not in model
    encoder = model.encoder(texts=["기린"])
    np.testing.assert_array_equal(encoder.matrix[encoder("기린")[0, 0]], model["기린"])


def test_a_users_own_index_is_filled_and_the_misses_are_named(tiny):
    matrix, missing = tiny.embedding_matrix({"<PAD>": 0, "영화": 1, "먹었다": 2, "고양이": 4})
    assert matrix.tolist() == [[0, 0, 0], [10, 11, 12], [7, 8, 9], [0, 0, 0], [0, 0, 0]]
    assert missing == ["<PAD>", "고양이"]
    for wrong in ({1: "영화"}, {"영화": -1}, ["영화"]):
        with pytest.raises(kw2v.Kw2vError):
            tiny.embedding_matrix(wrong)


def test_it_saves_with_its_tokenizer(tiny, tmp_path):
    file = tmp_path / "새 폴더" / "encoder.zip"
    tiny.encoder(2).save(file)
    tiny.encoder(4).save(file)
    loaded = kw2v.Encoder.load(file)
    assert loaded("사과를 먹었다").tolist() == [[3, 2, 4, 0]]
    np.testing.assert_array_equal(loaded.matrix, tiny.encoder().matrix)


def test_damaged_and_foreign_files_are_refused(tiny, tmp_path):
    file, encoder = tmp_path / "encoder.zip", tiny.encoder()
    encoder.save(file)
    whole = file.read_bytes()
    file.write_bytes(whole.replace(encoder.matrix[3].tobytes(), bytes(12)))
    with pytest.raises(InputError, match="is damaged"):
        kw2v.Encoder.load(file)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("kw2v-encoder.json", '{"format": 2}')
    with pytest.raises(InputError, match="newer kw2v"):
        kw2v.Encoder.load(file)
    file.write_bytes(whole[:-50])
    with pytest.raises(InputError, match="cut off"):
        kw2v.Encoder.load(file)
    with pytest.raises(InputError, match="choose a new file name"):
        encoder.save(file)


@pytest.mark.parametrize("trainable", [False, True])
def test_the_torch_layer_survives_training_and_saving(tiny, tmp_path, trainable):
    encoder = tiny.encoder(3)
    network = torch.nn.Sequential(encoder.to_torch(trainable), torch.nn.Linear(3, 1))
    ids = torch.from_numpy(encoder("사과를"))
    network(ids).sum().backward()
    torch.optim.SGD(network.parameters(), lr=1).step()
    torch.save(network.state_dict(), tmp_path / "weights.pt")
    again = torch.nn.Sequential(encoder.to_torch(), torch.nn.Linear(3, 1))
    again.load_state_dict(torch.load(tmp_path / "weights.pt"))
    apple, _, padding = again[0](ids)[0].tolist()
    assert (apple != [4, 5, 6]) == trainable
    assert padding == [0, 0, 0]
    assert encoder.matrix[3].tolist() == [4, 5, 6]


@pytest.mark.parametrize("trainable", [False, True])
def test_the_keras_layer_survives_training_and_saving(tiny, tmp_path, trainable):
    keras, encoder = kw2v.import_keras(), tiny.encoder(3)
    layers = [encoder.to_keras(trainable), keras.layers.GlobalAveragePooling1D()]
    network = keras.Sequential([keras.Input((3,), dtype="int64"), *layers])
    network.add(keras.layers.Dense(1, kernel_initializer="ones"))
    network.compile("sgd", "mae")
    ids = encoder(["사과", ""])
    network.fit(ids, np.zeros(2), verbose=0)
    network.save(tmp_path / "network.keras")
    embedding, pooling, _ = keras.saving.load_model(tmp_path / "network.keras").layers
    assert embedding.trainable == trainable
    means = pooling(embedding(ids)).tolist()
    assert np.allclose(means, [[4, 5, 6], [8.5, 9.5, 10.5]], atol=0.1)
    assert (means[0] != [4, 5, 6]) == trainable
    assert encoder.matrix[3].tolist() == [4, 5, 6]


def test_keras_needs_no_setting_even_after_a_failed_import(tmp_path):
    code = (
        "import contextlib, kw2v\n"
        "with contextlib.suppress(ImportError): import keras\n"
        "print(kw2v.import_keras().ops.sum([1, 2]).tolist())"
    )
    environment = {**os.environ, "KERAS_HOME": str(tmp_path)}
    environment.pop("KERAS_BACKEND", None)
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"3"
