"""Every system's titles for one set of records, measured once for the figures and the examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from data_prep.errors import UserError
from data_prep.records import Record
from titlegen.evaluation.metrics import Scorer, Statistics, oracle_title
from titlegen.flags import can_be_published
from titlegen.system import Title

# Only a `system` can be the best: the oracle reads the reference, and suggestions need a person.
Role = Literal["system", "suggestions", "oracle"]


@dataclass(frozen=True)
class ScoredSystem:
    name: str
    role: Role
    titles: Sequence[Title]
    statistics: Statistics

    @cached_property
    def is_changed(self) -> list[bool]:
        """For each title, whether it replaces another that the product had."""
        return [title.present is not None and title.text not in ("", title.present) for title in self.titles]

    @cached_property
    def is_ready(self) -> list[bool]:
        """For each title, whether a feed would take it."""
        return [can_be_published(title.text, title.flags) for title in self.titles]


@dataclass(frozen=True)
class Scored:
    records: Sequence[Record]
    systems: list[ScoredSystem]
    scorer: Scorer

    @property
    def contenders(self) -> list[ScoredSystem]:
        return [system for system in self.systems if system.role == "system"]


def with_fixed_text(records: Sequence[Record], outputs: Mapping[str, Sequence[Title]]) -> list[Record]:
    """What a result names as the user's own text is supported."""
    found = (tuple(text for title in titles for text in title.fixed) for titles in zip(*outputs.values(), strict=True))
    return [replace(record, fixed=fixed) if fixed else record for record, fixed in zip(records, found, strict=True)]


def score(records: Sequence[Record], outputs: Mapping[str, Sequence[Title]], lowercase: bool = False) -> Scored:
    """Measure the outputs and, where there are references, their accepted suggestions and the oracle."""
    records = with_fixed_text(records, outputs)
    has_references = any(record.references for record in records)
    entries: list[tuple[str, Role, Sequence[Title]]] = []
    for name, titles in outputs.items():
        entries.append((name, "system", titles))
        if has_references and any(title.suggestions for title in titles):
            accepted = [Title(title.suggestions[0] if title.suggestions else title.text) for title in titles]
            entries.append((f"{name} + suggestions", "suggestions", accepted))
    if has_references and not any(record.kind == "slots" for record in records):
        entries.append(("oracle", "oracle", [Title(oracle_title(record)) for record in records]))
    for name, role, _ in entries:
        if role != "system" and name in outputs:
            raise UserError(f"the report adds a row named {name!r} itself; give your output another name")

    scorer = Scorer(lowercase)
    statistics = scorer.measure(records, [[title.text for title in titles] for _, _, titles in entries])
    systems = [ScoredSystem(*entry, measured) for entry, measured in zip(entries, statistics, strict=True)]
    return Scored(records, systems, scorer)
