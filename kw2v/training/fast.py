"""The fast engine: the compiled kernel on threads, over a gensim model's weights."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any

import numpy as np

from kw2v.model.weights import weights_of
from kw2v.training.data import TrainingData
from kw2v.training.kernel import kernel
from kw2v.training.plan import BLOCK, MAX_SPAN, POOL, Plan, Tables, alias_table
from kw2v.training.settings import Settings
from kw2v.training.simd import CACHE_LINE, LANES
from kw2v.training.update import GROUP, GROUP_LANES
from kw2v.workers import in_order

_PRIVATE_WORDS = 1024
_MOST_UNSHARED_UPDATES = 64
# How much learning the other threads together may hold back from a row before it overshoots.
_UNSHARED_LEARNING = 2.5
# Multiplications in one job: a few hundredths of a second, so that Ctrl-C is answered at once.
_JOB_WORK = 1e9


def _aligned(*shape: int) -> np.ndarray:
    size = int(np.prod(shape))
    memory = np.zeros(size + CACHE_LINE, np.float32)
    start = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[start : start + size].reshape(shape)


class FastEngine:
    loss_method = "mean over all predictions, as they were made"

    def __init__(self, model: Any, data: TrainingData, settings: Settings) -> None:
        self._model, self._settings = model, settings
        self._spans = data.spans(MAX_SPAN)
        self._width = -(-settings.vector_size // LANES) * LANES
        self._window = min(settings.window, MAX_SPAN)
        self._pairs_per_centre = self._window + 1 if settings.sg else 1

        self.rows = _aligned(len(data.words), 2, self._width)
        ngram_offsets, ngram_rows = self._gather_ngrams()
        for padded, layer in self._layers():
            padded[:] = layer
        vocabulary = np.zeros((data.key_count, 2), np.uint32)
        in_corpus = np.flatnonzero(data.key_ids >= 0)
        chances = model.wv.expandos["sample_int"][in_corpus]
        vocabulary[data.key_ids[in_corpus]] = np.column_stack([chances, in_corpus])
        self.tables = Tables(
            data.ids,
            vocabulary,
            alias_table(data.counts.astype(np.float64) ** settings.ns_exponent),
            self.rows.ctypes.data,
            ngram_offsets,
            ngram_rows,
            self._window,
            settings.shrink_windows,
        )
        self._kernel = kernel(
            bool(settings.sg), settings.negative, settings.subwords, 4 * self._width
        )

        self._memory: list[np.ndarray] = []  # the kernel holds only its addresses
        is_worthwhile = settings.workers > 1 and self._share_every(settings.alpha / 2) > 2
        private_words = min(_PRIVATE_WORDS, len(data.words)) if is_worthwhile else 0
        self.idle_plans: SimpleQueue[Plan] = SimpleQueue()
        for _ in range(settings.workers):
            self.idle_plans.put(self._new_plan(private_words))

    def run_epoch(self, epoch: int, advance: Callable[[int], None]) -> float:
        settings = self._settings
        random = np.random.default_rng([settings.seed, epoch])
        spans = np.take(self._spans, random.permutation(len(self._spans)), axis=0)
        done = np.concatenate([[0], np.cumsum(spans[:, 1] - spans[:, 0])])
        work = (self._pairs_per_centre + 1) * (settings.negative + 1) * self._width
        jobs = max(int(done[-1] * work / _JOB_WORK), 4 * settings.workers)
        cuts = np.unique(np.searchsorted(done, np.linspace(0, done[-1], jobs + 1)))
        alphas = [settings.alpha_at(epoch + share) for share in done[cuts] / done[-1]]
        seeds = random.integers(2**63, size=len(cuts)).tolist()

        def run(job: int) -> tuple[float, int]:
            plan = self.idle_plans.get()
            try:
                share, rates = self._share_every(alphas[job]), (alphas[job], alphas[job + 1])
                part = spans[cuts[job] : cuts[job + 1]]
                return self._kernel(self.tables, plan, part, rates, share, seeds[job])
            finally:
                self.idle_plans.put(plan)

        # Compiling happens on this thread, where Ctrl-C can stop it.
        plan = self.idle_plans.get()
        self._kernel(self.tables, plan, spans[:0], (0.0, 0.0), 1, 0)
        self.idle_plans.put(plan)
        totals = np.zeros(2)
        with ThreadPoolExecutor(settings.workers) as pool:
            jobs_ahead = 2 * settings.workers
            for job, ran in in_order(
                lambda j: pool.submit(run, j), range(len(cuts) - 1), jobs_ahead
            ):
                totals += ran.result()
                advance(int(done[cuts[job + 1]] - done[cuts[job]]))
        return float(totals[0] / totals[1]) if totals[1] else float("nan")

    def live_layers(self) -> list[np.ndarray]:
        """The arrays that training changes."""
        return [self.rows, self._ngrams] if self._settings.subwords else [self.rows]

    def write_back(self) -> None:
        """Bring the gensim model's arrays up to date."""
        for padded, layer in self._layers():
            layer[:] = padded
        if self._settings.subwords:
            self._model.wv.vectors_ngrams[self._buckets] = self._ngrams[
                :, : self._model.vector_size
            ]

    def _layers(self) -> list[tuple[np.ndarray, Any]]:
        weights, size = weights_of(self._model), self._settings.vector_size
        return [(self.rows[:, 0, :size], weights.inputs), (self.rows[:, 1, :size], weights.outputs)]

    def _gather_ngrams(self) -> tuple[np.ndarray, np.ndarray]:
        """Copy the buckets that some word uses into padded rows."""
        if not self._settings.subwords:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        vectors = self._model.wv
        self._buckets, places = np.unique(np.concatenate(vectors.buckets_word), return_inverse=True)
        self._ngrams = _aligned(len(self._buckets), self._width)
        self._ngrams[:, : vectors.vector_size] = vectors.vectors_ngrams[self._buckets]
        offsets = np.cumsum([0, *map(len, vectors.buckets_word)], dtype=np.int64)
        return offsets, self._ngrams.ctypes.data + 4 * self._width * places.astype(np.int64)

    def _share_every(self, alpha: float) -> int:
        held_back = alpha * self._pairs_per_centre * (self._settings.workers - 1)
        return int(min(_MOST_UNSHARED_UPDATES, _UNSHARED_LEARNING / max(held_back, 1e-9)))

    def _allocate(self, *shape: int) -> int:
        self._memory.append(_aligned(*shape))
        return self._memory[-1].ctypes.data

    def _new_plan(self, private_words: int) -> Plan:
        positions = BLOCK + MAX_SPAN + 1
        negative = self._settings.negative
        groups = negative // GROUP + 1
        slots = 2 * self._window + 4
        row_bytes = 4 * self._width
        # Three rows for CBOW's means and gradient, then the ring.
        scratch = self._allocate(3 + 2 * slots, self._width)
        signs = np.zeros((positions, groups, GROUP_LANES), np.float32)
        signs[:, 0, 0] = 1
        return Plan(
            words=np.zeros(positions, np.uint32),
            firsts=np.zeros(positions, np.int32),
            lasts=np.zeros(positions, np.int32),
            # Places beyond the last negative keep sign 0 and this spare row.
            targets=np.full((positions, groups, GROUP), self._allocate(self._width), np.int64),
            signs=signs,
            pool=np.zeros(POOL, np.uint32),
            touches=np.zeros(private_words + 1, np.int64),
            due=np.zeros(positions * (negative + 1), np.int64),
            due_offsets=np.zeros(positions + 1, np.int64),
            private_rows=self._allocate(2, private_words, 2, self._width),
            ring=scratch + (3 + 2 * (np.arange(positions, dtype=np.int64) % slots)) * row_bytes,
            contexts=np.zeros(slots, np.int64),
            scratch=scratch,
            steps=self._allocate(max(slots, 2 * groups), GROUP_LANES),
            loss=np.zeros((4, GROUP_LANES), np.float32),
        )
