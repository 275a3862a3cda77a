"""The study's data and trained systems. Each network is trained once, however many experiments use it."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated, Any, Self, cast

import numpy as np
import orjson
from pydantic import Field, PositiveInt

from data_prep.corpora.corpus import Corpus
from data_prep.corpora.shared import Shared
from data_prep.errors import UserError
from data_prep.files import read_records
from data_prep.own_files import file_digest
from data_prep.records import Record
from data_prep.settings import Settings, merge
from titlegen import registry
from titlegen.evaluation.metrics import oracle_title
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.evaluation.significance import Array
from titlegen.listings.thesis import fitting
from titlegen.listings.thesis.settings import ThesisSettings
from titlegen.listings.thesis.system import Thesis
from titlegen.recipes.code import code_digest
from titlegen.recipes.overrides import fitted, later_seeds
from titlegen.system import Request, System, Training
from titlegen.training_data import gather

Layer = Mapping[str, Any]

ROLES = ("train", "dev", "test", "other_train", "other_test", "control_train")
SD = {"decoder": {"threshold": 0.9}}


class StudySettings(Settings):
    title: str = "The thesis’s experiments"
    note: str = ""  # under the first heading, such as the data's credit
    system: dict[str, Any] = {}  # settings for every one of the thesis's systems
    training: dict[str, Any] = {}  # for every network, also the benchmarks'
    seeds: PositiveInt = 1  # the study runs once for each
    smallest_set: PositiveInt = 2  # training and dev sets of other sizes are left out, as in the thesis
    largest_set: PositiveInt = 10
    thresholds: list[Annotated[float, Field(ge=0, le=1)]] = Field(default=[0.1, 0.3, 0.5, 0.7, 0.9, 1.0], min_length=2)
    curve_sizes: list[PositiveInt] = [125, 150, 175, 200, 400, 800, 1600, 3200]
    curve_repeats: PositiveInt = 5
    importance_examples: PositiveInt = 10_000
    timed_sizes: list[PositiveInt] = Field(default=[5, 10, 30, 1000], min_length=1)
    timed_listings: PositiveInt = 2000  # for each of those sizes
    neighbours_of: list[str] = Field(default=["64gb", "50mm", "black"], min_length=1)
    # Each label's settings; the key `system` names the system where the label doesn't.
    benchmarks: dict[str, dict[str, Any]] = {"random": {}, "most-frequent": {}, "base": {}, "first-words": {}}

    def benchmark(self, label: str) -> tuple[str, Layer]:
        layer = dict(self.benchmarks[label])
        return layer.pop("system", label), layer

    def create(self, name: str, layer: Layer, repeat: int = 0) -> System[Any]:
        layer = merge(layer, fitted({"training": self.training}, registry.create(name, layer)))
        return registry.create(name, layer, later_seeds(registry.create(name, layer), repeat))


@dataclass(frozen=True)
class Data:
    name: str  # differs wherever the records do
    train: Corpus
    dev: Corpus

    def sample(self, count: int, seed: int) -> Self:
        chosen = np.random.default_rng([count, seed]).permutation(len(self.train))[:count]
        return replace(self, name=f"{self.name} {count} {seed}", train=self.train.select(sorted(chosen)))


class Lab:
    def __init__(
        self,
        inputs: Mapping[str, Sequence[Path]],
        settings: StudySettings,
        shared: Path,
        out: Path,
        scratch: Path,
        repeat: int,
    ) -> None:
        """Checkpoints stay under `out`, so a second run trains only the networks that changed or didn't finish.

        Every seed is moved on by `repeat`.
        """
        if not {"train", "test"} <= inputs.keys() <= set(ROLES) or ("other_train" in inputs) != (
            "other_test" in inputs
        ):
            raise UserError(
                "study.inputs: give train and test; dev, control_train, and other_train with other_test are optional"
            )
        self.inputs, self.settings, self._out, self._scratch = inputs, settings, out, scratch
        self._repeat = repeat
        self.shared = Shared.load(shared)
        self._embeddings = file_digest(self.shared.embeddings.path)
        self._systems: dict[str, Thesis] = {}
        self.test = self.read_test("test")
        self.other_test = self.read_test("other_test") if "other_test" in inputs else []
        self.data = self.read_training("train", "dev")
        self.other_data = {
            role: self.read_training(role) for role in ("control_train", "other_train") if role in inputs
        }

    @cached_property
    def reference_lengths(self) -> str:
        references = median(len(record.references[0].split()) for record in self.test)
        listings = median(len(listing.split()) for record in self.test for listing in record.listings)
        return f"The median reference has {references:g} words, and the median listing {listings:g}."

    def read_test(self, role: str) -> list[Record]:
        if records := [record for record in self._records(role) if record.listings and record.references]:
            return records
        raise UserError(f"study.inputs.{role}: no record has both `listings` and a `title`; name other files")

    def read_training(self, role: str, dev_role: str = "") -> Data:
        sizes = range(self.settings.smallest_set, self.settings.largest_set + 1)
        train, dev = ((r for r in self._records(each) if len(r.listings) in sizes) for each in (role, dev_role))
        try:
            data = gather(train, dev if dev_role in self.inputs else None, Path(mkdtemp(dir=self._scratch)))
        except UserError as error:
            raise UserError(
                f"study.inputs.{role}, sets of {sizes.start} to {sizes.stop - 1} listings: {error}"
            ) from None
        return Data(data.digest, data.train, data.dev)

    def decoder(self, layer: Layer | None = None, data: Data | None = None) -> Thesis:
        """`gsd`, with some settings changed."""
        data = data or self.data
        system = cast(Thesis, self.create("gsd", merge(self.settings.system, layer or {})))
        key = self._key(data.name, system.settings.model_dump(exclude={"rescorer"}))
        if key not in self._systems:
            with self.training(data, key) as training:
                fitting.fit_estimator(system, training)
                fitting.choose_on_dev(system, training)
            self._systems[key] = system
        return self._systems[key]

    def rescored(self, rescorer: Layer | None = None, decoder: Layer | None = None, data: Data | None = None) -> Thesis:
        """`gsd-att`, with some settings changed. Only the re-scorer learns from `data`."""
        data = data or self.data
        system = vary(self.decoder(decoder), {"rescorer": merge({"model": "attention"}, rescorer or {})})
        key = self._key(self.data.name, data.name, system.settings.model_dump())
        if key not in self._systems:
            with self.training(data, key) as training:
                fitting.fit_rescorer(system, training)
            self._systems[key] = system
        return self._systems[key]

    def benchmark(self, label: str) -> System[Any]:
        name, layer = self.settings.benchmark(label)
        system = self.create(name, layer)
        with self.training(self.data, self._key(self.data.name, name, system.settings.model_dump())) as training:
            system.fit(training)
        return system

    def create(self, name: str, layer: Layer) -> System[Any]:
        system = self.settings.create(name, layer, self._repeat)
        system.shared = self.shared
        return system

    def scores(self, system: System[Any], records: Sequence[Record] | None = None) -> Array:
        """Each title's BLEU-2, by default on the test sets."""
        records = records or self.test
        return bleu_of(titles_of(system, records), records)

    @contextmanager
    def training(self, data: Data, key: str) -> Iterator[Training]:
        with TemporaryDirectory(dir=self._scratch) as scratch:
            yield Training(data.train, data.dev, self._out / "checkpoints" / key, Path(scratch))

    def _records(self, role: str) -> Iterator[Record]:
        return chain.from_iterable(map(read_records, self.inputs.get(role, ())))

    def _key(self, *parts: Any) -> str:
        return hashlib.sha256(orjson.dumps([code_digest(), self._embeddings, *parts])).hexdigest()[:16]


def vary(system: Thesis, layer: Layer) -> Thesis:
    """The same weights under other settings."""
    varied = copy(system)
    varied.settings = ThesisSettings.from_layers(system.settings.model_dump(), layer)
    return varied


def titles_of(system: System[Any], records: Sequence[Record]) -> list[str]:
    return [title.text for title in system.generate([replace(r, references=()) for r in records], Request())]


def bleu_of(titles: Sequence[str], records: Sequence[Record]) -> Array:
    return np.array([title_bleu2(title, record.references) for title, record in zip(titles, records, strict=True)])


def oracle_scores(records: Sequence[Record]) -> Array:
    return bleu_of([oracle_title(record) for record in records], records)
