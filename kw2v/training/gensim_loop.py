"""The gensim engine: gensim's own training loop."""

import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from kw2v.model.weights import trained_arrays, weights_of
from kw2v.training.data import TrainingData
from kw2v.training.settings import Settings

# gensim silently drops whatever comes after this many tokens of a sentence.
_LONGEST_SENTENCE = 10_000
_LOSS_SAMPLE = 10_000


class _Sentences:
    """Re-iterable, as gensim asks; it ends early once `stop` is set."""

    def __init__(
        self, keys: np.ndarray, data: TrainingData, advance: Callable[[int], None]
    ) -> None:
        self._keys, self._data, self._advance = keys, data, advance
        self.stop = threading.Event()

    def __iter__(self) -> Iterator[list[str]]:
        spans, ids = self._data.spans(_LONGEST_SENTENCE), self._data.ids
        for block in np.array_split(spans, -(-len(spans) // 500)):
            first, last = block[0, 0], block[-1, 1]
            tokens = self._keys[ids[first:last]].tolist()
            for start, end in (block - first).tolist():
                if self.stop.is_set():
                    return
                yield tokens[start:end]
            self._advance(int(last - first))


class GensimEngine:
    # gensim's own running loss is a float32 that stops growing, and its threads overwrite it.
    loss_method = f"mean over {_LOSS_SAMPLE:,} sampled predictions, at the end of the epoch"

    def __init__(self, model: Any, data: TrainingData, settings: Settings) -> None:
        self._model, self._data, self._settings = model, data, settings
        in_corpus = np.flatnonzero(data.key_ids >= 0)
        self._rows = np.full(data.key_count, -1)
        self._rows[data.key_ids[in_corpus]] = in_corpus
        self._keys = np.array([*model.wv.index_to_key, ""], dtype=object)[self._rows]

    def run_epoch(self, epoch: int, advance: Callable[[int], None]) -> float:
        sentences = _Sentences(self._keys, self._data, advance)
        self._model.random = np.random.RandomState([self._settings.seed, epoch])
        try:
            self._model.train(
                sentences,
                total_words=len(self._data.ids),
                epochs=1,
                start_alpha=self._settings.alpha_at(epoch),
                # gensim takes 0 to mean "as before".
                end_alpha=max(self._settings.alpha_at(epoch + 1), 1e-12),
            )
        finally:
            # After Ctrl-C, gensim's threads would go on to the end of the epoch.
            sentences.stop.set()
        return self._sampled_loss()

    def live_layers(self) -> list[np.ndarray]:
        """The arrays that training changes."""
        return list(trained_arrays(self._model).values())

    def write_back(self) -> None:
        """gensim trains its own arrays."""

    def _sampled_loss(self) -> float:
        random = np.random.default_rng(self._settings.seed)
        predictions = list(self._predictions(random))
        if not predictions:
            return float("nan")
        centres = np.array([centre for centre, _ in predictions])
        vectors, weights = self._model.wv, weights_of(self._model)
        pool = np.mean if self._settings.cbow_mean else np.sum
        hidden = np.array([pool(vectors.vectors[rows], axis=0) for _, rows in predictions])
        loss = 0.0
        if weights.outputs is not None:
            loss += np.logaddexp(0, -(hidden * weights.outputs[centres]).sum(axis=1)).sum()
            table = self._model.cum_table
            for _ in range(self._settings.negative):
                drawn = table.searchsorted(random.integers(table[-1], size=len(centres)))
                scores = (hidden * weights.outputs[drawn]).sum(axis=1)
                loss += np.logaddexp(0, scores[drawn != centres]).sum()
        if weights.tree is not None:
            for centre, vector in zip(centres, hidden, strict=True):
                scores = weights.tree[vectors.expandos["point"][centre]] @ vector
                loss += np.logaddexp(0, (2.0 * vectors.expandos["code"][centre] - 1) * scores).sum()
        return float(loss / len(centres))

    def _predictions(self, random: np.random.Generator) -> Iterator[tuple[int, list[int]]]:
        """A centre word and the rows that predict it, from random passages."""
        settings, ids = self._settings, self._data.ids
        chances = np.append(self._model.wv.expandos["sample_int"], 0) / 2**32
        spans = self._data.spans(_LONGEST_SENTENCE)
        made = 0
        for start, end in spans[random.permutation(len(spans))[: 10 * _LOSS_SAMPLE]]:
            rows = self._rows[ids[start:end]]
            kept = rows[random.random(len(rows)) < chances[rows]].tolist()
            for i, centre in enumerate(kept):
                reach = settings.window
                if settings.shrink_windows:
                    reach = int(random.integers(reach)) + 1
                if context := kept[max(i - reach, 0) : i] + kept[i + 1 : i + 1 + reach]:
                    yield (
                        centre,
                        [context[random.integers(len(context))]] if settings.sg else context,
                    )
                    made += 1
            if made >= _LOSS_SAMPLE:
                return
