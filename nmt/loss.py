"""The output layer and its cross-entropy as one operation, with as few passes over the logits as can be."""

from typing import Any

import torch
from torch import Tensor

from nmt.products import product

FEWEST_DRAWN, DRAWN_FOR_A_ROW = 2048, 6  # of a large vocabulary's tokens, for the gradient


def cross_entropy(
    outputs: Tensor, weight: Tensor, bias: Tensor, tokens: Tensor, smoothing: float, may_sample: bool
) -> Tensor:
    """The mean loss of the tokens. There may be more rows of outputs, which then don't count.

    The loss is exact. Most of a large vocabulary is so unlikely that it adds next to nothing to the gradient, which
    may then be estimated, without bias, from the likely tokens and a sample of the others.
    """
    with torch.autocast(outputs.device.type, enabled=False):
        return _CrossEntropy.apply(outputs.to(weight.dtype), weight, bias, tokens, smoothing, may_sample)


class _CrossEntropy(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, outputs: Tensor, weight: Tensor, bias: Tensor, tokens: Tensor, smoothing: float, may_sample: bool
    ) -> Tensor:
        logits = product(outputs, weight, bias)
        probabilities = logits.softmax(1, dtype=None if logits.is_cpu else torch.float32)  # fp32 is cheap on a GPU
        wanted = torch.arange(len(tokens), device=tokens.device), tokens
        gains = probabilities[wanted].float().clamp(min=torch.finfo().tiny).log()
        if smoothing:
            mean_logits = logits[: len(gains)].sum(1) / logits.size(1)  # `mean` would make an fp32 copy of them
            gains += smoothing * (mean_logits - logits[wanted])
        ctx.save_for_backward(outputs, weight, tokens, probabilities)
        ctx.smoothing, ctx.may_sample = smoothing, may_sample
        return -gains.mean()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        outputs, weight, tokens, errors = ctx.saved_tensors
        count, vocabulary = len(tokens), len(weight)
        errors[torch.arange(count, device=tokens.device), tokens] -= 1 - ctx.smoothing
        if ctx.smoothing:
            errors -= ctx.smoothing / vocabulary
        errors[count:] = 0
        errors, scale = errors.to(weight.dtype), gradients[0] / count
        sums, outputs = errors.sum(0), outputs * scale
        drawn = max(FEWEST_DRAWN, DRAWN_FOR_A_ROW * len(errors))
        if ctx.may_sample and 2 * drawn < vocabulary:
            shares = tokens.bincount(minlength=vocabulary) / count + ctx.smoothing / vocabulary
            sample = draw(sums / count + 2 * shares, drawn)  # by a bound on each token's mean absolute error
            of_outputs, of_weight = _estimate(errors, sums / count, outputs, weight, count, *sample)
        else:
            of_outputs, of_weight = errors @ weight, errors.T @ outputs
        return of_outputs.mul_(scale), of_weight, sums * scale, None, None, None


def _estimate(
    errors: Tensor, means: Tensor, outputs: Tensor, weight: Tensor, count: int, tokens: Tensor, factors: Tensor
) -> tuple[Tensor, Tensor]:
    """Each token's mean error counts in full, and how the `count` rows differ from it only for the drawn tokens."""
    differences = errors.gather(1, tokens.expand(len(errors), -1))
    differences[:count].sub_(means[tokens]).mul_(factors.to(errors.dtype))
    of_outputs = differences @ weight.index_select(0, tokens)
    of_outputs[:count] += means[None] @ weight
    of_weight = means[:, None] * outputs[:count].sum(0)
    return of_outputs, of_weight.index_add_(0, tokens, differences.T @ outputs)


def draw(sizes: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Priority sampling (Duffield et al., 2007): so many places, in order, and weights that leave any sum unbiased."""
    sizes = sizes.clamp(min=torch.finfo().tiny)
    priorities, places = (sizes / (1 - torch.rand_like(sizes))).topk(count + 1)
    places = places[:-1].sort().values
    return places, (priorities[-1] / sizes[places]).clamp(min=1)
