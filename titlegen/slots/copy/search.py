"""Search for a page's likeliest titles. Each says every value once, since the network can choose nothing else."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from nmt.batching import by_length
from nmt.beam_search import Beams, Tensors, beam_search
from titlegen.slots.copy.connectors import Piece
from titlegen.slots.copy.ensemble import Ensemble
from titlegen.slots.copy.features import Featurizer, Value
from titlegen.slots.copy.network import NEVER

END = 0  # any other token is one more than a form's place or, every second time, a connector's
BATCH_SIZE = 256
MARGIN = 4.0  # a hypothesis this far below the best, in log-probability, is dropped unless alternatives are wanted


class Proposal(NamedTuple):
    pieces: list[Piece]
    log_probability: float


@torch.inference_mode()
def search(
    network: Ensemble, featurizer: Featurizer, pages: Sequence[Sequence[Value]], beam_size: int, n_best: int
) -> list[list[Proposal]]:
    device, connectors = network.start.device, featurizer.style.connectors
    sizes = [sum([1000 + len(value.texts) for value in page]) for page in pages]
    proposals: list[list[Proposal]] = [[] for _ in pages]
    for indices in by_length(sizes, BATCH_SIZE):
        inputs = featurizer.batch(featurizer.rows(pages[index]) for index in indices)
        inputs = {name: tensor.to(device) for name, tensor in inputs.items()}
        state = {"hidden": network.start.expand(len(indices), -1), "unsaid": inputs["has_value"]}
        found = beam_search(
            partial(_step, network),
            network.encode(inputs),
            state,
            [2 * len(pages[index]) for index in indices],
            END,
            max(beam_size, n_best),
            n_best,
            margin=MARGIN if n_best == 1 else torch.inf,
        )
        for index, hypotheses in zip(indices, found, strict=True):
            for tokens, score in hypotheses:
                proposals[index].append(Proposal(_pieces(tokens, pages[index], connectors), score))
    return proposals


def _pieces(tokens: list[int], page: Sequence[Value], connectors: Sequence[str]) -> list[Piece]:
    pieces = []
    for form, connector in zip(tokens[::2], tokens[1::2], strict=True):
        for value in page:
            if form <= len(value.texts):
                break
            form -= len(value.texts)
        pieces.append(Piece(value.attribute, connectors[connector - 1], value.texts[form - 1]))
    return pieces


def _step(network: Ensemble, beams: Beams) -> tuple[Tensor, Tensors]:
    memory, layout, hidden, unsaid = beams.inputs, beams.layout, beams.state["hidden"], beams.state["unsaid"]
    chosen = beams.tokens - 1
    rows, length = chosen.shape
    if length % 2:
        form = chosen[:, -1]
        unsaid = unsaid.scatter(1, layout.own(memory["owners"], form)[:, None], False)
        if length == 1:  # nothing stands before the first value
            logits = hidden.new_zeros(rows, 1)
        else:
            logits = network.connector_logits(memory, layout, hidden, form, chosen[:, -3]).mean(0)
        may_end = torch.zeros_like(unsaid[:, :1])
    else:
        may_end = ~unsaid.any(1, keepdim=True)
        if may_end.all():
            return hidden.new_zeros(rows, 1), beams.state
        previous = chosen[:, -2] if length else chosen.new_full((rows,), -1)
        if length:
            hidden = network.advance(memory, layout, hidden, previous, chosen[:, -1])
        logits = network.form_logits(memory, layout, hidden, unsaid, previous).mean(0)
    choices = logits.log_softmax(1).masked_fill_(logits < NEVER / 2, -torch.inf)
    return torch.cat([torch.where(may_end, 0.0, -torch.inf), choices], dim=1), {"hidden": hidden, "unsaid": unsaid}
