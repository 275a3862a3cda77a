"""The attention GRU's decoder: one step for training and search alike, and its derivative. States are rows."""

from typing import NamedTuple

import torch
from torch import Tensor

from nmt.layout import Layout
from nmt.products import StepProduct
from nmt.recurrence import Cell

_aten = torch.ops.aten
_EPSILON = 1e-5  # `layer_norm`'s own


class Memory(NamedTuple):
    """What is attended to. It is in fp32: these products are small, and bf16 ones cost more to set up."""

    keys: Tensor  # [sources, length, hidden size]
    values: Tensor  # [sources, length, embedding size]
    padding: Tensor  # [sources, 1, length]: 0, or minus infinity


class Decoder:
    """With a `query` and an `energy` it has Bahdanau's attention, and without them Luong's."""

    def __init__(self, learning: bool, context_gates: Tensor, hidden_gates: Tensor, readout: Tensor, *additive: Tensor):
        self._learning, self._cell = learning, Cell(learning, hidden_gates.device)
        self._context_gates, self._hidden_gates, self._readout = (
            StepProduct(weight, learning) for weight in (context_gates, hidden_gates, readout)
        )
        self._match = _Additive(learning, *additive) if additive else _Dot(learning)
        self._attends_first = bool(additive)
        self._steps: list[tuple[Tensor, ...]] = []
        self._mixes: list[tuple[Tensor, Tensor]] = []

    def step(
        self, input_gates: Tensor, hidden: Tensor, output: Tensor, memory: Memory, layout: Layout
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The next state and output, and the attention, [sources, beams, length].

        Bahdanau attends and then updates the state. Luong does the reverse, and feeds the last output back.
        """
        if self._attends_first:
            context, weights = self._attend(hidden, memory, layout)
            output = context.to(hidden.dtype)
        hidden = self._cell(self._context_gates(output).add_(input_gates), self._hidden_gates(hidden), hidden)
        if not self._attends_first:
            context, weights = self._attend(hidden, memory, layout)
        # Normalized, because a tanh here saturates, and the model then drops slots.
        mixed = context + self._readout(hidden)
        output, mean, scale = torch.native_layer_norm(mixed, mixed.shape[1:], None, None, _EPSILON)
        if self._learning:
            self._steps.append((weights, mixed, mean, scale))
        return hidden, output.to(hidden.dtype), weights

    def _attend(self, hidden: Tensor, memory: Memory, layout: Layout) -> tuple[Tensor, Tensor]:
        weights = self._match(hidden, memory, layout).softmax(2)
        return layout.collect(weights.bmm(memory.values)), weights

    def back(self, hidden: Tensor, output: Tensor, earlier_output: Tensor, memory: Memory) -> Tensor:
        """From the gradients of a step's state and output, with one row a source, to the earlier state's.

        `hidden` serves as scratch, and the earlier output's gradient is added to.
        """
        weights, mixed, mean, scale = self._steps.pop()
        context = _aten.native_layer_norm_backward.default(
            output.float(), mixed, mixed.shape[1:], mean, scale, None, None, [True, False, False]
        )[0]
        self._readout.back(context.to(hidden.dtype), onto=hidden)
        if not self._attends_first:
            self._attend_back(context, weights, memory, hidden)
        input_gates, hidden_gates, hidden = self._cell.back(hidden)
        self._hidden_gates.back(hidden_gates, onto=hidden)
        fed = self._context_gates.back(input_gates, torch.zeros_like(output) if self._attends_first else earlier_output)
        if self._attends_first:
            self._attend_back(context + fed, weights, memory, hidden)
        return hidden

    def _attend_back(self, context: Tensor, weights: Tensor, memory: Memory, hidden: Tensor) -> None:
        context = context.unsqueeze(1)
        self._mixes.append((weights, context))
        scores = torch._softmax_backward_data(context.bmm(memory.values.mT), weights, 2, weights.dtype)
        self._match.back(scores, memory.keys, hidden)

    def gradients(self) -> tuple[Tensor, ...]:
        """After the last step back: those of the input gates, the keys, the values, and its own weights."""
        keys, *additive = self._match.gradients()
        products = (self._context_gates, self._hidden_gates, self._readout)
        weights = [product.weight_gradient() for product in products]
        return self._context_gates.gradients, keys, _outer_sum(self._mixes), *weights, *additive


class _Dot:
    def __init__(self, learning: bool) -> None:
        self._learning = learning
        self._queries: list[Tensor] = []
        self._matches: list[tuple[Tensor, Tensor]] = []

    def __call__(self, hidden: Tensor, memory: Memory, layout: Layout) -> Tensor:
        query = layout.spread(hidden).float()
        if self._learning:
            self._queries.append(query)
        scores = memory.keys.bmm(query.mT).mT  # MKL is three times as fast this way round
        return memory.padding.add(scores, alpha=query.size(2) ** -0.5)

    def back(self, scores: Tensor, keys: Tensor, hidden: Tensor) -> None:
        self._matches.append((scores.mul_(keys.size(2) ** -0.5), self._queries.pop()))
        hidden += scores.bmm(keys).squeeze(1).to(hidden.dtype)

    def gradients(self) -> tuple[Tensor, ...]:
        return (_outer_sum(self._matches),)


class _Additive:
    def __init__(self, learning: bool, query: Tensor, energy: Tensor) -> None:
        self._learning, self._query, self._energy = learning, StepProduct(query, learning), energy[0].float()
        self._energies: list[Tensor] = []
        self._of_keys = self._of_energy = self._energy.new_zeros(())

    def __call__(self, hidden: Tensor, memory: Memory, layout: Layout) -> Tensor:
        energies = (memory.keys[:, None] + layout.spread(self._query(hidden))[:, :, None]).tanh_()
        if self._learning:
            self._energies.append(energies[:, 0])
        return energies @ self._energy + memory.padding

    def back(self, scores: Tensor, keys: Tensor, hidden: Tensor) -> None:
        energies = self._energies.pop()  # [sources, length, hidden size]
        sums = _aten.tanh_backward.default(scores.mT * self._energy, energies)
        self._of_keys, self._of_energy = self._of_keys + sums, self._of_energy + scores.bmm(energies).sum(0)
        self._query.back(sums.sum(1).to(hidden.dtype), onto=hidden)

    def gradients(self) -> tuple[Tensor, ...]:
        return self._of_keys, self._query.weight_gradient(), self._of_energy


def _outer_sum(steps: list[tuple[Tensor, Tensor]]) -> Tensor:
    """Each source's outer products, added up over the steps."""
    left, right = (torch.cat(column, dim=1) for column in zip(*steps, strict=True))
    return left.mT.bmm(right)


class Following:
    """The decoder along given targets, as a `Differentiable`. Its gates, masks and outputs are [steps, batch, ...]."""

    def __init__(
        self,
        padding: Tensor,
        dropout: Tensor,
        attention: list[Tensor],
        learning: bool,
        input_gates: Tensor,
        hidden: Tensor,
        keys: Tensor,
        values: Tensor,
        *weights: Tensor,
    ) -> None:
        self._dropout, self._attention, self._input_gates, self._hidden = dropout, attention, input_gates, hidden
        self._memory, self._decoder = Memory(keys, values, padding), Decoder(learning, *weights)

    def forward(self) -> Tensor:
        """Also adds each step's attention to the list."""
        hidden, outputs = self._hidden, [torch.zeros_like(self._dropout[0])]
        layout = Layout(len(hidden), 1, hidden.device)
        for gates, mask in zip(self._input_gates, self._dropout, strict=True):
            hidden, output, weights = self._decoder.step(gates, hidden, outputs[-1], self._memory, layout)
            outputs.append(output.mul_(mask))
            self._attention.append(weights)
        return torch.stack(outputs[1:])

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        hidden, outputs = torch.zeros_like(self._hidden), [torch.zeros_like(gradient[0]), *gradient.clone()]
        for mask in reversed(self._dropout.unbind()):
            hidden = self._decoder.back(hidden, outputs.pop().mul_(mask), outputs[-1], self._memory)
        input_gates, *others = self._decoder.gradients()
        return input_gates.view_as(self._input_gates), hidden, *others
