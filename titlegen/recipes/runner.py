"""A recipe's stages. Each does what a `titlegen` command does, and training goes through `accelerate launch`."""

import json
import logging
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from data_prep.errors import UserError
from data_prep.files import read_records, write_rows
from data_prep.records import Record
from data_prep.settings import merge
from titlegen import cli, model_folder, registry
from titlegen.cli import prepare
from titlegen.model import load
from titlegen.recipes.recipe import Group, Layer, Preparation, Recipe, Study
from titlegen.recipes.stages import Stages, file_name
from titlegen.system import System

log = logging.getLogger("titlegen")


@dataclass(frozen=True)
class _Entry:
    """One system of a group."""

    group: Group
    label: str
    name: str
    settings: Layer
    system: System[Any]


class Runner:
    def __init__(self, recipe: Recipe, data: Path | None, out: Path, overrides: Layer) -> None:
        """`overrides` are settings for every trained system, or for the study."""
        self.data, self.out, self.overrides = data, out, overrides
        self.recipe = recipe.model_copy(update={"groups": list(filter(self._has_data, recipe.groups))})
        self.stages = Stages(out)
        self.shared = out / "shared"
        self.report = out / "report.html"

    def run(self) -> Path:
        # Settings and file names are checked first: a mistake must not surface after an hour of training.
        entries = [self._entry(group, label) for group in self.recipe.groups for label in group.systems]
        self._check_names(entries)
        for preparation in self.recipe.prepare:
            self._prepare(preparation)
        for group in self.recipe.groups:
            self._paths(group.files)
        self._build_shared()
        if self.recipe.study:
            self._study(self.recipe.study)
            return self.report
        tests = {section: files for group in self.recipe.groups for section, files in group.tests.items()}
        outputs: dict[str, dict[str, Path]] = {section: {} for section in tests}
        for entry in entries:
            model = self._train(entry) if entry.system.learns() else None
            for section in entry.group.tests:
                outputs[section][entry.label] = self._generate(entry, model, section, self._paths(tests[section]))
        self._write_report(entries, tests, outputs)
        return self.report

    def _has_data(self, group: Group) -> bool:
        if group.optional and self.data and not any((self.data / name).exists() for name in group.files):
            log.warning(f"left out {group.name}: {self.data} has none of its files, such as {group.files[0]}")
            return False
        return True

    def _entry(self, group: Group, label: str) -> _Entry:
        settings = dict(group.systems[label])
        name = settings.pop("system", label)
        try:
            overrides = self.overrides if registry.system_type(name).learns() else {}
            settings = merge(self.recipe.defaults.get(name, {}), settings, overrides)
            return _Entry(group, label, name, settings, registry.create(name, settings))
        except UserError as error:
            raise UserError(f"{label}: {error}") from None

    def _check_names(self, entries: Sequence[_Entry]) -> None:
        """Two systems that share a file would be scored on the same titles."""
        owners: dict[tuple[str, ...], _Entry] = {}
        for entry in entries:
            for place in [("models", entry.group.name), *(("outputs", section) for section in entry.group.tests)]:
                other = owners.setdefault(tuple(file_name(name).lower() for name in (*place, entry.label)), entry)
                if other is not entry:
                    raise UserError(f"{other.label!r} and {entry.label!r} would share a file in {place[1]}; rename one")

    def _paths(self, names: Iterable[str]) -> list[Path]:
        return [self._path(name) for name in names]

    def _path(self, name: str) -> Path:
        if any(Path(name).is_relative_to(preparation.out) for preparation in self.recipe.prepare):
            return self.out / "data" / name
        if self.data is None:
            raise UserError(f"this recipe reads {name}; name the folder that holds it with --data")
        if not (self.data / name).exists():
            raise UserError(f"{self.data / name}: no such file; docs/recipes.md shows how --data is laid out")
        return self.data / name

    def _prepare(self, preparation: Preparation) -> None:
        options = [f"--{option}={value}" for option, value in preparation.options.items()]
        target = self._path(preparation.out)
        self._run_prepare(preparation.stage, self._paths(preparation.files), target, preparation.settings, options)

    def _build_shared(self) -> None:
        names = self.recipe.shared_files or dict.fromkeys(name for group in self.recipe.groups for name in group.train)
        if names:
            self._run_prepare("shared", self._paths(names), self.shared, self.recipe.shared)

    def _run_prepare(
        self, stage: str, files: list[Path], target: Path, settings: Layer, options: Sequence[str] = ()
    ) -> None:
        command = ["prepare", stage, *map(str, files), f"--out={target}", *options, *_assignments(settings)]
        request = [stage, options, settings]
        parsed = cli.build_parser().parse_args(command)
        self.stages.run(f"prepare {target.name}", files, request, [target], lambda: prepare.run(parsed))

    def _train(self, entry: _Entry) -> Path:
        folder = self.out / "models" / file_name(entry.group.name) / file_name(entry.label)
        train, dev = self._paths(entry.group.train), self._paths(entry.group.dev)

        def work() -> None:
            command = [*_launcher(), "-m", "titlegen", "train", *map(str, train), *(f"--dev={path}" for path in dev)]
            command += [f"--system={entry.name}", f"--shared={self.shared}", f"--out={folder}"]
            command += [*_assignments(entry.settings), "--overwrite"]
            if subprocess.run(command, check=False).returncode:
                raise UserError(f"training {entry.label} failed, see above; run the recipe again to go on from here")

        request = [_describe(entry), len(train)]
        name = f"train {entry.group.name} {entry.label}"
        self.stages.run(name, [*train, *dev, self.shared], request, [folder / model_folder.MANIFEST], work)
        return folder

    def _generate(self, entry: _Entry, model: Path | None, section: str, files: list[Path]) -> Path:
        target = self.out / "outputs" / file_name(section) / f"{file_name(entry.label)}.jsonl"

        def work() -> None:
            loaded = load(model) if model else load(entry.name, entry.settings)
            write_rows(loaded.generate(_records(files)), target)

        inputs = [*files, model / model_folder.MANIFEST] if model else files
        self.stages.run(f"generate {section} {entry.label}", inputs, _describe(entry), [target], work)
        return target

    def _write_report(
        self, entries: list[_Entry], tests: dict[str, list[str]], outputs: dict[str, dict[str, Path]]
    ) -> None:
        from titlegen.evaluation.report import Section, write_report

        recipe = self.recipe

        def work() -> None:
            sections = [
                Section(
                    name=name,
                    records=_records(self._paths(files)),
                    outputs=outputs[name],
                    note=recipe.notes.get(name, ""),
                    lowercase=recipe.lowercase,
                    systems={entry.label: entry.name for entry in entries if name in entry.group.tests},
                )
                for name, files in tests.items()
            ]
            write_report(sections, out=self.report, title=recipe.title)

        inputs = [path for name in tests for path in (*self._paths(tests[name]), *outputs[name].values())]
        request = [recipe.title, recipe.notes, recipe.lowercase, {name: list(outputs[name]) for name in tests}]
        self.stages.run("report", inputs, request, [self.report, self.report.with_suffix(".json")], work)

    def _study(self, study: Study) -> None:
        inputs = {role: self._paths(names) for role, names in study.inputs.items()}
        settings = merge(study.settings, self.overrides)
        files = [*chain(*inputs.values()), self.shared]
        work = partial(resolve_name(study.function), inputs, settings, self.shared, self.out)
        request = [study.function, study.inputs, settings]
        self.stages.run("study", files, request, [self.report], work)


def _launcher() -> list[str]:
    """`accelerate launch`, as `accelerate config` set it up, or else in one process for each GPU."""
    import torch
    from accelerate.commands.config import default_config_file

    command = [sys.executable, "-m", "accelerate.commands.launch", "--quiet"]
    if Path(default_config_file).exists():
        return command
    processes = max(1, torch.cuda.device_count())
    command += [f"--num_processes={processes}", "--num_machines=1", "--mixed_precision=no", "--dynamo_backend=no"]
    return command + ["--multi_gpu"] * (processes > 1)


def _records(files: list[Path]) -> list[Record]:
    return [record for path in files for record in read_records(path)]


def _describe(entry: _Entry) -> Layer:
    """With every default spelled out, so that a changed default counts as a change."""
    return {"system": entry.name, **entry.system.settings.model_dump(mode="json")}


def _assignments(settings: Layer) -> list[str]:
    return [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
