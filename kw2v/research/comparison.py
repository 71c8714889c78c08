"""Which words are used differently in two corpora."""

from concurrent.futures import Executor
from dataclasses import fields
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from kw2v.checks import check_whole
from kw2v.console import log, silenced
from kw2v.corpus import Corpus
from kw2v.corpus.mixing import mixed_corpus
from kw2v.corpus.readers import Reading
from kw2v.corpus.records import Summary
from kw2v.corpus.sources import open_source
from kw2v.errors import SettingError
from kw2v.model import Model
from kw2v.research.runs import run_all
from kw2v.research.shifts import judge_shifts, measure_shifts
from kw2v.text import Tokenizer
from kw2v.training import train
from kw2v.training.defaults import default_settings
from kw2v.training.run import corpus_and_settings

FALSE_DISCOVERY_RATE = 0.05
_NEIGHBOURS = 5
# The vectors of rarer words are mostly noise, and would fill the top of the ranking.
_TOKENS_PER_MIN_COUNT, _HIGHEST_MIN_COUNT = 50_000, 20


def compare(
    a: Any,
    b: Any = None,
    tokenizer: Tokenizer | str | None = None,
    *,
    split: tuple[str, str] | None = None,
    controls: int = 5,
    executor: Executor | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each word that two corpora share, the largest shift first.

    The columns are `word`, `shift` (1 - cosine between its two aligned vectors), `significant`,
    `chance_shift`, `q_value`, and each side's count and neighbours.

    Args:
        a, b: sources or corpora. Leave out `b` to split `a`.
        split: a condition for each side, such as ("date=04..09", "date=13..15").
        controls: how often to shuffle the passages between the sides and measure again.
        tokenizer, options: as for `train`.
    """
    if (b is None) == (split is None):
        raise SettingError("Give two sources, or one source and --split with two conditions.")
    check_whole("controls", controls, 2)
    reading = {each.name: options[each.name] for each in fields(Reading) if each.name in options}
    where = Reading.checked(reading).where
    corpora: list[Corpus] = []
    for side, source in enumerate((a, a if b is None else b)):
        own = dict(options)
        if split:
            own["where"] = [*where, split[side]]
        # Names learned from one side would favour that side.
        own.setdefault("join_names", False)
        corpus, given = corpus_and_settings(source, tokenizer, executor=executor, **own)
        corpora.append(corpus)
        tokenizer = corpus.tokenizer

    if split and _has_rows(a, {**reading, "where": [*where, *split]}):
        log.warning("Some rows meet both conditions and are on both sides, which hides changes.")
    tokens = min(corpus.token_count for corpus in corpora)
    least = min(tokens // _TOKENS_PER_MIN_COUNT, _HIGHEST_MIN_COUNT)
    settings = default_settings({"min_count": max(least, 5), **given}, tokens)
    real, *shuffled = run_all(
        "Comparing", partial(_run, corpora, settings), range(controls + 1), executor
    )

    judged = judge_shifts(real, shuffled)
    table = pd.concat([real[["shift"]], judged, real.drop(columns="shift")], axis=1)
    table.insert(1, "significant", table["q_value"] <= FALSE_DISCOVERY_RATE)
    return table.sort_values("shift", ascending=False).reset_index(names="word")


def _has_rows(source: Any, reading: dict[str, Any]) -> bool:
    with silenced(), open_source(source, **reading) as opened:
        return next(opened.records(Summary()), None) is not None


def _run(corpora: list[Corpus], settings: dict[str, Any], control: int) -> pd.DataFrame:
    """Measure the real split (control 0), or a shuffled one with sides of the same sizes."""
    first_seed = settings.get("seed", 1) + 2 * control
    sides = [{**settings, "seed": first_seed + side} for side in (0, 1)]
    if control == 0:
        models = [train(corpus, **own) for own, corpus in zip(sides, corpora, strict=True)]
        table = measure_shifts(*models)
        for side, model in zip("ab", models, strict=True):
            table[f"neighbours_{side}"] = _neighbours(model, list(table.index))
        return table

    order = np.random.default_rng(first_seed).permutation(sum(map(len, corpora)))
    lengths = np.concatenate([np.diff(corpus.tokens.offsets) for corpus in corpora])
    cut = np.cumsum(lengths[order]).searchsorted(corpora[0].token_count).clip(1, len(order) - 1)
    models = []
    for own, numbers in zip(sides, np.split(order, [cut]), strict=True):
        with mixed_corpus(corpora, numbers) as half:
            models.append(train(half, **own))
    return measure_shifts(*models)


def _neighbours(model: Model, words: list[str]) -> list[list[str]]:
    rows = np.array([model.index[word] for word in words])
    nearest = []
    for block in np.array_split(rows, len(rows) // 256 + 1):
        cosines = model.unit_vectors[block] @ model.unit_vectors.T
        best: list[np.ndarray] = []
        places = np.arange(len(block))
        for _ in range(_NEIGHBOURS):
            cosines[places, best[-1] if best else block] = -np.inf
            best.append(cosines.argmax(axis=1))
        nearest += [[model.words[row] for row in each] for each in np.transpose(best)]
    return nearest
