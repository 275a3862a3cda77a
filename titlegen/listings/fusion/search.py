"""The decoder's beam search, under the constraints that keep a title's meaning and its variant."""

from typing import NamedTuple

import torch
from torch import Tensor

from nmt.beam_search import Beams, Hypothesis, beam_search
from titlegen.listings.fusion.batches import UNKNOWN
from titlegen.listings.fusion.decoder import Decoder, Tensors
from titlegen.listings.fusion.evidence import Evidence
from titlegen.listings.fusion.forms import Trait

MARGIN = 5.0  # a hypothesis this far below the best, in log-probability, is dropped


class Found(NamedTuple):
    """One set's search."""

    hypotheses: list[Hypothesis]
    relevance: list[float]  # for each candidate, the probability that the title has it
    share: list[float]
    may_end: list[bool]
    familiarity: float  # the share of the set's words beside its brand, by votes, that training had


@torch.no_grad()
def search(decoder: Decoder, batch: Tensors, beam_size: int, longest: int) -> list[Found]:
    common, evidence = decoder.prepare(batch)
    sets, count = evidence.share.shape
    first, networks, device = decoder.first_candidate, decoder.networks, evidence.share.device
    encodings = [network.encode(common, evidence) for network in networks]
    may_follow = _may_follow(batch["traits"], evidence)
    inputs = {
        **{name: common[name] for name in ("padding", "twins", "pairs")},
        **{f"{name} {number}": one for number, encoded in enumerate(encodings) for name, one in encoded.items()},
        "overlapping": evidence.overlapping,
        "clashing": _clashing(batch["traits"], batch["senses"], evidence),
        "may_follow": may_follow,
        "required": _has(batch["traits"], Trait.REQUIRED),
    }
    state = {
        **{f"hidden {n}": network.first_state(common | encodings[n])[:, None] for n, network in enumerate(networks)},
        "last": torch.zeros((sets, 1), dtype=torch.long, device=device),
        "used": torch.zeros((sets, 1, count), dtype=torch.bool, device=device),
        "barred": ~evidence.present[:, None],
    }

    def step(beams: Beams) -> tuple[Tensor, Tensors]:
        inputs, before = beams.inputs, beams.state
        token = beams.tokens[:, :, -1] if beams.tokens.size(2) else torch.full_like(before["last"], first)
        pointed = (token - first).clamp(min=0)
        wrote, rows = pointed > 0, torch.arange(len(token), device=device)[:, None]
        state = {
            "last": torch.where(wrote, pointed, before["last"]),
            "used": before["used"] | (inputs["overlapping"][rows, pointed] & wrote[:, :, None]),
            "barred": before["barred"] | (inputs["clashing"][rows, pointed] & wrote[:, :, None]),
        }
        pairs, used = inputs["pairs"][rows, state["last"]], state["used"].float()
        logits = []
        for number, network in enumerate(networks):
            encoded = inputs | {name: inputs[f"{name} {number}"] for name in encodings[number]}
            read, hidden = network.read(encoded, token), before[f"hidden {number}"]
            hidden = torch.gru_cell(read.flatten(0, 1), hidden.flatten(0, 1), *network.gru.all_weights[0]).view_as(read)
            logits.append(network.predict(encoded, hidden, read, pairs, used))
            state[f"hidden {number}"] = hidden
        return torch.stack(logits).mean(0).log_softmax(2), state

    def constraint(beams: Beams) -> Tensor:
        state, tokens = beams.state, beams.tokens
        rows = torch.arange(len(tokens), device=device)[:, None]
        candidates = state["barred"] | ~beams.inputs["may_follow"][rows, state["last"]]
        candidates[:, :, 0] |= (beams.inputs["required"][:, None] & ~state["barred"]).any(2)
        added = candidates.new_zeros(*tokens.shape[:2], first).scatter_(2, tokens * (tokens < first), True)
        added[:, :, UNKNOWN] = False  # only the unknown word may come twice
        return torch.cat([added, candidates], 2)

    lengths = torch.full((sets,), longest, device=device)
    found = beam_search(step, inputs, state, lengths, first, beam_size, beam_size, constraint=constraint, margin=MARGIN)
    relevance = (torch.stack([one["relevance"] for one in encodings]).mean(0).sigmoid() * evidence.present).tolist()
    is_word = (evidence.singles[:, :, 0] > 0) & batch["vectors"].any(2) & ~batch["is_brand"]
    votes = evidence.share.square() * is_word
    familiarity = (votes * common["known"][:, 0].view(sets, count)).sum(1).add(1e-6) / votes.sum(1).add(1e-6)
    return list(
        map(Found, found, relevance, evidence.share.tolist(), may_follow[:, :, 0].tolist(), familiarity.tolist())
    )


def _has(traits: Tensor, trait: Trait) -> Tensor:
    return (traits & trait) > 0


def _both(marks: Tensor) -> Tensor:
    return marks[:, :, None] & marks[:, None, :]


def _clashing(traits: Tensor, senses: Tensor, evidence: Evidence) -> Tensor:
    """[sets, candidates, candidates]: the pairs that no title has, as they repeat each other or are of two variants."""
    neighbours = evidence.adjacent | evidence.adjacent.transpose(1, 2)
    clashing = evidence.overlapping | (senses[:, :, None] == senses[:, None, :])
    clashing |= _both(_has(traits, Trait.CONTESTED)) & ~evidence.together
    clashing |= _both(_has(traits, Trait.COLOUR)) & ~neighbours
    clashing[:, :, 0] = False
    return clashing


def _may_follow(traits: Tensor, evidence: Evidence) -> Tensor:
    """[sets, previous, next]. Candidate 0 is the start as previous, and the end as next."""
    link, governor, governed = (_has(traits, trait) for trait in (Trait.LINK, Trait.GOVERNOR, Trait.GOVERNED))
    only_as_listed = (link & ~governor)[:, :, None] | (
        _has(traits, Trait.NUMBER)[:, :, None] & _has(traits, Trait.UNIT)[:, None]
    )
    only_as_listed[:, 0] |= link
    allowed = evidence.adjacent | ~only_as_listed
    allowed &= ~governed[:, None] | (governor | governed)[:, :, None]
    allowed &= ~(link & governor)[:, :, None] | governed[:, None]
    allowed[:, :, 0] &= ~link
    allowed[:, 0, 0] = False
    return allowed
