"""The decoder's beam search, under the constraints that keep a title's meaning and its variant."""

from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from nmt.beam_search import Beams, Hypothesis, Tensors, beam_search
from nmt.recurrence import gru_cell
from titlegen.listings.fusion.batches import UNKNOWN
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.evidence import JUST_BEFORE, OVERLAPPING, TOGETHER
from titlegen.listings.fusion.forms import Trait
from titlegen.listings.fusion.network import Encoded, Place

MARGIN = 5.0  # a hypothesis this far below the best, in log-probability, is dropped


class Found(NamedTuple):
    """One set's search."""

    hypotheses: list[Hypothesis]
    relevance: list[float]  # for each candidate, the probability that the title has it
    share: list[float]
    may_end: list[bool]
    familiarity: float  # the share of the set's words beside its brand, by votes, that training had


@torch.inference_mode()
def search(decoder: Decoder, batch: Tensors, beam_size: int, longest: int) -> list[Found]:
    common = decoder.prepare(batch)
    share, traits = batch["share"], batch["traits"]
    (sets, count), first, networks = share.shape, decoder.first_candidate, decoder.networks
    encodings = [network.encode(common) for network in networks]
    adjacent, together, overlapping = (batch["pairs"][:, plane] > 0 for plane in (JUST_BEFORE, TOGETHER, OVERLAPPING))
    may_follow = _may_follow(traits, adjacent)
    clashing = _clashing(traits, batch["senses"], adjacent, together) | overlapping
    clashing[:, :, 0] = clashing[:, 0] = overlapping[:, 0] = False  # the boundary stands in for an added word
    inputs = {name: common[name] for name in ("padding", "twins", "listed", "pairs")}
    inputs |= {"overlapping": overlapping, "clashing": clashing, "may_follow": may_follow}
    inputs["required"] = _has(traits, Trait.REQUIRED)
    state = {"last": torch.zeros_like(traits[:, 0]), "used": torch.zeros_like(share, dtype=torch.bool)}
    state["barred"] = share == 0
    for number, (network, encoded) in enumerate(zip(networks, encodings, strict=True)):
        inputs[f"states {number}"], inputs[f"relevance {number}"] = encoded
        state[f"hidden {number}"] = network.first_state(encoded, common["padding"])

    step = partial(_step, decoder)
    found = beam_search(step, inputs, state, [longest] * sets, first, beam_size, beam_size, margin=MARGIN)
    relevance = (torch.stack([one.relevance for one in encodings]).mean(0).sigmoid() * (share > 0)).tolist()
    is_word = (batch["singles"][:, :, 0] > 0) & batch["vectors"][:, :, 0].bool() & ~batch["is_brand"]
    votes = share.square() * is_word
    familiarity = (votes * common["known"][:, 0].view(sets, count)).sum(1).add(1e-6) / votes.sum(1).add(1e-6)
    return list(map(Found, found, relevance, share.tolist(), may_follow[:, :, 0].tolist(), familiarity.tolist()))


def _step(decoder: Decoder, beams: Beams) -> tuple[Tensor, Tensors]:
    inputs, before, tokens, layout = beams
    first = decoder.first_candidate
    token = tokens[:, -1] if tokens.size(1) else torch.full_like(before["last"], first)
    pointed = (token - first).clamp(min=0)
    state = {
        "last": torch.where(pointed > 0, pointed, before["last"]),
        "used": before["used"] | layout.own(inputs["overlapping"], pointed),
        "barred": before["barred"] | layout.own(inputs["clashing"], pointed),
    }
    place, logits = Place(inputs, layout, state["last"], state["used"]), []
    for number, network in enumerate(decoder.networks):
        encoded = Encoded(inputs[f"states {number}"], inputs[f"relevance {number}"])
        read = network.read(encoded, layout, token)
        hidden = state[f"hidden {number}"] = gru_cell(read, before[f"hidden {number}"], network.gru.parameters())
        logits.append(network.predict(encoded, place, hidden, read))
    log_probabilities = (logits[0] if len(logits) == 1 else torch.stack(logits).mean(0)).log_softmax(1)

    forbidden = state["barred"] | ~layout.own(inputs["may_follow"], state["last"])
    forbidden[:, 0] |= (layout.own(inputs["required"]) & ~state["barred"]).any(1)
    log_probabilities[:, first:].masked_fill_(forbidden, -torch.inf)
    unknown = log_probabilities[:, UNKNOWN].clone()  # the only word that may come twice
    log_probabilities.scatter_(1, tokens, -torch.inf)[:, UNKNOWN] = unknown
    return log_probabilities, state


def _has(traits: Tensor, trait: Trait) -> Tensor:
    return (traits & trait) > 0


def _both(marks: Tensor) -> Tensor:
    return marks[:, :, None] & marks[:, None, :]


def _clashing(traits: Tensor, senses: Tensor, adjacent: Tensor, together: Tensor) -> Tensor:
    """[sets, candidates, candidates]: the pairs that no title has, as they repeat each other or are of two variants."""
    clashing = senses[:, :, None] == senses[:, None, :]
    clashing |= _both(_has(traits, Trait.CONTESTED)) & ~together
    return clashing | (_both(_has(traits, Trait.COLOUR)) & ~(adjacent | adjacent.mT))


def _may_follow(traits: Tensor, adjacent: Tensor) -> Tensor:
    """[sets, previous, next]. Candidate 0 is the start as previous, and the end as next."""
    link, governor, governed = (_has(traits, trait) for trait in (Trait.LINK, Trait.GOVERNOR, Trait.GOVERNED))
    only_as_listed = (link & ~governor)[:, :, None] | (
        _has(traits, Trait.NUMBER)[:, :, None] & _has(traits, Trait.UNIT)[:, None]
    )
    only_as_listed[:, 0] |= link
    allowed = adjacent | ~only_as_listed
    allowed &= ~governed[:, None] | (governor | governed)[:, :, None]
    allowed &= ~(link & governor)[:, :, None] | governed[:, None]
    allowed[:, :, 0] &= ~link
    allowed[:, 0, 0] = False
    return allowed
