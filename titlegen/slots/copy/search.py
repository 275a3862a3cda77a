"""Search for a page's likeliest titles. Each says every value once, since the network can choose nothing else."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from nmt.batching import by_length
from nmt.beam_search import Beams, beam_search
from titlegen.slots.copy.connectors import Piece
from titlegen.slots.copy.ensemble import Ensemble
from titlegen.slots.copy.features import Featurizer, Value
from titlegen.slots.copy.network import NEVER, Tensors

END = 0  # any other token is one more than a form's place or, every second time, a connector's
BATCH_SIZE = 256


class Proposal(NamedTuple):
    pieces: list[Piece]
    log_probability: float


@torch.inference_mode()
def search(
    network: Ensemble, featurizer: Featurizer, pages: Sequence[Sequence[Value]], beam_size: int, n_best: int
) -> list[list[Proposal]]:
    device, connectors = network.start.device, featurizer.style.connectors
    forms = [[(value.attribute, form.text) for value in page for form in value.forms] for page in pages]
    sizes = [len(page) * 1000 + len(own) for page, own in zip(pages, forms, strict=True)]
    proposals: list[list[Proposal]] = [[] for _ in pages]
    for indices in by_length(sizes, BATCH_SIZE):
        inputs = featurizer.batch(featurizer.rows(pages[index]) for index in indices)
        memory = network.encode({name: tensor.to(device) for name, tensor in inputs.items()})
        state = {"hidden": network.start.expand(len(indices), 1, -1), "unsaid": memory["has_value"][:, None]}
        lengths = 2 * memory["has_value"].sum(1)
        found = beam_search(partial(_step, network), memory, state, lengths, END, max(beam_size, n_best), n_best)
        for index, hypotheses in zip(indices, found, strict=True):
            for tokens, score in hypotheses:
                choices = zip(
                    map(forms[index].__getitem__, (token - 1 for token in tokens[::2])), tokens[1::2], strict=True
                )
                pieces = [Piece(attribute, connectors[token - 1], text) for (attribute, text), token in choices]
                proposals[index].append(Proposal(pieces, score))
    return proposals


def _step(network: Ensemble, beams: Beams) -> tuple[Tensor, Tensors]:
    memory, hidden, unsaid = beams.inputs, beams.state["hidden"], beams.state["unsaid"]
    chosen = (beams.tokens - 1).clamp(min=0)  # a beam that is out of the running may hold any token
    length = chosen.size(2)
    if length % 2:
        form = chosen[:, :, -1]
        unsaid = unsaid.scatter(2, memory["owners"].gather(1, form)[:, :, None], False)
        if length == 1:  # nothing stands before the first value
            logits = torch.zeros((*form.shape, 1), device=form.device)
        else:
            logits = network.connector_choice(memory, hidden, form, chosen[:, :, -3])
        may_end = torch.zeros_like(unsaid[:, :, :1])
    else:
        may_end = ~unsaid.any(2, keepdim=True)
        if length == 2 * unsaid.size(2):
            return may_end.float().log(), beams.state
        previous = chosen[:, :, -2] if length else torch.full(chosen.shape[:2], -1, device=chosen.device)
        if length:
            hidden = network.advance(memory, hidden, previous, chosen[:, :, -1])
        logits = network.form_logits(memory, hidden, unsaid, previous)
    choices = logits.log_softmax(2).masked_fill(logits < NEVER / 2, -torch.inf)
    return torch.cat([may_end.float().log(), choices], dim=2), {"hidden": hidden, "unsaid": unsaid}
