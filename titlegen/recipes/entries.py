"""The systems that a recipe runs, each with its final settings. Mistakes are found here, before any work."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from data_prep.errors import UserError
from data_prep.settings import flatten, merge
from titlegen import registry
from titlegen.recipes.overrides import fitted, later_seeds, places
from titlegen.recipes.recipe import Group, Layer, Recipe
from titlegen.recipes.stages import file_name
from titlegen.system import System

log = logging.getLogger("titlegen")


@dataclass(frozen=True)
class Entry:
    """One system of a group, with one seed."""

    group: Group
    label: str
    name: str
    settings: Layer
    system: System[Any]
    repeat: int = 0  # how many seeds come before this one

    @property
    def run_name(self) -> str:
        return f"{self.label} run {self.repeat + 1}" if self.repeat else self.label

    def describe(self) -> Layer:
        """With every default spelled out, so that a changed default counts as a change."""
        return {"system": self.name, **self.system.settings.model_dump(mode="json")}

    def changed(self, layer: Layer) -> "Entry":
        return _entry(self.group, self.label, self.name, merge(self.settings, layer))


def find_entries(recipe: Recipe, overrides: Layer, seeds: int) -> list[Entry]:
    """Each of the overrides goes to the trained systems that have such a setting."""
    given = [
        _entry(group, label, name, merge(recipe.defaults.get(name, {}), _without_name(settings)))
        for group in recipe.groups
        for label, settings in group.systems.items()
        for name in [settings.get("system", label)]
    ]
    learners = [entry for entry in given if entry.system.learns()]
    for key in flatten(overrides) if given else ():
        lacking = [entry.label for entry in learners if not places(key, entry.system)]
        if len(lacking) == len(learners):
            raise UserError(f"--set: unknown key {key!r}; no system that this recipe trains has such a setting")
        if lacking:
            log.info(f"--set {key} is no setting of {', '.join(dict.fromkeys(lacking))}")
    changed = [entry.changed(fitted(overrides, entry.system)) if entry.system.learns() else entry for entry in given]
    entries = [run for entry in changed for run in _runs(entry, seeds)]
    _check_names(entries)
    return entries


def _entry(group: Group, label: str, name: str, settings: Layer) -> Entry:
    try:
        return Entry(group, label, name, settings, registry.create(name, settings))
    except UserError as error:
        raise UserError(f"{label}: {error}") from None


def _without_name(settings: Layer) -> Layer:
    return {key: value for key, value in settings.items() if key != "system"}


def _runs(entry: Entry, seeds: int) -> Iterator[Entry]:
    yield entry
    for repeat in range(1, seeds):
        if layer := later_seeds(entry.system, repeat):
            yield replace(entry.changed(layer), repeat=repeat)


def _check_names(entries: Sequence[Entry]) -> None:
    """Two systems that share a file would be scored on the same titles."""
    owners: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        for place in [("models", entry.group.name), *(("outputs", section) for section in entry.group.tests)]:
            other = owners.setdefault(tuple(file_name(name).lower() for name in (*place, entry.run_name)), entry)
            if other is not entry:
                raise UserError(f"{other.label!r} and {entry.label!r} would share a file in {place[1]}; rename one")
