"""The two networks that estimate BLEU: of a prefix (STE, thesis 3.3.2) and of a whole title (SQE, 3.4.2)."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from nmt.checkpoints import load_weights, save_weights
from titlegen.listings.thesis.features import POSITION, SET_FEATURES, STATE_FEATURES, WORDS, Inputs
from titlegen.listings.thesis.graph import Floats
from titlegen.listings.thesis.settings import RescorerSettings


class BleuNetwork(nn.Module):
    def estimate(self, **inputs: Tensor) -> Tensor:
        """[hypotheses]"""
        raise NotImplementedError

    def forward(self, bleu: Tensor, **inputs: Tensor) -> Tensor:
        return functional.mse_loss(self.estimate(**inputs).float(), bleu)

    def predictor(self) -> Callable[[Inputs], Floats]:
        """The present weights in double precision: single precision breaks ties differently at each batch size."""
        network = deepcopy(self).double().eval()
        device = next(network.parameters()).device

        @torch.inference_mode()
        def predict(inputs: Inputs) -> Floats:
            tensors = {name: torch.from_numpy(array).to(device, torch.float64) for name, array in inputs.items()}
            return network.estimate(**tensors).cpu().numpy()

        return predict

    def save(self, path: Path) -> None:
        save_weights(self, path)

    def load(self, path: Path) -> None:
        load_weights(self, path)


class BatchNorm(nn.BatchNorm1d):
    def forward(self, rows: Tensor) -> Tensor:
        by_batch = self.training and len(rows) > 1  # one row has no variance
        return functional.batch_norm(rows, self.running_mean, self.running_var, self.weight, self.bias, by_batch, 0.02)


class TransitionEstimator(BleuNetwork):
    def __init__(self, features: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(features, hidden),
            nn.ReLU(),
            nn.Linear(hidden, hidden),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(hidden, 1),
        )

    def estimate(self, **inputs: Tensor) -> Tensor:
        return self.layers(inputs["features"]).squeeze(1)


class Rescorer(BleuNetwork):
    def __init__(self, dimensions: int, settings: RescorerSettings) -> None:
        super().__init__()
        self.positional_encoding = settings.positional_encoding
        self.word_normalization = BatchNorm(len(STATE_FEATURES) + dimensions)
        self.encoder = nn.GRU(len(STATE_FEATURES) + dimensions, settings.hidden, batch_first=True, bidirectional=True)
        self.attention = nn.Linear(2 * settings.hidden, 1, bias=False) if settings.model == "attention" else None
        self.dropout = nn.Dropout(settings.dropout)
        self.hidden = nn.Linear(2 * settings.hidden + len(SET_FEATURES), settings.hidden)
        self.normalization = BatchNorm(settings.hidden)
        self.output = nn.Linear(settings.hidden, 1)

    def estimate(self, **inputs: Tensor) -> Tensor:
        states, vectors, lengths = inputs["states"], inputs["vectors"], inputs["lengths"].long()
        if self.positional_encoding:
            vectors = vectors + sinusoids(states[..., POSITION] * WORDS, vectors.shape[-1])
        title = self.dropout(self._encode(torch.cat([states, vectors], dim=2), lengths))
        hidden = self.hidden(self.dropout(torch.cat([title, inputs["context"]], dim=1)))
        return self.output(self.normalization(hidden).relu()).squeeze(1)

    def _encode(self, words: Tensor, lengths: Tensor) -> Tensor:
        """[titles, words, inputs] to [titles, 2 * hidden]"""
        packed = pack_padded_sequence(words, lengths.cpu(), batch_first=True, enforce_sorted=False)
        packed, last = self.encoder(packed._replace(data=self.word_normalization(packed.data)))
        if self.attention is None:
            return torch.cat([last[0], last[1]], dim=1)
        outputs, _ = pad_packed_sequence(packed, batch_first=True)
        padding = torch.arange(outputs.shape[1], device=words.device) >= lengths[:, None]
        weights = self.attention(outputs).masked_fill(padding[..., None], -torch.inf).softmax(dim=1)
        return (weights * outputs).sum(dim=1)


def sinusoids(positions: Tensor, dimensions: int) -> Tensor:
    """Eq. 3.30: [...] to [..., dimensions]"""
    exponents = 2 * torch.arange(dimensions).to(positions) / dimensions
    return torch.sin(positions[..., None] / 10000**exponents)
