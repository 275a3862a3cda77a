"""A recipe's `--set` and `--seeds` are for many systems, which keep a setting in different places or not at all."""

from collections.abc import Iterable, Mapping
from typing import Any

from data_prep.settings import flatten, merge
from titlegen.recipes.recipe import Layer
from titlegen.system import System


def places(key: str, system: System[Any]) -> list[str]:
    """The system's settings that a key means: the one of that name, or else all whose names end with it."""
    if key == "preset":
        return [key] if system.presets else []
    known = flatten(system.settings.model_dump())
    # A group that is unset, such as `subwords`, shows none of its keys.
    if any(f"{name}.".startswith(f"{key}.") or key.startswith(f"{name}.") for name in known):
        return [key]
    return [name for name in known if name.endswith(f".{key}")]


def fitted(overrides: Mapping[str, Any], system: System[Any]) -> Layer:
    return _nested((place, value) for key, value in flatten(overrides).items() for place in places(key, system))


def later_seeds(system: System[Any], offset: int) -> Layer:
    """Each of the system's seeds, moved on. It is empty for a system that has none."""
    known = flatten(system.settings.model_dump())
    return _nested((name, seed + offset) for name, seed in known.items() if name.rpartition(".")[2] == "seed")


def _nested(assignments: Iterable[tuple[str, Any]]) -> Layer:
    layers = []
    for key, value in assignments:
        for part in reversed(key.split(".")):
            value = {part: value}
        layers.append(value)
    return merge(*layers)
