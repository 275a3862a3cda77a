"""The output layer and its cross-entropy in one, with as few passes over the logits as can be."""

import torch
from torch import Tensor

from nmt.products import product

BLOCK = 32  # for a vocabulary that is no multiple of this, oneDNN takes a third longer over its gradient
FEWEST_DRAWN, DRAWN_FOR_A_ROW = 2048, 6  # of a large vocabulary's tokens, for the gradient


class CrossEntropy:
    """A `Differentiable`: the mean loss of the tokens. There may be more rows of outputs, which then don't count.

    The loss is exact. Most of a large vocabulary is so unlikely that it adds next to nothing to the gradient, which
    is then estimated, without bias, from the likely tokens and a sample of the others.
    """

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
        errors, count = self._probabilities[: len(self._wanted[0])], len(self._wanted[0])
        errors[self._wanted] -= 1 - self._smoothing
        if self._smoothing:
            errors -= self._smoothing / errors.size(1)
        self._probabilities[count:] = 0
        errors, scale = self._probabilities.to(self._table.dtype), gradient / count
        sums, outputs = errors.sum(0), self._outputs * scale
        if 2 * (drawn := max(FEWEST_DRAWN, DRAWN_FOR_A_ROW * len(errors))) < len(sums):
            of_outputs, of_table = self._estimated(errors, sums / count, outputs, drawn)
        else:
            of_outputs, of_table = errors @ self._table, torch.empty_like(self._table)
            most = len(sums) - len(sums) % BLOCK
            for rows in (slice(most), slice(most, None)):
                torch.mm(errors[:, rows].T, outputs, out=of_table[rows])
        return of_outputs.mul_(scale), of_table, sums * scale

    def _estimated(self, errors: Tensor, means: Tensor, outputs: Tensor, drawn: int) -> tuple[Tensor, Tensor]:
        """Each token's mean error counts in full, and how the rows differ from it only for the drawn tokens."""
        wanted = self._wanted[1]
        shares = wanted.bincount(minlength=len(means)) / len(wanted) + self._smoothing / len(means)
        tokens, weights = draw(means + 2 * shares, drawn)  # by a bound on their mean absolute error
        differences = errors.gather(1, tokens.expand(len(errors), -1))
        differences[: len(wanted)].sub_(means[tokens]).mul_(weights.to(errors.dtype))
        of_outputs = differences @ self._table.index_select(0, tokens)
        of_outputs[: len(wanted)] += means[None] @ self._table
        of_table = means[:, None] * outputs[: len(wanted)].sum(0)
        return of_outputs, of_table.index_add_(0, tokens, differences.T @ outputs)


def draw(sizes: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Priority sampling (Duffield et al., 2007): so many places, in order, and weights that leave any sum unbiased."""
    sizes = sizes.clamp(min=torch.finfo().tiny)
    priorities, places = (sizes / (1 - torch.rand_like(sizes))).topk(count + 1)
    places = places[:-1].sort().values
    return places, (priorities[-1] / sizes[places]).clamp(min=1)
