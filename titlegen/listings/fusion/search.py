"""The decoder's beam search, under the constraints that keep a title's meaning and its variant."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from nmt.beam_search import Beams, Hypothesis, Tensors, beam_search
from nmt.recurrence import gru_cell
from titlegen.listings.fusion.batches import UNKNOWN
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.kernels.constraints import CANNOT_FOLLOW, CLASHES, OVERLAPS, find_constraints
from titlegen.listings.fusion.kernels.tables import Trait
from titlegen.listings.fusion.network import MASKED, Encoded, Place


class Found(NamedTuple):
    """One set's search."""

    hypotheses: list[Hypothesis]
    relevance: Sequence[float]  # for each candidate, the probability that the title has it
    share: Sequence[float]
    may_end: Sequence[bool]
    total_relevance: float
    familiarity: float  # the share of the set's words beside its brand, by votes, that training had


@torch.inference_mode()
def search(decoder: Decoder, batches: Iterable[Tensors], beam_size: int, margin: float, longest: int) -> list[Found]:
    """A hypothesis `margin` below the best, in log-probability, is dropped.

    The batches, which are on the CPU, are encoded one by one and searched as one: encoding is quickest in the
    processor's cache, and a step has so little work that it is worth taking only for many sets.
    """
    parts = [_encode(decoder, batch) for batch in batches]
    inputs, state, by_candidate, notes = (_joined(group) for group in zip(*parts, strict=True))
    share, first = notes["share"], decoder.first_candidate
    inputs["padding"] = torch.where(share > 0, 0.0, MASKED)
    inputs["first row"] = notes["rows"].cumsum(0) - notes["rows"]
    state |= {"last": torch.zeros_like(notes["rows"]), "used": share < 0, "barred": share == 0}
    step = partial(_step, decoder, by_candidate)
    found = beam_search(step, inputs, state, [longest] * len(share), first, beam_size, beam_size, margin=margin)
    rows = (_rows(notes[name]) for name in ("relevance", "share", "may end"))
    return list(map(Found, found, *rows, notes["relevance"][:, 1:].sum(1).tolist(), notes["familiarity"].tolist()))


def _encode(decoder: Decoder, batch: Tensors) -> tuple[Tensors, Tensors, Tensors, Tensors]:
    """What the search reads for each set, its first state, what it reads after each candidate, and the rest."""
    rules = torch.from_numpy(find_constraints(*(batch[name].numpy() for name in ("traits", "senses", "pairs"))))
    device = decoder.vocabulary.device
    common = decoder.prepare({name: tensor.to(device) for name, tensor in (batch | {"rules": rules}).items()})
    share, rules = common["share"], common["rules"]
    inputs = {"twins": common["twins"], "listed": common["listed"], "required": common["traits"] & Trait.REQUIRED > 0}
    state, relevances = {}, []
    for number, network in enumerate(decoder.networks):
        encoded = network.encode(common)
        inputs[f"states {number}"], inputs[f"relevance {number}"] = encoded
        state[f"hidden {number}"] = network.first_state(encoded, common["padding"])
        relevances.append(encoded.relevance)
    is_word = (common["singles"][:, :, 0] > 0) & common["vectors"][:, :, 0].bool() & ~common["is_brand"]
    votes = share.square() * is_word
    notes = {
        "share": share,
        "rows": torch.full_like(common["twins"][:, 0], share.size(1)),
        "relevance": torch.stack(relevances).mean(0).sigmoid() * (share > 0),
        "may end": ~rules[:, :, CANNOT_FOLLOW, 0],
        "familiarity": (votes * common["known"][:, :, 0]).sum(1).add(1e-6) / votes.sum(1).add(1e-6),
    }
    pairs = common["pairs"].transpose(1, 2).to(torch.float16, memory_format=torch.contiguous_format)
    return inputs, state, {"pairs": pairs.flatten(0, 1), "rules": rules.flatten(0, 1)}, notes


def _joined(parts: Sequence[Tensors]) -> Tensors:
    """Each name's tensors one after another, padded with zeros to one shape."""
    joined = dict(parts[0])
    for name in joined if len(parts) > 1 else ():
        tensors = [part[name] for part in parts]
        lengths, *others = zip(*(tensor.shape for tensor in tensors), strict=True)
        joined[name] = tensors[0].new_zeros(sum(lengths), *map(max, others))
        for target, tensor in zip(joined[name].split(lengths), tensors, strict=True):
            target[tuple(map(slice, tensor.shape))] = tensor
    return joined


def _rows(table: Tensor) -> list[Sequence[Any]]:
    """Few of the numbers are ever read, so they are not made into lists."""
    cells, width = table.flatten().cpu().numpy().data, table.size(1)
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _step(decoder: Decoder, by_candidate: Tensors, beams: Beams) -> tuple[Tensor, Tensors]:
    inputs, before, tokens, layout = beams
    first = decoder.first_candidate
    token = tokens[:, -1] if tokens.size(1) else torch.full_like(before["last"], first)
    pointed = (token - first).clamp(min=0)
    last = torch.where(pointed > 0, pointed, before["last"])
    # After an added word these are the same again, and change nothing.
    row = layout.own(inputs["first row"]) + last
    pairs, rules = (by_candidate[name].index_select(0, row) for name in ("pairs", "rules"))
    state = {"last": last, "used": before["used"] | rules[:, OVERLAPS], "barred": before["barred"] | rules[:, CLASHES]}
    place, logits = Place(inputs, layout, pairs.float(), state["used"]), []
    for number, network in enumerate(decoder.networks):
        encoded = Encoded(inputs[f"states {number}"], inputs[f"relevance {number}"])
        read = network.read(encoded, layout, token)
        hidden = state[f"hidden {number}"] = gru_cell(read, before[f"hidden {number}"], network.gru.parameters())
        logits.append(network.predict(encoded, place, hidden, read))
    log_probabilities = (logits[0] if len(logits) == 1 else torch.stack(logits).mean(0)).log_softmax(1)

    forbidden = state["barred"] | rules[:, CANNOT_FOLLOW]
    forbidden[:, 0] |= (layout.own(inputs["required"]) & ~state["barred"]).any(1)
    log_probabilities[:, first:].masked_fill_(forbidden, -torch.inf)
    unknown = log_probabilities[:, UNKNOWN].clone()  # the only word that may come twice
    log_probabilities.scatter_(1, tokens, -torch.inf)[:, UNKNOWN] = unknown
    return log_probabilities, state
