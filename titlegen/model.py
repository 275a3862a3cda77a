"""A system ready to use: it streams records in and results out, one for each, in order."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from data_prep.errors import UserError
from data_prep.records import Kind, Record, parse_records
from titlegen import model_folder, registry
from titlegen.system import Request, System, Title

WINDOW = 2048  # records that a system gets at once, and may sort by length


class Result(TypedDict):
    id: str | int
    title: str
    confidence: float | None
    flags: list[str]
    alternatives: NotRequired[list[str]]
    suggestions: NotRequired[list[str]]
    problem: NotRequired[str]


class Model:
    def __init__(self, name: str, systems: Mapping[Kind, System[Any]]) -> None:
        self.name = name
        self.systems = systems

    def generate(
        self, records: Iterable[Any], *, lang: str | None = None, max_chars: int | None = None, n_best: int = 1
    ) -> Iterator[Result]:
        """Titles for dicts in the record format. `lang` is the language of records that name none."""
        if n_best < 1 or (max_chars is not None and max_chars < 1):
            raise UserError("max_chars and n_best must be at least 1")
        return self._stream(parse_records(records, lang), Request(max_chars, n_best))

    def _stream(self, records: Iterator[Record], request: Request) -> Iterator[Result]:
        fitting_seen = False
        while window := list(islice(records, WINDOW)):
            kinds = {record.kind for record in window if record.kind and not record.is_empty}
            fitting_seen = fitting_seen or bool(kinds & self.systems.keys())
            if kinds and not fitting_seen:
                raise UserError(
                    f"{self.name} writes titles from {' or '.join(self.systems)}, but the records have {kinds.pop()}; "
                    "choose a model or system for those"
                )
            yield from map(_result, window, self._titles(window, request))

    def _titles(self, records: Sequence[Record], request: Request) -> list[Title]:
        refusals = [self._refusal(record) for record in records]
        titles = {index: Title("", flags=[flag]) for index, flag in enumerate(refusals) if flag}
        for kind, system in self.systems.items():
            indices = [index for index, record in enumerate(records) if record.kind == kind and not refusals[index]]
            if indices:
                blind = [replace(records[index], references=()) for index in indices]
                for index, title in zip(indices, system.generate(blind, request), strict=True):
                    titles[index] = _enforce(title, request)
        return [titles[index] for index in range(len(records))]

    def _refusal(self, record: Record) -> str | None:
        if record.kind is None:
            return "malformed"
        if record.is_empty:
            return "empty-input"
        if record.kind not in self.systems:
            return "wrong-input"
        languages = self.systems[record.kind].languages
        if record.lang and languages is not None and record.lang not in languages:
            return "unsupported-language"
        return None


def load(model: str | os.PathLike[str] | None = None, settings: Mapping[str, Any] | None = None) -> Model:
    """A model folder, a system that needs no training by its name, or with no argument the untrained defaults."""
    layer = dict(settings or {})
    if model is None:
        defaults = {kind: registry.create(name, layer) for kind, name in registry.UNTRAINED_DEFAULTS.items()}
        return Model("the default", defaults)
    if isinstance(model, str) and model in registry.SYSTEMS:
        if not registry.system_type(model).needs_training:
            system = registry.create(model, layer)
            return Model(model, dict.fromkeys(system.kinds, system))
        if not Path(model).is_dir():
            raise UserError(f"{model} must be trained first: `titlegen train FILE --system {model} --out DIR`")
    name, kind, system = model_folder.load(Path(model), layer)
    return Model(name, {kind: system})


def _enforce(title: Title, request: Request) -> Title:
    """The defaults meet the limit in their search. The papers' systems know of none, so lose their last words."""
    if request.max_chars is not None:
        if len(title.text) > request.max_chars:
            title.text = title.text[: request.max_chars + 1].rpartition(" ")[0]
            title.flags.append("shortened")
        title.alternatives = [text for text in title.alternatives if len(text) <= request.max_chars]
        title.suggestions = [text for text in title.suggestions if len(text) <= request.max_chars]
    if not title.text and not title.flags:
        title.flags.append("no-title")
    return title


def _result(record: Record, title: Title) -> Result:
    confidence = None if title.confidence is None else round(float(title.confidence), 4)
    result = Result(id=record.id, title=title.text, confidence=confidence, flags=title.flags)
    if title.alternatives:
        result["alternatives"] = title.alternatives
    if title.suggestions:
        result["suggestions"] = title.suggestions
    if record.problem:
        result["problem"] = record.problem
    return result
