"""One training run, from a source to a model with its record."""

import math
import platform
import time
from concurrent.futures import Executor
from dataclasses import asdict, fields
from importlib.metadata import version
from typing import Any

import numpy as np
import psutil

from kw2v.console import log, progress
from kw2v.corpus import Corpus
from kw2v.corpus.readers import Reading
from kw2v.errors import InputError, SettingError
from kw2v.model import Model, Subwords, Weights
from kw2v.model.weights import untrained_gensim, weights_of
from kw2v.storage import StrPath
from kw2v.text import Tokenizer
from kw2v.training import continuing
from kw2v.training.checkpoints import Checkpoint
from kw2v.training.data import TrainingData
from kw2v.training.defaults import with_defaults
from kw2v.training.settings import Settings, checked
from kw2v.version import VERSION
from kw2v.workers import worker_count

BUILDING_OPTIONS = ("join_names", *(each.name for each in fields(Reading)))


def train(
    source: Any = None,
    tokenizer: Tokenizer | str | None = None,
    *,
    start_from: Model | StrPath | None = None,
    **options: Any,
) -> Model:
    """Train word vectors.

    Args:
        source: a Corpus, or anything that `Corpus.build` takes.
        tokenizer: a Tokenizer or an analyzer's name, for a source that is not yet a Corpus.
        start_from: a model to go on training, with its tokenizer and settings. It is not changed.
        options: gensim's settings (sg, vector_size, window, min_count, negative, hs, sample,
            alpha, epochs, workers, seed, ...), `engine`, `vectors`, `subwords`, and the options
            of `Corpus.build`. Settings that are left out follow the size of the corpus.
    """
    earlier = None
    if start_from is not None:
        earlier = start_from if isinstance(start_from, Model) else Model.load(start_from)
        tokenizer = continuing.inherited_tokenizer(earlier, tokenizer, source)
        options = continuing.inherited_options(earlier, options)
    corpus, given = corpus_and_settings(source, tokenizer, **options)
    if earlier is not None and corpus.tokenizer != earlier.tokenizer:
        raise SettingError("A model keeps the names that it has joined: leave out join_names.")

    started = time.perf_counter()
    settings = with_defaults(given, corpus.token_count)
    data = TrainingData.select(corpus, settings.min_count, settings.max_final_vocab, earlier)
    _check_feasible(data, settings)
    log.info(
        f"Training {'Skip-gram' if settings.sg else 'CBOW'} on {len(data.words):,} words: "
        f"{settings.vector_size} dimensions, window {settings.window}, {settings.epochs} epochs, "
        f"{settings.engine} engine."
    )
    network = untrained_gensim(data.words, data.counts, asdict(settings))
    if earlier is not None:
        continuing.copy_weights(earlier, data.words, network)
    losses, loss_method = _run_epochs(network, data, settings)
    record = _record(corpus, settings, losses, loss_method)
    if earlier is not None:
        record |= continuing.history(earlier, data.words)

    model = _finished_model(network, data, settings, record)
    seconds = record["seconds"] = round(time.perf_counter() - started, 3)
    log.info("Trained in %.1f s.", seconds)
    return model


def corpus_and_settings(
    source: Any, tokenizer: Tokenizer | str | None, executor: Executor | None = None, **options: Any
) -> tuple[Corpus, dict[str, Any]]:
    """Sort `train`'s options: build the corpus with some, after checking the rest as settings."""
    for name in options.keys() & {each.name for each in fields(Tokenizer)}:
        raise SettingError(f"{name} belongs to the tokenizer: pass kw2v.Tokenizer({name}=...).")
    building = {name: options.pop(name) for name in BUILDING_OPTIONS if name in options}
    if options.get("workers") is not None:
        options["workers"] = worker_count(options["workers"])
    given = checked(options)
    if not isinstance(source, Corpus):
        building = {"join_names": True, "workers": given.get("workers"), **building}
        return Corpus.build(source, tokenizer, executor=executor, **building), given
    same_tokenizer = tokenizer in (None, source.tokenizer, source.tokenizer.analyzer)
    if any(building.values()) or not same_tokenizer:
        raise SettingError(
            "A Corpus is already tokenized: give the tokenizer and its options to Corpus.build."
        )
    return source, given


def _run_epochs(network: Any, data: TrainingData, settings: Settings) -> tuple[list[float], str]:
    checkpoint = Checkpoint(network, data, settings)
    losses = checkpoint.restore()
    engine = _engine_class(settings.engine)(network, data, settings)
    epochs = range(len(losses), settings.epochs)
    with progress("Training", "tokens", total=len(epochs) * len(data.ids)) as advance:
        for epoch in epochs:
            if epoch and settings.weight_decay:
                shrinking = np.float32(math.exp(-settings.weight_decay * settings.alpha_at(epoch)))
                for layer in engine.live_layers():
                    layer *= shrinking
            losses.append(engine.run_epoch(epoch, advance))
            if checkpoint.is_due and epoch != epochs[-1]:
                engine.write_back()
                checkpoint.save(losses)
    engine.write_back()
    checkpoint.discard()
    return losses, engine.loss_method


def _engine_class(name: str) -> Any:
    # Importing Numba takes a while, and gensim's loop does without it.
    if name == "fast":
        from kw2v.training.fast import FastEngine

        return FastEngine
    from kw2v.training.gensim_loop import GensimEngine

    return GensimEngine


def _check_feasible(data: TrainingData, settings: Settings) -> None:
    if settings.hs and len(data.words) < 2:
        raise InputError("Hierarchical softmax needs two words or more: lower min_count.")
    rows = 4 * len(data.words) + 2 * settings.bucket * settings.subwords
    needed, available = 4 * rows * settings.vector_size, psutil.virtual_memory().available
    if needed > available:
        smaller = "vector_size or bucket" if settings.subwords else "vector_size"
        raise SettingError(
            f"These settings need {needed / 1e9:.1f} GB of memory and {available / 1e9:.1f} GB "
            f"is free: lower {smaller}, or raise min_count."
        )


def _finished_model(
    network: Any, data: TrainingData, settings: Settings, record: dict[str, Any]
) -> Model:
    if all(loss is None for loss in record["losses"]):
        raise InputError(
            "No passage kept two words, so nothing was learned: "
            "give longer passages, lower min_count, or set sample=0."
        )
    weights = weights_of(network)
    subwords = None
    if settings.subwords:
        subwords = Subwords(network.wv.vectors_ngrams, settings.min_n, settings.max_n)
        vectors = network.wv.vectors
        vectors[:] = weights.inputs
        subwords.compose(network.wv.index_to_key, vectors)
    else:
        vectors = _served_vectors(weights, settings.vectors)
    if not np.isfinite(vectors).all():
        raise SettingError(f"Training diverged with alpha={settings.alpha}: lower it.")
    tokenizer = data.corpus.tokenizer
    return Model(
        data.words, vectors, tokenizer, data.counts, record, weights=weights, subwords=subwords
    )


def _served_vectors(weights: Weights, which: str) -> np.ndarray:
    if which == "input" or weights.outputs is None:
        return weights.inputs
    # Negative sampling pushes all output vectors the same way, which would swamp every cosine.
    vectors = weights.outputs - weights.outputs.mean(axis=0, dtype=np.float64).astype(np.float32)
    if which == "sum":
        vectors += weights.inputs
    return vectors


def _record(
    corpus: Corpus, settings: Settings, losses: list[float], loss_method: str
) -> dict[str, Any]:
    libraries = ["gensim", "numpy"] + ["numba"] * (settings.engine == "fast")
    return {
        "settings": asdict(settings),
        "engine": settings.engine,
        "losses": [None if math.isnan(loss) else round(loss, 5) for loss in losses],
        "loss_method": loss_method,
        "corpus": {
            "sources": corpus.sources,
            "cache_key": corpus.folder.name,
            "records": corpus.summary.read,
            "passages": len(corpus),
            "tokens": corpus.token_count,
            "foreign_keys": corpus.is_from_token_lists,
        },
        "versions": {
            "kw2v": VERSION,
            "python": platform.python_version(),
            **{library: version(library) for library in libraries},
        },
    }
