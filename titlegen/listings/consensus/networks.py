"""The three networks. They run on numpy arrays, so that no title waits for torch, and training passes in tensors."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from titlegen.listings.consensus.table import Array

LAYERS = 2
FEW_ROWS = 256  # which do without scipy, whose import takes a tenth of a short run
SIDES, GROUPS = ("previous", "next"), ("fact", "listing", "set")
VIEWS = ("own", *SIDES, *GROUPS)
Weights = Mapping[str, Any]
Pooling = Callable[[Any], Callable[[Any], Any]]  # from each row's group, to what averages values in each group


class Beliefs(NamedTuple):
    """What the word network says of each row, as probabilities."""

    wanted: Array  # the curated title has the word
    essential: Array  # its listing would lack a needed fact without it
    missed: Array  # a listing that doesn't say it lacks a needed fact
    noisy: Array  # it must not be said
    miscased: Array  # its capitals, as a title would have them, show as wrong
    follows: Array  # the curated title has it right after the word before it
    joined: Array  # a listing that doesn't have the two side by side lacks a needed fact
    stops: Array  # if the curated title has the word before, it lacks this one
    resumes: Array  # if it has this word, it lacks the one before


def word_states(weights: Weights, inputs: Mapping[str, Any], pooling: Pooling, noise: Any = lambda x: x) -> Any:
    """[rows, width]. Each layer shows a word its neighbours, its other occurrences, its listing and its set."""
    means = {group: pooling(inputs[group]) for group in GROUPS}
    states = (inputs["features"] @ weights["features"] + weights["ending"][inputs["ending"]]).clip(min=0)
    for layer in range(LAYERS):
        seen = noise(states)
        change = seen @ weights[f"own{layer}"] + weights[f"bias{layer}"]
        for side in SIDES:
            change += (seen @ weights[f"{side}{layer}"])[inputs[side]]
        for group, mean in means.items():
            change += (mean(seen) @ weights[f"{group}{layer}"])[inputs[group]]
        states = states + change.clip(min=0)
    return states


def word_logits(weights: Weights, states: Any) -> Any:
    """[rows, beliefs]"""
    return states @ weights["beliefs"] + weights["priors"]


def title_logits(weights: Weights, features: Any) -> Any:
    """[titles, 2]: that the title can be published, and its BLEU-2."""
    hidden = (features @ weights["summary"] + weights["summary_bias"]).clip(min=0)
    return hidden @ weights["verdict"] + features @ weights["direct"] + weights["verdict_bias"]


def junction_logits(weights: Weights, features: Any, noise: Any = lambda x: x) -> Any:
    """[junctions]: that a reader stumbles there."""
    hidden = (features @ weights["junction"] + weights["junction_bias"]).clip(min=0)
    return noise(hidden) @ weights["stumble"][:, 0] + weights["stumble_bias"]


def calibrated(weights: Weights, logits: Array) -> Array:
    slope, shift = weights["calibration"]
    return slope * logits + shift


def numpy_pooling(groups: Array) -> Callable[[Array], Array]:
    shares = (1 / np.bincount(groups)[groups]).astype(np.float32)
    if len(groups) <= FEW_ROWS:
        return (shares * (groups == np.arange(groups.max() + 1)[:, None])).__matmul__
    from scipy.sparse import csc_array

    return csc_array((shares, groups, np.arange(len(groups) + 1))).__matmul__


def sigmoid(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits.clip(-12, 12)))
