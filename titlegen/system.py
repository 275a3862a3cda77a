"""The interface that every system stands behind."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from data_prep.records import Kind, Record
from data_prep.settings import Settings

if TYPE_CHECKING:
    from data_prep.corpora.shared import Shared

SettingsT = TypeVar("SettingsT", bound=Settings)


@dataclass(slots=True)
class Title:
    text: str
    confidence: float | None = None
    flags: list[str] = field(default_factory=list)
    alternatives: list[str] = field(default_factory=list)  # the next best, at most `n_best - 1`
    suggestions: list[str] = field(default_factory=list)  # fuller titles, with words that the input doesn't support
    disputed: list[str] = field(default_factory=list)  # what the sellers disagree on, such as `64GB / 128GB`
    fixed: list[str] = field(default_factory=list)  # text from the user's template or house style, which supports it
    present: str | None = None  # the name that it was built on,
    sources: Sequence[tuple[str, str]] = ()  # and the slots that were added to that, each with its text
    added: list[str] = field(default_factory=list)  # where the report has read it: what its result says was added,
    removed: list[str] = field(default_factory=list)  # and removed


@dataclass(frozen=True, slots=True)
class Request:
    """What the caller asks of every title."""

    max_chars: int | None = None
    n_best: int = 1


@dataclass(frozen=True)
class Training:
    """What a system learns from. Every record is of one kind, and has input and a reference."""

    train: Sequence[Record]  # on disk: iterating is quick, single look-ups are not
    dev: Sequence[Record]
    checkpoints: Path  # outlives a crash; each network takes a subfolder
    scratch: Path  # this process's own, removed afterwards
    adapting: bool = False  # the system was loaded from a model, and goes on from what that learned


class System(ABC, Generic[SettingsT]):
    kinds: ClassVar[tuple[Kind, ...]]
    settings_type: ClassVar[type[Settings]] = Settings
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}  # chosen with `preset=NAME`
    needs_training: ClassVar[bool] = True
    needs_shared: ClassVar[bool] = False  # if so, `shared` is set before `fit` and `load`
    can_adapt: ClassVar[bool] = False  # whether `fit` heeds `Training.adapting`

    shared: Shared
    languages: frozenset[str] | None = None  # those it can write; None for any

    def __init__(self, settings: SettingsT) -> None:
        self.settings = settings  # `fit` may replace them with what it chose on dev; they are saved with the model

    @classmethod
    def learns(cls) -> bool:
        """Whether training changes it. Some systems that work untrained do better trained."""
        return cls.fit is not System.fit

    @abstractmethod
    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        """One title for each record. The records are of this system's kind, not empty, and have no references."""

    def inputs(self, records: Sequence[Record]) -> Sequence[Record]:
        """As `generate` takes them. To most systems, a shop's product is a page whose name is one more slot."""
        if not any(record.product for record in records):
            return records
        from titlegen.slots.products.examples import as_page

        return list(map(as_page, records))

    def reads(self, column: str) -> bool:
        """Whether a column that the reader withheld is a slot after all, by this system's training or settings."""
        return False

    def fit(self, training: Training) -> None:
        """Learn from references."""

    def save(self, folder: Path) -> None:
        """Write what `fit` learned, in no format that runs code when it is read."""

    def load(self, folder: Path) -> None:
        """Read what `save` wrote."""
