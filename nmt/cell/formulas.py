"""The GRU cell and its derivative, for tensors and for single numbers alike.

Gates come in threes, in `torch.nn.GRU`'s order: reset, update, candidate.
"""

from torch import Tensor, addcmul, lerp, sigmoid, tanh

Gates = tuple[Tensor, ...]


def activations(inputs: Gates, recalled: Gates) -> tuple[Tensor, Tensor, Tensor]:
    reset, update = sigmoid(inputs[0] + recalled[0]), sigmoid(inputs[1] + recalled[1])
    return reset, update, tanh(addcmul(inputs[2], reset, recalled[2]))


def next_state(inputs: Gates, recalled: Gates, hidden: Tensor) -> Tensor:
    _, update, candidate = activations(inputs, recalled)
    return lerp(candidate, hidden, update)


def slopes(inputs: Gates, recalled: Gates, hidden: Tensor, gradient: Tensor) -> tuple[Gates, Gates, Tensor]:
    """From the next state's gradient to those of `next_state`'s arguments."""
    reset, update, candidate = activations(inputs, recalled)
    kept = gradient * update
    renewed = gradient - kept
    of_candidate = renewed - renewed * candidate * candidate
    of_recalled = of_candidate * reset
    of_reset, of_update = (of_candidate - of_recalled) * reset * recalled[2], renewed * update * (hidden - candidate)
    return (of_reset, of_update, of_candidate), (of_reset, of_update, of_recalled), kept
