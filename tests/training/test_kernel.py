"""The compiled kernel against the same updates in plain NumPy."""

import os
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest

from kw2v import Corpus
from kw2v.model.weights import untrained_gensim
from kw2v.training.data import TrainingData
from kw2v.training.defaults import with_defaults
from kw2v.training.fast import FastEngine
from kw2v.training.kernel import kernel
from kw2v.training.plan import alias_table

ALPHA = 0.05
SENTENCES = [[f"말{n}" for n in np.random.default_rng(s).zipf(1.3, 15) % 30] for s in range(8)]


def engine_for(sentences, **given):
    corpus = Corpus.build(sentences)
    given = {"min_count": 1, "sample": 0, "workers": 1, "alpha": ALPHA, "bucket": 50, **given}
    settings = with_defaults({"vectors": "input", **given}, corpus.token_count)
    data = TrainingData.select(corpus, 1, None, None)
    network = untrained_gensim(data.words, data.counts, asdict(settings))
    random = np.random.default_rng(0)
    network.syn1neg[:] = random.normal(0, 0.3, network.syn1neg.shape)
    inputs = network.wv.vectors_vocab if settings.subwords else network.wv.vectors
    inputs[:] = random.normal(0, 0.3, inputs.shape)
    return FastEngine(network, data, settings), network, data, settings


def run_one_block(engine, data, settings, share_every=1):
    """Train, and return the plan that was followed, its targets as rows, and the summed loss."""
    plan, row_bytes = engine.idle_plans.get(), engine.rows.strides[1]
    train = kernel(bool(settings.sg), settings.negative, settings.subwords, row_bytes)
    loss, _ = train(engine.tables, plan, data.spans(1000), (ALPHA, ALPHA), share_every, 7)
    engine.write_back()
    start = plan.private_rows if len(plan.touches) > 1 else engine.tables.rows
    return plan, (plan.targets - start) // (2 * row_bytes), loss


class Reference:
    def __init__(self, network, settings):
        vectors = network.wv
        own = vectors.vectors_vocab if settings.subwords else vectors.vectors
        self.bags = [[word] for word in range(len(own))]
        if settings.subwords:
            self.bags = [[word, *(len(own) + vectors.buckets_word[word])] for [word] in self.bags]
            own = np.vstack([own, vectors.vectors_ngrams])
        self.inputs, self.outputs = own.astype(float), network.syn1neg.astype(float)
        self.settings, self.loss = settings, 0.0

    def follow(self, plan, targets, size):
        window, sg = self.settings.window, self.settings.sg
        held, learned, pending = {}, {}, {}
        lead = 0 if sg else 1
        for i in range(-window - lead, size + window):
            if (entering := i + window + lead) < size:
                held[entering] = self.inputs[self.bags[plan.words[entering]]].mean(axis=0)
                learned[entering] = np.zeros(self.settings.vector_size)
            if sg and 0 <= i < size:
                context = self.context(plan, i)
                for rows, signs in self.groups(plan, targets, i):
                    x = np.array([held[j] + learned[j] for j in context])
                    gradients = self.update(x, rows, self.steps(x, rows, signs))
                    for j, gradient in zip(context, gradients, strict=True):
                        learned[j] += gradient
            if not sg and 0 <= i + 1 < size:
                x = np.mean([held[j] for j in self.context(plan, i + 1)], axis=0)[None]
                groups = self.groups(plan, targets, i + 1)
                pending[i + 1] = [(x, rows, self.steps(x, rows, signs)) for rows, signs in groups]
            for step in pending.pop(i, []):
                [gradient] = self.update(*step)
                for j in self.context(plan, i):
                    learned[j] += gradient
            if i >= window:
                np.add.at(self.inputs, self.bags[plan.words[i - window]], learned[i - window])

    def context(self, plan, i):
        return [j for j in range(plan.firsts[i], plan.lasts[i] + 1) if j != i]

    def groups(self, plan, targets, i):
        for rows, signs in zip(targets[i], plan.signs[i, :, :6], strict=True):
            yield rows[signs != 0], signs[signs != 0]

    def steps(self, x, rows, signs):
        scores = x @ self.outputs[rows].T
        self.loss += np.logaddexp(0, -signs * scores).sum()
        return ALPHA * ((signs > 0) - 1 / (1 + np.exp(-scores))) * (abs(scores) < 6)

    def update(self, x, rows, steps):
        gradients = steps @ self.outputs[rows]
        np.add.at(self.outputs, rows, steps.T @ x)
        return gradients


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize(
    "given",
    [
        {"vector_size": 100, "negative": 5, "window": 5},
        {"vector_size": 100, "negative": 5, "window": 2, "workers": 2},
        {"vector_size": 7, "negative": 13, "window": 20},
        {"vector_size": 50, "negative": 5, "window": 1, "subwords": True},
        # No two words share an n-gram here, so it does not matter when a private row is merged.
        {
            "vector_size": 50,
            "window": 2,
            "subwords": True,
            "workers": 2,
            "min_n": 6,
            "bucket": 20_000,
        },
    ],
    ids=["usual", "private rows", "odd sizes", "subwords", "private subwords"],
)
def test_updates_and_loss_equal_numpy(sg, given):
    engine, network, data, settings = engine_for(SENTENCES, sg=sg, **given)
    reference = Reference(network, settings)
    before = reference.inputs.copy()
    plan, targets, loss = run_one_block(engine, data, settings, share_every=4)
    reference.follow(plan, targets, size=len(data.ids))

    trained = Reference(network, settings)
    assert abs(reference.inputs - before).max() > 0.05
    np.testing.assert_allclose(trained.inputs, reference.inputs, atol=2e-4)
    np.testing.assert_allclose(trained.outputs, reference.outputs, atol=2e-4)
    assert loss == pytest.approx(reference.loss, rel=1e-3)


def test_the_plan_follows_the_sentences_and_the_noise_distribution():
    sentences = SENTENCES * 8
    engine, _, data, settings = engine_for(sentences, sg=1, vector_size=100, negative=5, window=3)
    plan, targets, _ = run_one_block(engine, data, settings)
    size = len(data.ids)
    places = np.arange(size)
    assert [data.words[row] for row in targets[:size, 0, 0]] == [w for s in sentences for w in s]
    assert (plan.firsts[:size] // 15 == places // 15).all()
    assert (plan.lasts[:size] // 15 == places // 15).all()
    assert set(plan.lasts[:size] - places) == {0, 1, 2, 3}

    negatives = targets[:size, 0, 1:]
    assert ((plan.signs[:size, 0, 1:6] == 0) == (negatives == targets[:size, 0, :1])).all()
    drawn = np.bincount(negatives.ravel(), minlength=len(data.words)) / negatives.size
    np.testing.assert_allclose(drawn, data.counts**0.75 / (data.counts**0.75).sum(), atol=0.03)


def test_the_alias_table_gives_each_row_its_share():
    weights = np.random.default_rng(0).zipf(1.5, 500) ** 0.75
    chances, others = alias_table(weights).T
    kept = chances / 2**32
    shares = (kept + np.bincount(others, 1 - kept, len(weights))) / len(weights)
    np.testing.assert_allclose(shares, weights / weights.sum(), atol=1e-9)


def test_the_kernel_is_as_right_on_a_processor_without_wide_registers():
    command = [sys.executable, "-m", "pytest", __file__, "-k", "equal_numpy and usual"]
    generic = {**os.environ, "NUMBA_CPU_NAME": "generic"}
    run = subprocess.run(command, env=generic, capture_output=True)
    assert b"2 passed" in run.stdout, run.stdout
