"""How much of a word's neighbourhood survives training again."""

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from kw2v.checks import check_whole
from kw2v.console import log
from kw2v.corpus import Corpus
from kw2v.corpus.mixing import mixed_corpus
from kw2v.errors import InputError, UnknownWordError
from kw2v.research.keywords import listed_words
from kw2v.research.runs import run_all
from kw2v.text import Tokenizer
from kw2v.training import train
from kw2v.training.run import corpus_and_settings


class _Answer(NamedTuple):
    cosines: pd.Series
    nearest: list[str]
    note: str
    """How the word was read, unless it is a key."""


def stability(
    source: Any,
    words: str | Iterable[str],
    tokenizer: Tokenizer | str | None = None,
    *,
    runs: int = 10,
    bootstrap: bool = False,
    topn: int = 10,
    executor: Executor | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Train several times, and describe every key that is among a word's `topn` in any run.

    The columns are `word`, `neighbour`, `cosine` (the mean over runs), `low` and `high` (where
    95% of further runs should fall), and `share` (of runs that have it among the `topn`).

    Args:
        source, tokenizer, options: as for `train`.
        bootstrap: draw the passages anew for each run, with replacement. This also measures the
            luck of the sample; without it, only the seed changes.
    """
    words = listed_words(words)
    if not words:
        raise InputError("Give at least one word whose neighbours to check.")
    check_whole("runs", runs, 2)
    check_whole("topn", topn)
    corpus, settings = corpus_and_settings(source, tokenizer, executor=executor, **options)
    first_seed = settings.pop("seed", 1)
    run = partial(_run, corpus, settings, words, bootstrap, topn)
    results = run_all("Training", run, range(first_seed, first_seed + runs), executor)

    tables = []
    for word in words:
        answers = [result[word] for result in results if word in result]
        if not answers:
            raise UnknownWordError(f"{word!r} is too rare in every run: lower min_count.")
        for note in dict.fromkeys(each.note for each in answers if each.note):
            log.info("%s.", note)
        appearances = pd.Series([key for each in answers for key in each.nearest]).value_counts()
        cosines = pd.DataFrame([each.cosines.reindex(appearances.index) for each in answers])
        mean, count = cosines.mean(), cosines.count()
        margin = stats.t.ppf(0.975, count - 1) * cosines.std() * np.sqrt(1 + 1 / count)
        bounds = {"low": (mean - margin).clip(-1), "high": (mean + margin).clip(upper=1)}
        columns = {"word": word, "neighbour": mean.index, "cosine": mean, **bounds}
        table = pd.DataFrame({**columns, "share": appearances / runs})
        tables.append(table.sort_values(["share", "cosine"], ascending=False))
    return pd.concat(tables, ignore_index=True)


def _run(
    corpus: Corpus,
    settings: dict[str, Any],
    words: list[str],
    bootstrap: bool,
    topn: int,
    seed: int,
) -> dict[str, _Answer]:
    if bootstrap:
        drawn = np.random.default_rng(seed).integers(len(corpus), size=len(corpus))
        with mixed_corpus([corpus], drawn) as sample:
            model = train(sample, seed=seed, **settings)
    else:
        model = train(corpus, seed=seed, **settings)
    answers, keys = {}, pd.Index(model.words)
    for word in words:
        try:
            nearest = [key for key, _ in model.most_similar(word, topn=topn)]
        except UnknownWordError:
            # A word near min_count can miss one sample; without sampling it misses them all.
            if bootstrap:
                continue
            raise
        found = model.lookup(word)
        cosines = pd.Series(model.cosines(found.vector), keys, float)
        answers[word] = _Answer(cosines, nearest, "" if found.route == "key" else str(found))
    return answers
