"""A house style: how far a catalogue's own titles move the shipped beliefs."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from data_prep.memo import memoized
from data_prep.text.grounding import atoms
from data_prep.text.words import Word
from titlegen.listings.consensus.networks import Beliefs, sigmoid
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.writer import Writer
from titlegen.listings.offers import Offers

# A title shows these beliefs; the others take a checklist.
SHOWN = [Beliefs._fields.index(name) for name in ("wanted", "follows", "stops", "resumes")]
MEASURE = re.compile(r"([\d.,]+)( ?([^\W\d_]+))")


@dataclass
class Style:
    """Each correction has a number for each of `SHOWN`, which is added to its logit."""

    general: list[list[float]] = field(default_factory=list)  # by each of `traits`; empty if only the spelling differs
    words: dict[str, list[float]] = field(default_factory=dict)  # by `habit_keys`
    likeness: float = 0.0
    spellings: dict[str, str] = field(default_factory=dict)  # by key
    units: dict[str, str] = field(default_factory=dict)  # each as it follows a number, with any space
    languages: list[str] = field(default_factory=list)
    vocabulary: list[str] = field(default_factory=list)  # the senses of its sets' plain words
    least_familiarity: float = 1.0

    def applied_to(self, writer: Writer) -> Writer:
        restyle = self._beliefs if self.general else None
        return replace(writer, restyle=restyle, likeness=self.likeness, spell=self._spelling)

    def knows(self, offers: Offers) -> bool:
        """Whether a set is like those that it was learned from."""
        is_familiar = familiarity(plain_senses(offers), self._known) >= self.least_familiarity
        return is_familiar and offers.language in self.languages

    def moved(self, table: Table, states: Array, logits: Array) -> Array:
        """The logits with their corrections."""
        moved, none = logits.copy(), [0.0] * len(SHOWN)
        if self.general:
            moved[:, SHOWN] += traits(states, logits) @ np.array(self.general, np.float32)
            for column in habit_keys(table):
                moved[:, SHOWN] += np.array([self.words.get(key, none) for key in column], np.float32)
        return moved

    @cached_property
    def _known(self) -> set[str]:
        return set(self.vocabulary)

    def _spelling(self, word: Word) -> str | None:
        if word.quantity and (measure := MEASURE.fullmatch(word.text)) and (unit := self.units.get(measure[3].lower())):
            return measure[1] + unit
        text = self.spellings.get(word.key)
        return text if text and len(atoms(text)) <= len(atoms(word.text)) else None  # `USBC` doesn't support `USB-C`

    def _beliefs(self, table: Table, states: Array, logits: Array) -> Beliefs:
        shipped, beliefs = (Beliefs(*sigmoid(own.T.copy())) for own in (logits, self.moved(table, states, logits)))
        # What this catalogue's titles clearly do without, its buyers don't need.
        share = np.minimum(1, 2 * beliefs.wanted / shipped.wanted)
        joined = beliefs.joined * np.minimum(1, 2 * beliefs.follows / shipped.follows)
        return beliefs._replace(essential=beliefs.essential * share, missed=beliefs.missed * share, joined=joined)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))


def traits(states: Array, logits: Array) -> Array:
    """[rows, traits]: a constant, and the word network's view of each row at about that scale."""
    return np.hstack([np.ones_like(states[:, :1]), logits / 4, states / 2])


def habit_keys(table: Table) -> tuple[list[str], list[str]]:
    """For each row, its word, and that with the one before. Figures count by their kind."""
    own = [word.sense if word.frequencies else _figure(word) for word in table.words]
    before = ["" if is_first else key for is_first, key in zip(table.is_first.tolist(), ["", *own], strict=False)]
    return own, list(map("{} {}".format, before, own))


@memoized
def _figure(word: Word) -> str:
    return re.sub(r"\d+", "9", word.text.lower() if word.is_measure or len(word.key) < 6 else "code")


def plain_senses(offers: Offers) -> set[str]:
    return {word.sense for listing in offers.listings for word in listing.words if word.frequencies and not word.role}


def familiarity(senses: set[str], known: set[str]) -> float:
    return len(senses & known) / max(len(senses), 1)
