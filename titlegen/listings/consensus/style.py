"""A house style: how far a catalogue's own titles move the shipped beliefs."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from titlegen.listings.consensus.networks import Beliefs, sigmoid
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.writer import Writer
from titlegen.listings.offers import Offers

# A title shows these beliefs; the others take a checklist.
SHOWN = [Beliefs._fields.index(name) for name in ("wanted", "follows", "stops", "resumes")]


@dataclass
class Style:
    """Each correction has a number for each of `SHOWN`, which is added to its logit."""

    general: list[list[float]]  # by each of `traits`
    words: dict[str, list[float]]  # by sense
    likeness: float
    spellings: dict[str, str]
    languages: list[str] = field(default_factory=list)
    vocabulary: list[str] = field(default_factory=list)  # the senses of its sets' plain words
    least_familiarity: float = 0.0

    def applied_to(self, writer: Writer) -> Writer:
        return replace(writer, restyle=self._beliefs, likeness=self.likeness, spellings=self.spellings)

    def knows(self, offers: Offers) -> bool:
        """Whether a set is like those that it was learned from."""
        return (
            offers.language in self.languages
            and familiarity(plain_senses(offers), self._known) >= self.least_familiarity
        )

    @cached_property
    def _known(self) -> set[str]:
        return set(self.vocabulary)

    def _beliefs(self, table: Table, states: Array, logits: Array) -> Beliefs:
        shipped, moved, none = Beliefs(*sigmoid(logits.T.copy())), logits.copy(), [0.0] * len(SHOWN)
        moved[:, SHOWN] += traits(states, logits) @ np.array(self.general, np.float32)
        moved[:, SHOWN] += np.array([self.words.get(word.sense, none) for word in table.words], np.float32)
        beliefs = Beliefs(*sigmoid(moved.T.copy()))
        # What this catalogue's titles do without, its buyers don't need.
        share = np.minimum(1, beliefs.wanted / shipped.wanted)
        joined = beliefs.joined * np.minimum(1, beliefs.follows / shipped.follows)
        return beliefs._replace(essential=beliefs.essential * share, missed=beliefs.missed * share, joined=joined)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))


def traits(states: Array, logits: Array) -> Array:
    """[rows, traits]: a constant, and the word network's view of each row at about that scale."""
    return np.hstack([np.ones_like(states[:, :1]), logits / 4, states / 2])


def plain_senses(offers: Offers) -> set[str]:
    return {word.sense for listing in offers.listings for word in listing.words if word.frequencies and not word.role}


def familiarity(senses: set[str], known: set[str]) -> float:
    return len(senses & known) / max(len(senses), 1)
