"""Simple ways to a title, to measure the other systems by. Each is usable without training."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from data_prep.records import Record
from data_prep.settings import Settings
from titlegen.listings.thesis.graph import Average, Forest, Length, in_batches
from titlegen.system import Request, SettingsT, System, Title, Training


class Baseline(System[SettingsT]):
    kinds = ("listings",)
    needs_training = False


class RandomSettings(Settings):
    seed: NonNegativeInt = 1


class RandomListing(Baseline[RandomSettings]):
    """Any listing. The draw depends on the seed and the set's text, not on the records around it."""

    settings_type = RandomSettings

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        return [Title(self._draw(record.listings)) for record in records]

    def _draw(self, listings: Sequence[str]) -> str:
        random = np.random.default_rng([self.settings.seed, zlib.crc32("\n".join(listings).encode())])
        return listings[int(random.integers(len(listings)))]


def most_frequent(listings: Iterable[str]) -> str:
    """The first of the most often repeated listings."""
    return Counter(listings).most_common(1)[0][0]


class MostFrequent(Baseline[Settings]):
    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        return [Title(most_frequent(record.listings)) for record in records]


class BaseSettings(Settings):
    length: Length = "min"
    position: Average = "mode"


class Base(Baseline[BaseSettings]):
    """The thesis's algorithm 2: the most frequent words, in the order of their average positions."""

    settings_type = BaseSettings

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        return [Title(text) for batch in in_batches(records) for text in self._titles(batch)]

    def _titles(self, records: Sequence[Record]) -> Iterator[str]:
        forest = Forest([record.listings for record in records], self.settings.position)
        for owner, length in enumerate(forest.desired_lengths(self.settings.length)):
            nodes = forest.starts[owner] + 1 + np.arange(len(forest.sets[owner].spellings))
            chosen = nodes[np.lexsort((forest.positions[nodes], -forest.counts[nodes]))[: round(length)]]
            yield forest.spell(owner, chosen[np.argsort(forest.positions[chosen], kind="stable")])


def usual_length(records: Iterable[Record]) -> int:
    """The references' median number of words."""
    return median_low(len(reference.split()) for record in records for reference in record.references)


class FirstWordsSettings(Settings):
    words: PositiveInt = 4  # `train` replaces it with the references' usual length


class FirstWords(Baseline[FirstWordsSettings]):
    """The start of the shortest listing."""

    settings_type = FirstWordsSettings

    def fit(self, training: Training) -> None:
        if "words" not in self.settings.model_fields_set:
            self.settings = FirstWordsSettings(words=usual_length(training.train))

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        shortest = (min(map(str.split, record.listings), key=len) for record in records)
        return [Title(" ".join(words[: self.settings.words])) for words in shortest]
