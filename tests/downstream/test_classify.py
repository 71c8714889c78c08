import numpy as np
import pandas as pd
import pytest
import torch

import kw2v
from kw2v.downstream import read_examples
from kw2v.downstream.fitting import _Learner
from kw2v.downstream.network import Network
from kw2v.downstream.probe import fit_probe
from kw2v.downstream.settings import Settings
from kw2v.errors import InputError, SettingError

SMALL = {"hidden_size": 16, "epochs": 15, "learning_rate": 0.02, "workers": 1}


@pytest.mark.parametrize(
    "settings",
    [
        SMALL,
        {**SMALL, "network": "gru", "layers": 2, "embeddings": "frozen"},
        {**SMALL, "network": "rnn", "bidirectional": False, "embeddings": "random"},
        {**SMALL, "adversarial": 0},
        {"network": "linear"},
    ],
)
def test_each_kind_learns_saves_and_predicts(model, by_word, tmp_path, settings):
    result = kw2v.classify(model, *by_word, **settings)
    assert result.accuracy == 1
    result.classifier.save(tmp_path / "saved.zip")
    loaded = kw2v.Classifier.load(tmp_path / "saved.zip")
    texts = ["서울에서 커피를", "사과", "", "쀍 " * 400]
    assert loaded.predict(texts)[:2] == ["커피", "사과"]
    together = loaded.probabilities(texts)
    np.testing.assert_allclose(together, result.classifier.probabilities(texts), equal_nan=False)
    np.testing.assert_allclose(together[:1], loaded.probabilities(texts[0]), atol=1e-5)
    assert loaded.predict([]) == []


def test_the_network_reads_order_and_punctuation_which_the_probe_cannot(model):
    texts = ["커피 사과", "사과 커피", "커피 사과?"] * 16, ["앞", "뒤", "물음"] * 16
    assert kw2v.classify(model, texts, texts, **SMALL).accuracy == 1
    assert kw2v.classify(model, texts, texts, network="linear").accuracy == pytest.approx(1 / 3)


def test_padded_batches_equal_torchs_packed_two_way_stack():
    torch.manual_seed(0)
    ours = Network(5, 2, Settings(hidden_size=4, layers=2)).eval()
    theirs = torch.nn.LSTM(5, 4, num_layers=2, bidirectional=True)
    suffixes = ("l0", "l0_reverse", "l1", "l1_reverse")
    theirs.load_state_dict(
        {
            name.replace("l0", suffix): weights
            for cell, suffix in zip(ours.cells, suffixes, strict=True)
            for name, weights in cell.state_dict().items()
        }
    )
    vectors, lengths, rnn = torch.randn(6, 3, 5), torch.tensor([6, 3, 1]), torch.nn.utils.rnn
    texts = rnn.unpack_sequence(theirs(rnn.pack_padded_sequence(vectors, lengths))[0])
    pooled = torch.stack([torch.cat([states.amax(0), states.mean(0)]) for states in texts])
    torch.testing.assert_close(ours(vectors, lengths), ours.output(pooled))


def test_only_tuning_moves_the_vectors_and_never_the_models_own(model, by_word):
    before = model.vectors.copy()

    def row(embeddings, epochs):
        settings = {**SMALL, "embeddings": embeddings, "epochs": epochs}
        encoder = kw2v.classify(model, *by_word, **settings).classifier.encoder
        assert not encoder.matrix[0].any()
        return encoder.matrix[encoder.index["커피"]].tolist()

    assert row("frozen", 1) == row("frozen", 2) != row("tuned", 2)
    np.testing.assert_array_equal(model.vectors, before)


def test_a_seed_repeats_a_run_at_any_scale_of_vectors(model, by_word):
    def chances(scale, seed):
        scaled = kw2v.Model(model.words, model.vectors * scale, model.tokenizer)
        result = kw2v.classify(scaled, *by_word, **{**SMALL, "epochs": 2, "seed": seed})
        return result.classifier.probabilities("커피").tolist()

    state = torch.get_rng_state()
    assert chances(1, 1) == chances(64, 1) != chances(1, 2)
    assert torch.equal(state, torch.get_rng_state())


def test_the_adversarial_pass_meets_a_higher_loss_at_the_set_distance(model, by_word, monkeypatch):
    passes, backward = [], _Learner._backward

    def watched(learner, vectors, *rest):
        loss, slopes = backward(learner, vectors, *rest)
        passes.append((vectors, loss))
        return loss, slopes

    monkeypatch.setattr(_Learner, "_backward", watched)
    kw2v.classify(model, *by_word, **{**SMALL, "epochs": 1, "dropout": 0, "adversarial": 0.2})
    (plain, plain_loss), (moved, moved_loss) = passes[:2]
    assert moved_loss > plain_loss
    np.testing.assert_allclose((moved - plain).norm(dim=(0, 2)), 0.2 * 50**0.5, rtol=1e-4)


def test_the_probe_reaches_the_penalized_optimum():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(300, 4)) * [5, 1, 0.1, 0] + 3
    answers = np.digitize(features[:, 1] + rng.normal(size=300), [2.5, 3.5])
    weights, bias = (
        torch.tensor(w, requires_grad=True) for w in fit_probe(features, answers).values()
    )
    scores = torch.tensor(features) @ weights + bias
    loss = torch.nn.functional.cross_entropy(scores, torch.tensor(answers))
    (loss + weights.square().sum() / 600).backward()
    assert max(weights.grad.abs().max(), bias.grad.abs().max()) < 1e-3


def test_the_figures_count_repeated_texts_apart(model, by_word):
    train = by_word[0]
    test = [train[0][0], "커피", "사과", "사과 사과"], ["커피", "커피", "사과", "커피"]
    result = kw2v.classify(model, train, test, network="linear")
    assert (result.accuracy, result.majority_share, result.also_in_train) == (0.75, 0.75, 1)
    assert result.accuracy_not_in_train == pytest.approx(2 / 3)
    assert result.macro_f1 == pytest.approx((4 / 5 + 2 / 3) / 2)
    assert (result.accuracy_low, result.accuracy_high) == pytest.approx((0.3006, 0.9544), abs=1e-4)


def test_without_a_test_file_a_tenth_is_held_out(model, by_word):
    result = kw2v.classify(model, by_word[0], network="linear")
    assert (result.train_texts, result.test_texts, result.also_in_train) == (44, 4, 0)


def test_labels_as_tables_hold_them(tmp_path):
    frame = pd.DataFrame({"document": ["좋다", None, "싫다", "글쎄"], "label": [1, 0, 0, None]})
    frame.to_csv(tmp_path / "saved.csv", index=False, encoding="utf-8")
    for source in (frame, (frame.document, frame.label), tmp_path / "saved.csv"):
        examples = read_examples(source)
        assert (examples.texts, examples.labels) == (["좋다", "", "싫다"], ["1", "0", "0"])
    assert read_examples((["가", "나"], ["none", "hate"])).labels == ["none", "hate"]


def test_a_label_that_occurs_once_is_pointed_out(capsys):
    read_examples((["가", "나", "다", "라", "합계"], [0, 1, 1, 0, 2])).classes()
    assert capsys.readouterr().err.endswith("row of totals would: 2.\n")


@pytest.mark.parametrize(
    ("train", "test", "message"),
    [
        ((["커피", "사과"], [1, 1]), None, "at least two"),
        ((["커피", "사과"], [1]), None, "one for each"),
        ((["커피", "사과"], [0, 1]), None, "too few"),
        ((["커피"] * 30, range(30)), None, "30 different labels"),
        ((["커피", "사과"], [0, 1]), (["커피"], ["긍정"]), "not the training labels"),
        ((["쀍", "뷁"], [0, 1]), (["커피"], [0]), "knows no word"),
        (([], []), None, "no labelled text"),
    ],
)
def test_unusable_examples_are_named(model, train, test, message):
    with pytest.raises(InputError, match=message):
        kw2v.classify(model, train, test)


@pytest.mark.parametrize(
    "settings",
    [
        {"network": "bert"},
        {"epochs": 0},
        {"dropout": 1},
        {"learning_rate": float("nan")},
        {"hidden": 3},
        {"network": "linear", "epochs": 3},
        {"network": "linear", "embeddings": "random"},
    ],
)
def test_impossible_settings_are_refused(model, by_word, settings):
    with pytest.raises(SettingError, match=list(settings)[-1]):
        kw2v.classify(model, *by_word, **settings)


def test_token_lists_are_not_analyzed_again(model):
    # As raw text, 커피를 would be 커피 + 를, and the two labels could be told apart.
    lists, labels = [["커피를", "서울"], ["사과를", "서울"]] * 10, ["커피", "사과"] * 10
    raw = [" ".join(tokens) for tokens in lists]
    for texts, accuracy in ((lists, 0.5), (raw, 1)):
        both = (texts, labels), (texts, labels)
        assert kw2v.classify(model, *both, network="linear").accuracy == accuracy
