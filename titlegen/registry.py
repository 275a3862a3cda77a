"""Every system by name. A paper's variant is an implementation with some settings; none is imported until used."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from data_prep.errors import UserError
from data_prep.records import Kind
from data_prep.settings import merge
from titlegen.system import System

_THESIS = "titlegen.listings.thesis.system:Thesis"
_GREEDY, _WIDER = {"decoder": {"threshold": 1.0}}, {"decoder": {"threshold": 0.9}}

# Each names a `System`, or a network of `nmt.networks` to translate with.
SYSTEMS: dict[str, tuple[str, dict[str, Any]]] = {
    "consensus": ("titlegen.listings.consensus.system:Consensus", {}),
    "styled": ("titlegen.listings.consensus.system:Styled", {}),
    "fusion": ("titlegen.listings.fusion.system:Fusion", {}),
    "gsd": (_THESIS, _GREEDY),
    "sd": (_THESIS, _WIDER),
    "gsd-linear": (_THESIS, _GREEDY | {"estimator": {"model": "linear"}}),
    "gsd-birnn": (_THESIS, _GREEDY | {"rescorer": {"model": "birnn"}}),
    "sd-birnn": (_THESIS, _WIDER | {"rescorer": {"model": "birnn"}}),
    "gsd-att": (_THESIS, _GREEDY | {"rescorer": {"model": "attention"}}),
    "sd-att": (_THESIS, _WIDER | {"rescorer": {"model": "attention"}}),
    "sd-pos-att": (_THESIS, _WIDER | {"rescorer": {"model": "attention", "positional_encoding": True}}),
    "random": ("titlegen.listings.baselines:RandomListing", {}),
    "most-frequent": ("titlegen.listings.baselines:MostFrequent", {}),
    "base": ("titlegen.listings.baselines:Base", {}),
    "first-words": ("titlegen.listings.baselines:FirstWords", {}),
    "products": ("titlegen.slots.products.system:Products", {}),
    "rules": ("titlegen.slots.rules.system:Rules", {}),
    "copy": ("titlegen.slots.copy.system:Copy", {}),
    "smt": ("titlegen.slots.phrase_based.systems:Smt", {}),
    "hybrid": ("titlegen.slots.phrase_based.systems:Hybrid", {}),
    "ape": ("titlegen.slots.phrase_based.systems:PostEditing", {}),
    "nmt": ("titlegen.translation:GruTranslation", {}),
    "most-frequent-nmt": ("titlegen.translation:MostFrequentTranslation", {}),
    "transformer": ("nmt.networks.transformer:Transformer", {}),
    "pretrained": ("titlegen.pretrained:FineTuning", {}),
}

UNTRAINED_DEFAULTS: dict[Kind, str] = {"listings": "consensus", "slots": "products"}
TRAINED_DEFAULTS: dict[Kind, str] = {"listings": "fusion", "slots": "copy"}


def system_type(name: str) -> type[System[Any]]:
    if name not in SYSTEMS:
        raise UserError(f"unknown system {name!r}; the systems are: {', '.join(SYSTEMS)}")
    named = resolve_name(SYSTEMS[name][0])
    if issubclass(named, System):
        return named
    from titlegen.translation import translation_with

    return translation_with(named)


def create(name: str, *layers: Mapping[str, Any]) -> System[Any]:
    """The named system, with layers of settings over its own. The key `preset` names one of its presets."""
    implementation = system_type(name)
    given = merge(*layers)
    preset = given.pop("preset", None)
    if preset is not None and str(preset) not in implementation.presets:
        raise UserError(f"{name} has no preset {preset!r}; it has: {', '.join(implementation.presets) or '(none)'}")
    chosen = implementation.presets.get(preset, {})
    return implementation(implementation.settings_type.from_layers(SYSTEMS[name][1], chosen, given))
