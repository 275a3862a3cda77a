"""What a recipe's YAML may say. File names are relative to the data folder."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Self

from pydantic import field_validator

from data_prep.errors import UserError
from data_prep.settings import Settings, merge, read_yaml
from titlegen.cli.prepare import STAGES

LIBRARY = Path(__file__).with_name("library")  # the repository's `recipes`, so that a wheel holds them too

Layer = dict[str, Any]


class Preparation(Settings):
    """`titlegen prepare STAGE FILES… --out OUT`. Later stages name the result by `out`, like a data file."""

    stage: str
    files: list[str] = []
    out: str
    options: dict[str, str] = {}
    settings: Layer = {}

    @field_validator("stage")
    @classmethod
    def _is_known(cls, stage: str) -> str:
        if stage not in STAGES:
            raise ValueError(f"unknown stage {stage!r}; the stages are: {', '.join(STAGES)}")
        return stage


class Group(Settings):
    """Systems that learn from the same records."""

    name: str
    train: list[str] = []
    dev: list[str] = []
    tests: dict[str, list[str]]  # the report's sections, each with its files
    systems: dict[str, Layer]  # each label's settings; the key `system` names the system where the label doesn't
    on_request: dict[str, Layer] = {}  # costly systems, which run only under `--with LABEL`
    optional: bool = False  # left out where the data folder has none of its files

    @property
    def files(self) -> list[str]:
        return [*self.train, *self.dev, *(name for names in self.tests.values() for name in names)]


class Inclusion(Settings):
    """Another recipe's systems, once for each variant, in this recipe's report."""

    recipe: str
    variants: dict[str, Layer]


class Study(Settings):
    """An analysis that writes the report itself: `function(inputs, settings, shared, out)`."""

    function: str
    inputs: dict[str, list[str]]
    settings: Layer = {}


class Recipe(Settings):
    title: str
    prepare: list[Preparation] = []
    shared_files: list[str] = []  # for the tokenizer and embeddings; by default, each group's training files
    shared: Layer = {}
    defaults: dict[str, Layer] = {}  # by system name, under the settings of each use of it
    groups: list[Group] = []
    include: list[Inclusion] = []
    study: Study | None = None
    notes: dict[str, str] = {}  # shown under a section's heading
    lowercase: bool = False

    @classmethod
    def read(cls, name: str) -> Self:
        """A recipe of the library by its name, or any other by its path."""
        path = Path(name) if name.endswith((".yaml", ".yml")) else LIBRARY / f"{name}.yaml"
        if not path.is_file():
            known = ", ".join(sorted(file.stem for file in LIBRARY.glob("*.yaml")))
            raise UserError(f"no recipe {name!r}; give a YAML file or one of: {known}")
        content = read_yaml(path)
        try:
            recipe = cls.from_layers(content)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
        for inclusion in recipe.include:
            recipe = recipe._with(cls.read(inclusion.recipe), inclusion.variants)
        return recipe

    @property
    def data_files(self) -> list[str]:
        """Those that it reads from the data folder."""
        lists = [self.shared_files, *(group.files for group in self.groups), *(stage.files for stage in self.prepare)]
        lists += self.study.inputs.values() if self.study else []
        return [name for name in dict.fromkeys(chain(*lists)) if not self.prepares(name)]

    def prepares(self, name: str) -> bool:
        return any(Path(name).is_relative_to(stage.out) for stage in self.prepare)

    def asking_for(self, labels: Sequence[str]) -> Self:
        offered = {label: None for group in self.groups for label in group.on_request}
        if unknown := [label for label in labels if label not in offered]:
            raise UserError(f"--with {unknown[0]}: this recipe runs on request only: {', '.join(offered) or '(none)'}")
        groups = []
        for group in self.groups:
            wanted = {label: settings for label, settings in group.on_request.items() if label in labels}
            groups.append(group.model_copy(update={"systems": group.systems | wanted}))
        return self.model_copy(update={"groups": groups})

    def _with(self, other: "Recipe", variants: dict[str, Layer]) -> Self:
        groups = [group.model_copy(update={"systems": _vary(group.systems, variants)}) for group in other.groups]
        prepare = self.prepare + [stage for stage in other.prepare if stage not in self.prepare]
        notes = other.notes | self.notes
        return self.model_copy(update={"groups": [*self.groups, *groups], "prepare": prepare, "notes": notes})


def _vary(systems: dict[str, Layer], variants: dict[str, Layer]) -> dict[str, Layer]:
    return {
        f"{label} {variant}".strip(): merge({"system": label}, settings, changes)
        for label, settings in systems.items()
        for variant, changes in variants.items()
    }
