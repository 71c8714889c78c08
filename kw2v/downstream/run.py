"""Train a classifier on a model's vectors, and score it."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

import numpy as np

from kw2v.console import log
from kw2v.corpus.readers import Reading
from kw2v.downstream.classifier import Classifier
from kw2v.downstream.examples import Examples, read_examples
from kw2v.downstream.inputs import starting_encoder, task_tokenizer
from kw2v.downstream.probe import fit_probe, mean_vectors
from kw2v.downstream.scores import Classification, check_test_labels, score_predictions
from kw2v.downstream.settings import Settings
from kw2v.errors import import_extra
from kw2v.model import Model
from kw2v.model.model import check_model
from kw2v.text.batches import tokenized
from kw2v.workers import worker_count

if TYPE_CHECKING:
    from kw2v.evaluation import Result


def classify(
    model: Model,
    train: Any,
    test: Any = None,
    *,
    label_column: str | int | None = None,
    workers: int | None = None,
    **options: Any,
) -> Classification:
    """Train on labelled texts and score on others. The result's `classifier` labels new ones.

    Args:
        train: a table's path, a DataFrame, or a pair (texts, labels).
        test: the same. Without it, a tenth of `train` is held out.
        label_column: a name or a number from 1; by default the plain label column.
        workers: how many cores training uses.
        options: `Settings` such as network="gru", and `Reading` options such as text_column.
    """
    check_model(model)
    reading = {each.name: options.pop(each.name, None) for each in fields(Reading)}
    settings = Settings.checked(options)
    workers = worker_count(workers)
    if not settings.is_linear:
        import_extra("torch", "torch")
    examples = read_examples(train, label_column, **reading)
    labels = examples.classes()
    if test is None:
        examples, held_out = examples.split()
        log.info("There is no test file, so %s texts are held out.", f"{len(held_out):,}")
    else:
        held_out = read_examples(test, label_column, **reading)
        check_test_labels(labels, held_out)
    classifier = _trained(model, examples, labels, settings, workers)
    return score_predictions(classifier, held_out, examples)


def _trained(
    model: Model, examples: Examples, labels: list[str], settings: Settings, workers: int
) -> Classifier:
    tokenizer = task_tokenizer(model, settings)
    tokens = tokenized(tokenizer, examples.texts, workers)
    encoder, from_model = starting_encoder(model, tokenizer, tokens, settings)
    numbers = {label: number for number, label in enumerate(labels)}
    answers = np.array([numbers[label] for label in examples.labels], np.int64)
    if settings.is_linear:
        weights = fit_probe(mean_vectors(encoder, tokens), answers)
    else:
        from kw2v.downstream.fitting import fit_network

        settings = settings.sized_for(len(examples))
        is_fixed = from_model & (settings.embeddings == "frozen")
        weights = fit_network(encoder, is_fixed, tokens, answers, settings, workers)
    return Classifier(encoder, labels, settings, weights)


def with_linear_probe(
    result: "Result", model: Model, train: Any, test: Any = None, **reading: Any
) -> "Result":
    """An evaluation of `model` with the linear probe's accuracy added, for tables and reports."""
    probe = classify(model, train, test, network="linear", **reading)
    note = (
        f"accuracy of logistic regression on mean vectors; {probe.train_texts:,} training and "
        f"{probe.test_texts:,} {'held-out' if test is None else 'test'} texts"
    )
    return result.with_score("linear probe", probe.accuracy, note)
