"""The networks. They run on numpy arrays, so that grouping never waits for torch, and training passes in tensors."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from safetensors.numpy import load_file

WEIGHTS = Path(__file__).with_name("weights.safetensors")
Weights = Mapping[str, Any]


@cache
def shipped_weights() -> Weights:
    return load_file(WEIGHTS)


def term_weights(weights: Weights, traits: Any) -> Any:
    """[terms, channels]: how much each term counts, in each of several learned respects."""
    return (_layer(weights, "traits", traits) @ weights["channels"]) ** 2


def likeness_logits(weights: Weights, said: Any, missing: Any, agreed: Any, sides: Any, pair: Any) -> Any:
    """[links]: that two groups are one product, by their words alone. Swapping the two changes nothing.

    `said`, `missing` and `agreed` are [2, links, channels]: sums of `term_weights` over all that one side says, over
    what the other side lacks of that, and over what it lacks of the terms that most members have.
    """
    states = sides @ weights["sides"]
    views = {"shared": (said - missing).clip(min=0), "missing": missing, "agreed": agreed}
    for name, sums in views.items():
        states = states + (sums / (sums + 1)) @ weights[name]
    states = (states + (missing / (said + 0.1)) @ weights["share"] + weights["sides_bias"]).clip(min=0)
    common = pair @ weights["pair"] + weights["pair_bias"]
    own, other = states @ weights["own"], states @ weights["other"]
    both = (own[0] + other[1] + common).clip(min=0) + (own[1] + other[0] + common).clip(min=0)
    return (both @ weights["likeness"] + weights["likeness_bias"])[:, 0]


def verdict_logits(weights: Weights, context: Any) -> Any:
    """[links]: the same, given what else each group could merge with."""
    return (_layer(weights, "context", context) @ weights["verdict"] + weights["verdict_bias"])[:, 0]


def _layer(weights: Weights, name: str, inputs: Any) -> Any:
    return (inputs @ weights[name] + weights[f"{name}_bias"]).clip(min=0)
