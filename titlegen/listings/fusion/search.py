"""The decoder's beam search, under the constraints that keep a title's meaning and its variant."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nmt.beam_search import Beams, Hypothesis, Tensors, beam_search
from nmt.recurrence import gru_cell
from titlegen.listings.fusion.batches import UNKNOWN
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.evidence import JUST_BEFORE, OVERLAPPING, TOGETHER, Array
from titlegen.listings.fusion.forms import SENSE
from titlegen.listings.fusion.network import MASKED, Encoded, Place

OVERLAPS, CLASHES, CANNOT_FOLLOW = range(3)  # the rules


class Found(NamedTuple):
    """One set's search."""

    hypotheses: list[Hypothesis]
    relevance: Sequence[float]  # for each candidate, the probability that the title has it
    share: Sequence[float]
    may_start: Sequence[bool]
    may_end: Sequence[bool]
    total_relevance: float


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
    rows = (notes[name].tolist() for name in ("relevance", "share", "may start", "may end"))
    return list(map(Found, found, *rows, notes["relevance"][:, 1:].sum(1).tolist()))


def _encode(decoder: Decoder, batch: Tensors) -> tuple[Tensors, Tensors, Tensors, Tensors]:
    """What the search reads for each set, its first state, what it reads after each candidate, and the rest."""
    device = decoder.vocabulary.device
    common = decoder.prepare({name: tensor.to(device) for name, tensor in (batch | {"rules": _rules(batch)}).items()})
    share, rules = common["share"], common["rules"]
    inputs = {"twins": common["twins"], "listed": common["listed"], "vital": common["marks"][:, 1]}
    state, relevances = {}, []
    for number, network in enumerate(decoder.networks):
        encoded = network.encode(common)
        inputs[f"states {number}"], inputs[f"relevance {number}"] = encoded
        state[f"hidden {number}"] = network.first_state(encoded, common["padding"])
        relevances.append(encoded.relevance)
    notes = {
        "share": share,
        "rows": torch.full_like(common["twins"][:, 0], share.size(1)),
        "relevance": torch.stack(relevances).mean(0).sigmoid() * (share > 0),
        "may start": ~rules[:, 0, CANNOT_FOLLOW],
        "may end": ~rules[:, :, CANNOT_FOLLOW, 0],
    }
    pairs = common["pairs"].transpose(1, 2).to(torch.float16, memory_format=torch.contiguous_format)
    return inputs, state, {"pairs": pairs.flatten(0, 1), "rules": rules.flatten(0, 1)}, notes


def _rules(batch: Tensors) -> Tensor:
    """[sets, first, rule, second]. Candidate 0 is the start as first, and the end as second."""
    senses, *kinds = np.moveaxis(batch["table"].numpy()[:, :, SENSE:], 2, 0)
    links, colours, numbers, units = np.array(kinds, bool)
    contested, _, tied_left, tied_right = batch["marks"].numpy().swapaxes(0, 1)
    is_next, overlaps, together = (batch["pairs"].numpy()[:, one] > 0 for one in (JUST_BEFORE, OVERLAPPING, TOGETHER))

    def both(firsts: Array, seconds: Array) -> Array:
        return firsts[:, :, None] & seconds[:, None]

    clashes = overlaps | (senses[:, :, None] == senses[:, None]) | both(contested, contested) & ~together
    clashes |= both(colours, colours) & ~(is_next | is_next.swapaxes(1, 2))
    overlaps[:, 0] = clashes[:, 0] = False
    # These may be neighbours only where a listing has them so. A number before a unit would be a new quantity.
    apart = tied_right[:, :, None] | tied_left[:, None] | both(numbers, units)
    apart[:, 0] |= links
    cannot_follow = apart & ~is_next
    cannot_follow[:, 0, 0] = True
    return torch.from_numpy(np.stack([overlaps, clashes, cannot_follow], 2))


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
    # A title that would end without a vital word goes on with that word, however terse the model is.
    missing, pointing = layout.own(inputs["vital"]) & ~state["barred"], log_probabilities[:, first:]
    if missing.any():
        pointing.copy_(torch.where(missing, pointing.maximum(pointing[:, :1]), pointing))
        forbidden[:, 0] |= missing.any(1)
    pointing.masked_fill_(forbidden, -torch.inf)
    unknown = log_probabilities[:, UNKNOWN].clone()  # the only word that may come twice
    log_probabilities.scatter_(1, tokens, -torch.inf)[:, UNKNOWN] = unknown
    return log_probabilities, state
