"""A system ready to use: it streams records in and results out, one for each, in order."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.own_files import file_digest
from data_prep.records import LANGUAGES, Kind, Record, parse_language, parse_records
from data_prep.settings import flatten
from titlegen import model_folder, registry
from titlegen.channels import Channel
from titlegen.generation.batch import Batch, Result, in_batches
from titlegen.generation.changes import note_changes
from titlegen.generation.duplicates import flag_duplicates
from titlegen.generation.languages import in_each_language, with_languages
from titlegen.generation.workers import on_cores
from titlegen.system import Request, System, Title


@dataclass(frozen=True)
class _Origin:
    """What `load` was given, and a digest of what it found."""

    model: str | Path | None
    settings: dict[str, Any]
    digest: str


class Model:
    def __init__(self, name: str, systems: Mapping[Kind, System[Any]], origin: _Origin | None = None) -> None:
        self.name = name
        self.systems = systems
        self._origin = origin

    def generate(
        self,
        records: Iterable[Any],
        *,
        lang: str | None = None,
        max_chars: int | None = None,
        n_best: int = 1,
        channel: str | os.PathLike[str] | None = None,
        workers: int = 1,
        each_language: bool = False,
    ) -> Iterator[Result]:
        """Titles for dicts in the record format. `lang` is the language of records that name none, `channel` a
        built-in channel's name or a YAML file, and `workers` the number of processes for a large input.
        With `each_language`, a set gets a result for each language."""
        if n_best < 1:
            raise UserError("n_best must be at least 1")
        work = partial(self.write_titles, channel=Channel.load(channel, max_chars), n_best=n_best)
        parsed = parse_records(records, lang)
        if each_language:
            work, parsed = partial(with_languages, work), in_each_language(parsed)
        batches = on_cores(work, self.batches(parsed, lang), workers)
        return (result for batch in flag_duplicates(batches, wait=False) for result in batch.results)

    @property
    def fingerprint(self) -> str:
        """Changes with the model's files, its settings and titlegen's version."""
        from importlib.metadata import version

        return f"{version('titlegen')}-{self._origin.digest if self._origin else id(self)}"

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[Any, ...]]:
        """A loaded model is pickled as the way to load it, which is small and suits fastText's objects."""
        if self._origin is None:
            return Model, (self.name, self.systems)
        return _load_again, (self._origin.model, self._origin.settings, self.fingerprint)

    def batches(self, records: Iterable[Record], lang: str | None = None) -> Iterator[Batch]:
        """Refuses a file for the other job, or a default language that the system lacks, before any work is done."""
        fitting: set[Kind] = set()
        reads = cache(lambda column: "slots" in set(self.systems) and self.systems["slots"].reads(column))
        for batch in in_batches(record.showing(reads) for record in records):
            kinds = {record.kind for record in batch.records if record.kind and not record.is_empty}
            for kind in (kinds & set(self.systems)) - fitting:
                fitting.add(kind)
                known = self.systems[kind].languages
                if lang and known is not None and parse_language(lang) not in known:
                    raise UserError(f"--lang {lang}: for {kind}, {self.name} knows only {', '.join(sorted(known))}")
            if kinds and not fitting:
                raise UserError(
                    f"{self.name} writes titles from {' or '.join(self.systems)}, but the records have {kinds.pop()}; "
                    "choose a model or system for those"
                )
            yield batch

    def write_titles(self, records: Sequence[Record], channel: Channel, n_best: int) -> list[Result]:
        """One batch's results. A system sees each distinct input once, and no reference."""
        titles: dict[int, Title] = {}
        places: dict[tuple[Any, ...], list[int]] = {}
        supported = {(record.kind, record.lang) for record in records}
        refusals = {pair: self._refusal(*pair) for pair in supported}
        for place, record in enumerate(records):
            if flag := "empty-input" if record.kind and record.is_empty else refusals[record.kind, record.lang]:
                titles[place] = Title("", flags=[flag])
            else:
                alike = (record.lang, record.listings, record.named, *record.slots.items())
                places.setdefault((place,) if record.product else alike, []).append(place)
        for kind in self.systems:
            if groups := [group for group in places.values() if records[group[0]].kind == kind]:
                blind = [records[group[0]].input_only() for group in groups]
                system = self.systems[kind]
                found = system.generate(system.inputs(blind), Request(channel.max_chars, n_best))
                for group, record, title in zip(groups, blind, found, strict=True):
                    title = _enforce(title, channel, record) if channel.has_rules else title
                    for place in group:
                        titles[place] = title
        return [_result(record, titles[place]) for place, record in enumerate(records)]

    def _refusal(self, kind: Kind | None, lang: str | None) -> str | None:
        if kind is None:
            return "malformed"
        if kind not in set(self.systems):
            return "wrong-input"
        known = self.systems[kind].languages
        return "unsupported-language" if lang and lang not in (LANGUAGES if known is None else known) else None


class _UntrainedDefaults(dict[Kind, System[Any]]):
    """Each is built when its kind of record first comes, so a file of listings waits for no grammar."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings

    def __iter__(self) -> Iterator[Kind]:
        return iter(registry.UNTRAINED_DEFAULTS)

    def __missing__(self, kind: Kind) -> System[Any]:
        return self.setdefault(kind, registry.create(registry.UNTRAINED_DEFAULTS[kind], self._settings))


def load(model: str | os.PathLike[str] | None = None, settings: Mapping[str, Any] | None = None) -> Model:
    """A model folder, a system that needs no training by its name, or with no argument the untrained defaults."""
    layer = dict(settings or {})
    if model is None:
        return Model("the default", _UntrainedDefaults(layer), _origin(None, layer))
    if isinstance(model, str) and model in registry.SYSTEMS:
        if not registry.system_type(model).needs_training:
            system = registry.create(model, layer)
            return Model(model, dict.fromkeys(system.kinds, system), _origin(model, layer))
        if not Path(model).is_dir():
            raise UserError(f"{model} must be trained first: `titlegen train FILE --system {model} --out DIR`")
    name, kind, system = model_folder.load(Path(model), layer)
    return Model(name, {kind: system}, _origin(Path(model).absolute(), layer))


def _origin(model: str | Path | None, settings: dict[str, Any]) -> _Origin:
    """The manifest holds every file's digest. A setting may name files too, such as a user's grammar."""
    flat = flatten(settings)
    values = [item for value in flat.values() for item in (value if isinstance(value, list | tuple) else [value])]
    files = [Path(value) for value in values if isinstance(value, str | Path) and os.path.isfile(value)]  # noqa: PTH113
    content = model_folder.digest(model) if isinstance(model, Path) else model
    described = repr((content, sorted(flat.items()), list(map(file_digest, files))))
    return _Origin(model, settings, hashlib.sha256(described.encode()).hexdigest())


def _load_again(model: str | Path | None, settings: dict[str, Any], fingerprint: str) -> Model:
    loaded = load(model, settings)
    if loaded.fingerprint != fingerprint:
        raise UserError(f"{model or loaded.name}: has changed since it was loaded; load it again")
    return loaded


def _enforce(title: Title, channel: Channel, record: Record) -> Title:
    """The defaults meet the limit in their search. The papers' systems know of none, so are cut."""
    text, flags = channel.enforce(title.text, record)
    others = (_allowed(texts, text, channel, record) for texts in (title.alternatives, title.suggestions))
    alternatives, suggestions = others
    return replace(title, text=text, flags=title.flags + flags, alternatives=alternatives, suggestions=suggestions)


def _allowed(others: list[str], title: str, channel: Channel, record: Record) -> list[str]:
    conforming = dict.fromkeys(channel.conform(other, record) for other in others)
    return [other for other in conforming if other != title and not channel.faults(other, record)]


def _result(record: Record, title: Title) -> Result:
    confidence = None if title.confidence is None else round(float(title.confidence), 4)
    flags = list(dict.fromkeys(title.flags)) if title.flags else []
    if not (title.text or flags):
        flags.append("no-title")
    if record.id_kind == "repeated":
        flags.append("repeated-id")
    result: Result = {"id": record.id, "title": title.text, "confidence": confidence, "flags": flags}
    note_changes(result, record, title)
    if title.alternatives:
        result["alternatives"] = list(title.alternatives)
    if title.suggestions:
        result["suggestions"] = list(title.suggestions)
    if title.disputed:
        result["disputed"] = list(title.disputed)
    if record.problem:
        result["problem"] = record.problem
    return result
