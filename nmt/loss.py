"""The output layer and its cross-entropy in one, with as few passes over the logits as can be."""

import torch
from torch import Tensor

from nmt.products import product

BLOCK = 32  # for a vocabulary that is no multiple of this, oneDNN takes a third longer over its gradient


class CrossEntropy:
    """A `Differentiable`: the mean loss of the tokens. There may be more rows of outputs, which then don't count."""

    def __init__(self, tokens: Tensor, smoothing: float, _: bool, outputs: Tensor, table: Tensor, bias: Tensor) -> None:
        self._wanted, self._smoothing = (torch.arange(len(tokens), device=tokens.device), tokens), smoothing
        self._outputs, self._table, self._bias = outputs, table, bias

    def forward(self) -> Tensor:
        logits = product(self._outputs, self._table, self._bias)
        self._probabilities = logits.softmax(1, dtype=None if logits.is_cpu else torch.float32)  # cheap on a GPU
        gains = self._probabilities[self._wanted].float().clamp(min=torch.finfo().tiny).log()
        if self._smoothing:
            mean_logits = logits[: len(gains)].sum(1) / logits.size(1)  # `mean` would make an fp32 copy of them
            gains += self._smoothing * (mean_logits - logits[self._wanted])
        return -gains.mean()

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        errors, count = self._probabilities, len(self._wanted[0])
        errors[self._wanted] -= 1 - self._smoothing
        if self._smoothing:
            errors -= self._smoothing / errors.size(1)
        errors[count:] = 0
        errors = errors.to(self._table.dtype)
        scale, table = gradient / count, torch.empty_like(self._table)
        most = len(table) - len(table) % BLOCK
        for rows in (slice(most), slice(most, None)):
            torch.mm(errors[:, rows].T, self._outputs * scale, out=table[rows])
        return (errors @ self._table).mul_(scale), table, errors.sum(0) * scale
