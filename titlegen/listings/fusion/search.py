"""The decoder's beam search, under the constraints that keep a title's meaning and its variant."""

from typing import NamedTuple

import torch
from torch import Tensor

from nmt.beam_search import Beams, Hypothesis, beam_search
from titlegen.listings.fusion.decoder import Decoder, Tensors
from titlegen.listings.fusion.evidence import Evidence
from titlegen.listings.fusion.forms import Trait


class Found(NamedTuple):
    """One set's search."""

    hypotheses: list[Hypothesis]
    relevance: list[float]  # for each candidate, the probability that the title has it
    share: list[float]
    may_follow: Tensor  # [previous, next]


@torch.no_grad()
def search(decoder: Decoder, batch: Tensors, beam_size: int, longest: int) -> list[Found]:
    encoded, evidence = decoder.encode(batch)
    sets, count = evidence.share.shape
    first, gru = decoder.first_candidate, decoder.gru
    may_follow = _may_follow(batch["traits"], evidence)
    inputs = encoded | {
        "overlapping": evidence.overlapping,
        "clashing": _clashing(batch["traits"], batch["senses"], evidence),
        "may_follow": may_follow,
        "required": _has(batch["traits"], Trait.REQUIRED),
    }
    device = evidence.share.device
    state = {
        "hidden": decoder.first_state(encoded)[:, None],
        "last": torch.zeros((sets, 1), dtype=torch.long, device=device),
        "used": torch.zeros((sets, 1, count), dtype=torch.bool, device=device),
        "barred": ~evidence.present[:, None],
        "owing": inputs["required"].any(1, keepdim=True),
    }

    def step(beams: Beams) -> tuple[Tensor, Tensors]:
        inputs, state = beams.inputs, beams.state
        token = beams.tokens[:, :, -1] if beams.tokens.size(2) else torch.full_like(state["last"], first)
        pointed = (token - first).clamp(min=0)
        wrote, rows = pointed > 0, torch.arange(len(token), device=device)[:, None]
        read = decoder.read(inputs, token)
        hidden = torch.gru_cell(read.flatten(0, 1), state["hidden"].flatten(0, 1), *gru.all_weights[0])
        state = {
            "hidden": hidden.view_as(read).float(),
            "last": torch.where(wrote, pointed, state["last"]),
            "used": state["used"] | (inputs["overlapping"][rows, pointed] & wrote[:, :, None]),
            "barred": state["barred"] | (inputs["clashing"][rows, pointed] & wrote[:, :, None]),
            "owing": state["owing"] & ~inputs["required"][rows, pointed],
        }
        logits = decoder.predict(inputs, state["hidden"], read, state["last"], state["used"].float())
        return logits.log_softmax(2), state

    def constraint(beams: Beams) -> Tensor:
        state, tokens = beams.state, beams.tokens
        rows = torch.arange(len(tokens), device=device)[:, None]
        candidates = state["barred"] | ~beams.inputs["may_follow"][rows, state["last"]]
        candidates[:, :, 0] |= state["owing"]
        added = candidates.new_zeros(*tokens.shape[:2], first).scatter_(2, tokens * (tokens < first), True)
        added[:, :, 0] = False  # only the unknown word may come twice
        return torch.cat([added, candidates], 2)

    lengths = torch.full((sets,), longest, device=device)
    found = beam_search(step, inputs, state, lengths, first, beam_size, beam_size, constraint=constraint)
    relevance = (encoded["relevance"].sigmoid() * evidence.present).tolist()
    return list(map(Found, found, relevance, evidence.share.tolist(), may_follow))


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
