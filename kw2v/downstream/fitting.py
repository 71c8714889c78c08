"""The training loop of the recurrent network. Importing this module imports torch."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from kw2v.console import log, progress
from kw2v.downstream.network import Batches, Network
from kw2v.downstream.settings import Settings
from kw2v.errors import SettingError
from kw2v.model.encoder import PADDING, UNKNOWN, Encoder
from kw2v.text.tokens import Tokens

_WARM_UP_SHARE = 0.05
_WORD_DROPOUT = 0.05
_WEIGHT_DECAY = 0.05


def fit_network(
    encoder: Encoder,
    is_fixed: np.ndarray,
    tokens: Tokens,
    answers: np.ndarray,
    settings: Settings,
    workers: int,
) -> dict[str, np.ndarray]:
    """Train, and give the weights. The rows of `encoder.matrix` that are not fixed change."""
    assert settings.epochs and settings.batch_size
    batches = Batches(encoder, tokens, settings.max_length)
    steps = settings.epochs * math.ceil(len(tokens) / settings.batch_size)
    rng = np.random.default_rng(settings.seed)
    with (
        _own_torch_state(settings.seed, workers),
        progress("Training", "texts", settings.epochs * len(tokens)) as advance,
    ):
        learner = _Learner(encoder.matrix, is_fixed, int(answers.max()) + 1, settings)
        rates = iter(settings.learning_rate * _schedule(steps))
        for epoch in range(1, settings.epochs + 1):
            groups = batches.groups(rng.permutation(len(tokens)), settings.batch_size)
            loss = 0.0
            for rows in map(groups.__getitem__, rng.permutation(len(groups))):
                targets = torch.from_numpy(answers[rows])
                loss += len(rows) * learner.step(*batches.tensors(rows), targets, next(rates))
                advance(len(rows))
            if not math.isfinite(loss):
                raise SettingError("Training broke down: lower learning_rate.")
            log.info("Epoch %d of %d: loss %.3f.", epoch, settings.epochs, loss / len(tokens))
    return {name: weights.numpy() for name, weights in learner.network.state_dict().items()}


def _schedule(steps: int) -> np.ndarray:
    """A short rise, then a straight fall to nothing."""
    done = np.arange(1, steps + 1) / (steps + 1)
    return np.minimum(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))


class _Learner:
    def __init__(
        self, matrix: np.ndarray, is_fixed: np.ndarray, label_count: int, settings: Settings
    ) -> None:
        self.network = Network(matrix.shape[1], label_count, settings)
        self._adversarial = settings.adversarial
        self._matrix = torch.from_numpy(matrix)
        self._learns = torch.from_numpy(~is_fixed)
        self._learns[PADDING] = False
        self._dense = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._sparse = torch.optim.SparseAdam([self._matrix])

    def step(self, ids: Tensor, lengths: Tensor, answers: Tensor, rate: float) -> float:
        # Hiding a few words teaches the unknown row, and stops the network leaning on one word.
        ids = ids.masked_fill(torch.rand(ids.shape) < _WORD_DROPOUT, UNKNOWN)
        vectors = nn.functional.embedding(ids, self._matrix)
        loss, slopes = self._backward(vectors, lengths, answers)
        if self._adversarial:
            # The same texts again, moved the way that hurts most (Miyato et al. 2017).
            sizes = slopes.square().sum((0, 2), keepdim=True).sqrt().clamp(min=1e-12)
            reach = self._adversarial * math.sqrt(vectors.shape[2])
            slopes += self._backward(vectors + slopes * (reach / sizes), lengths, answers)[1]
        # Only the rows of this batch get a gradient and an update.
        used, places = ids.flatten().unique(return_inverse=True)
        sums = torch.zeros(len(used), slopes.shape[2]).index_add_(0, places, slopes.flatten(0, 1))
        learns = self._learns[used]
        self._matrix.grad = torch.sparse_coo_tensor(
            used[learns][None],
            sums[learns],
            self._matrix.shape,
            is_coalesced=True,
            check_invariants=False,
        )
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimizer in (self._dense, self._sparse):
            optimizer.param_groups[0]["lr"] = float(rate)
            optimizer.step()
            optimizer.zero_grad()
        return loss

    def _backward(self, vectors: Tensor, lengths: Tensor, answers: Tensor) -> tuple[float, Tensor]:
        """Add to the network's gradients; give the loss and its gradient for the vectors."""
        vectors = vectors.detach().requires_grad_()
        loss = nn.functional.cross_entropy(self.network(vectors, lengths), answers)
        loss.backward()
        assert vectors.grad is not None
        return loss.item(), vectors.grad


@contextmanager
def _own_torch_state(seed: int, threads: int) -> Iterator[None]:
    """Leave the caller's random numbers and thread count as they were."""
    before = torch.get_num_threads()
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.default_generator.manual_seed(seed)
        torch.set_num_threads(threads)
        try:
            yield
        finally:
            torch.set_num_threads(before)
