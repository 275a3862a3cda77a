"""A recipe's stages. Each does what a `titlegen` command does."""

import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import read_records, write_rows
from data_prep.records import Record
from data_prep.settings import merge
from titlegen import cli, model_folder
from titlegen.cli import prepare
from titlegen.model import load
from titlegen.recipes import launching
from titlegen.recipes.entries import Entry, find_entries
from titlegen.recipes.recipe import Group, Layer, Preparation, Recipe, Study
from titlegen.recipes.stages import Stages, file_name

log = logging.getLogger("titlegen")


@dataclass(frozen=True)
class Options:
    overrides: Layer = field(default_factory=dict)  # settings for the trained systems, or for the study
    seeds: int = 1
    launch: Sequence[str] = ()  # for `accelerate launch`
    ignore_code: bool = False  # keep the stages that other code has finished


class Runner:
    def __init__(self, recipe: Recipe, data: Path, out: Path, options: Options) -> None:
        self.data, self.out, self.options = data, out, options
        self.recipe = recipe.model_copy(update={"groups": list(filter(self._has_data, recipe.groups))})
        self.stages = Stages(out, options.ignore_code)
        self.report = out / "report.html"
        self._shared_folders: dict[frozenset[str], Path] = {}

    def run(self) -> Path:
        # Settings and file names are checked first: a mistake must not surface after an hour of training.
        entries = find_entries(self.recipe, self.options.overrides, self.options.seeds)
        self._paths(self.recipe.data_files)
        for preparation in self.recipe.prepare:
            self._prepare(preparation)
        if self.recipe.study:
            self._study(self.recipe.study)
            return self.report
        tests = {section: files for group in self.recipe.groups for section, files in group.tests.items()}
        for entry in entries:
            if entry.system.learns():
                self._train(entry)
            for section in entry.group.tests:
                self._generate(entry, section, self._paths(tests[section]))
        self._write_report(entries, tests)
        return self.report

    def _has_data(self, group: Group) -> bool:
        if group.optional and not any((self.data / name).exists() for name in group.files):
            log.warning(f"left out {group.name}: {self.data} has none of its files, such as {group.files[0]}")
            return False
        return True

    def _paths(self, names: Iterable[str]) -> list[Path]:
        return [self._path(name) for name in names]

    def _path(self, name: str) -> Path:
        if self.recipe.prepares(name):
            return self.out / "data" / name
        if not (self.data / name).exists():
            raise UserError(f"{self.data / name}: no such file; docs/recipes.md shows how --data is laid out")
        return self.data / name

    def _model(self, entry: Entry) -> Path:
        return self.out / "models" / file_name(entry.group.name) / file_name(entry.run_name)

    def _output(self, entry: Entry, section: str) -> Path:
        return self.out / "outputs" / file_name(section) / f"{file_name(entry.run_name)}.jsonl"

    def _prepare(self, preparation: Preparation) -> None:
        options = [f"--{option}={value}" for option, value in preparation.options.items()]
        target, files = self._path(preparation.out), self._paths(preparation.files)
        self._run_prepare(target.name, preparation.stage, files, target, preparation.settings, options)

    def _shared(self, name: str, training_files: list[str]) -> Path:
        """The tokenizer and embeddings of a mix of files. They are built when a system first needs them."""
        files = self.recipe.shared_files or training_files
        if frozenset(files) not in self._shared_folders:
            folder = self._shared_folders[frozenset(files)] = self.out / "shared" / file_name(name)
            self._run_prepare(f"shared {name}", "shared", self._paths(files), folder, self.recipe.shared)
        return self._shared_folders[frozenset(files)]

    def _run_prepare(
        self, name: str, stage: str, files: list[Path], target: Path, settings: Layer, options: Sequence[str] = ()
    ) -> None:
        command = ["prepare", stage, *map(str, files), f"--out={target}", *options, *_assignments(settings)]
        parsed = cli.build_parser().parse_args(command)
        self.stages.run(f"prepare {name}", files, [stage, options, settings], [target], lambda: prepare.run(parsed))

    def _train(self, entry: Entry) -> None:
        folder, group = self._model(entry), entry.group
        train, dev = self._paths(group.train), self._paths(group.dev)
        shared = [self._shared(group.name, group.train)] if entry.system.needs_shared else []
        command = ["train", *map(str, train), *(f"--dev={path}" for path in dev), *(f"--shared={s}" for s in shared)]
        command += [f"--system={entry.name}", f"--out={folder}", *_assignments(entry.settings), "--overwrite"]
        work = partial(launching.launch, f"training {entry.run_name}", self.options.launch, "titlegen", command)
        name, request = f"train {group.name} {entry.run_name}", [entry.describe(), len(train)]
        self.stages.run(name, [*train, *dev, *shared], request, [folder / model_folder.MANIFEST], work)

    def _generate(self, entry: Entry, section: str, files: list[Path]) -> None:
        target, is_trained = self._output(entry, section), entry.system.learns()

        def work() -> None:
            model = load(self._model(entry)) if is_trained else load(entry.name, entry.settings)
            write_rows(model.generate(_records(files)), target)

        inputs = [*files, self._model(entry) / model_folder.MANIFEST] if is_trained else files
        self.stages.run(f"generate {section} {entry.run_name}", inputs, entry.describe(), [target], work)

    def _write_report(self, entries: list[Entry], tests: dict[str, list[str]]) -> None:
        from titlegen.evaluation.report import Section, write_report

        recipe = self.recipe
        members = {name: [entry for entry in entries if name in entry.group.tests] for name in tests}

        def section(name: str) -> Section:
            firsts = [entry for entry in members[name] if not entry.repeat]
            other_seeds: dict[str, list[Path]] = {}
            for entry in members[name]:
                if entry.repeat:
                    other_seeds.setdefault(entry.label, []).append(self._output(entry, name))
            return Section(
                name=name,
                records=_records(self._paths(tests[name])),
                outputs={entry.label: self._output(entry, name) for entry in firsts},
                note=recipe.notes.get(name, ""),
                lowercase=recipe.lowercase,
                systems={entry.label: entry.name for entry in firsts},
                models={entry.label: self._model(entry) for entry in firsts if entry.system.learns()},
                other_seeds=other_seeds,
            )

        inputs = [path for name in tests for path in self._paths(tests[name])]
        inputs += [self._output(entry, name) for name in tests for entry in members[name]]
        inputs += [self._model(entry) / model_folder.MANIFEST for entry in entries if entry.system.learns()]
        names = {name: [entry.run_name for entry in members[name]] for name in tests}
        self.stages.run(
            "report",
            inputs,
            [recipe.title, recipe.notes, recipe.lowercase, names],
            [self.report, self.report.with_suffix(".json")],
            lambda: write_report(list(map(section, tests)), out=self.report, title=recipe.title),
        )

    def _study(self, study: Study) -> None:
        inputs = {role: self._paths(names) for role, names in study.inputs.items()}
        seeds = {"seeds": self.options.seeds} if self.options.seeds > 1 else {}
        settings = merge(study.settings, self.options.overrides, seeds)
        shared = self._shared("study", study.inputs.get("train", []))
        arguments = [study.function, json.dumps(inputs, default=str), json.dumps(settings), str(shared), str(self.out)]
        work = partial(launching.launch, "the study", self.options.launch, launching.__name__, arguments)
        request = [study.function, study.inputs, settings]
        self.stages.run("study", [*chain(*inputs.values()), shared], request, [self.report], work)


def _records(files: list[Path]) -> list[Record]:
    return [record for path in files for record in read_records(path)]


def _assignments(settings: Layer) -> list[str]:
    return [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
