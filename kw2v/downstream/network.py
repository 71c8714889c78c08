"""The recurrent network. Importing this module imports torch."""

import numpy as np
import torch
from torch import Tensor, nn

from kw2v.downstream.settings import Settings
from kw2v.model.encoder import PADDING, Encoder, padded
from kw2v.text.tokens import Tokens

_CELLS = {"lstm": nn.LSTM, "gru": nn.GRU, "rnn": nn.RNN}
_TEXTS_AT_ONCE = 256


class Network(nn.Module):
    """Word vectors in, a score for each label out.

    Each direction is a module of its own, and the backward one reads each text turned round
    within its length. So padding never reaches a result, without packed sequences, which
    would rule out PyTorch's fused CPU kernel.
    """

    def __init__(self, vector_size: int, label_count: int, settings: Settings) -> None:
        super().__init__()
        directions = 2 if settings.bidirectional else 1
        width = directions * settings.hidden_size
        sizes = [vector_size] + [width] * (settings.layers - 1)
        cell = _CELLS[settings.network]
        self.cells = nn.ModuleList(
            cell(size, settings.hidden_size) for size in sizes for _ in range(directions)
        )
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(2 * width, label_count)
        self._directions = directions

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """`vectors` is steps by texts by dimensions."""
        steps = torch.arange(len(vectors))[:, None]
        is_padding = (steps >= lengths)[..., None]
        mirrored = (lengths - 1 - steps) % len(vectors) * len(lengths) + torch.arange(len(lengths))

        def turned(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirrored.flatten()).view_as(states)

        outputs = [vectors]
        for first in range(0, len(self.cells), self._directions):
            states = torch.cat([outputs[0], turned(outputs[1])], 2) if outputs[1:] else outputs[0]
            # One mask for all steps of a text: drawing one for each would rival the LSTM's cost.
            states = states * self.dropout(torch.ones(states.shape[1:]))
            outputs = [self.cells[first](states)[0]]
            if self._directions == 2:
                outputs.append(self.cells[first + 1](turned(states))[0])
        # Pooling ignores order, so the last backward states are not turned back.
        states = torch.cat(outputs, 2)
        # States lie between -1 and 1.
        largest = (states - 2.0 * is_padding).max(0).values
        mean = (states * (~is_padding).float()).sum(0) / lengths[:, None]
        return self.output(self.dropout(torch.cat([largest, mean], 1)))


class Batches:
    """Texts of like length together, so that next to nothing is spent on padding."""

    def __init__(self, encoder: Encoder, tokens: Tokens, max_length: int) -> None:
        self._ids = encoder.ids_of(tokens)
        self._starts = tokens.offsets[:-1]
        self._sizes = np.minimum(np.diff(tokens.offsets), max_length)

    def groups(self, rows: np.ndarray, size: int) -> list[np.ndarray]:
        rows = rows[np.argsort(self._sizes[rows], kind="stable")]
        return [rows[start : start + size] for start in range(0, len(rows), size)]

    def tensors(self, rows: np.ndarray) -> tuple[Tensor, Tensor]:
        """The ids, steps by texts, and each text's length."""
        sizes = self._sizes[rows]
        batch = padded(self._ids, self._starts[rows], sizes, int(sizes.max(initial=1)))
        return torch.from_numpy(batch.ids.T.copy()), torch.from_numpy(batch.lengths)


def network_scores(
    weights: dict[str, np.ndarray], settings: Settings, encoder: Encoder, tokens: Tokens
) -> np.ndarray:
    label_count = len(weights["output.bias"])
    with torch.device("meta"):
        network = Network(encoder.matrix.shape[1], label_count, settings).eval()
    network.load_state_dict({name: torch.tensor(w) for name, w in weights.items()}, assign=True)
    matrix = torch.from_numpy(encoder.matrix)
    batches = Batches(encoder, tokens, settings.max_length)
    scores = np.empty((len(tokens), label_count), np.float32)
    with torch.no_grad():
        for rows in batches.groups(np.arange(len(tokens)), _TEXTS_AT_ONCE):
            ids, lengths = batches.tensors(rows)
            scores[rows] = network(nn.functional.embedding(ids, matrix, PADDING), lengths).numpy()
    return scores
