"""The data stages behind `titlegen prepare`: each takes its input and a layer of settings, and writes to `out`."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from pydantic import Field, NonNegativeInt

from data_prep.corpora.corpus import Corpus
from data_prep.corpora.corpus_statistics import corpus_statistics
from data_prep.corpora.linearization import COPIED, Part, as_text, as_tokens
from data_prep.corpora.mixing import draw, oversampling_repeats
from data_prep.corpora.monolingual import MonolingualSettings, copied_rows
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.corpora.shared import Shared, SharedSettings
from data_prep.corpora.splits import hold_out
from data_prep.errors import UserError
from data_prep.files import read_lines, write_rows
from data_prep.own_files import filling
from data_prep.records import Record
from data_prep.sample.catalogue import SampleSettings, write_sample
from data_prep.settings import Settings

log = logging.getLogger("titlegen")

Layer = Mapping[str, Any]


class SplitSettings(Settings):
    dev: float = Field(default=0.05, gt=0, lt=0.5)  # shares of the records
    test: float = Field(default=0.1, gt=0, lt=0.5)


class OversamplingSettings(Settings):
    seed: NonNegativeInt = 1


def sample(layer: Layer, out: Path) -> None:
    settings = SampleSettings.from_layers(layer)
    with filling(out, "sample") as folder:
        write_sample(settings, folder)


def convert(records: Iterable[Record], layer: Layer, out: Path) -> None:
    Settings.from_layers(layer)
    _write_records(_well_formed(records), out)


def split(records: Iterable[Record], layer: Layer, out: Path) -> None:
    settings = SplitSettings.from_layers(layer)
    targets = {name: out / f"{name}.jsonl" for name in ("test", "dev", "train")}
    if taken := [path for path in targets.values() if path.exists()]:
        raise UserError(f"{taken[0]}: exists; remove it or choose another --out")
    with _on_disk(records) as corpus:
        rest = corpus
        for name, share in (("test", settings.test), ("dev", settings.dev)):
            kept, aside = hold_out(rest, max(1, round(share * len(corpus))))
            _write_records(rest.select(aside), targets[name])
            rest = rest.select(kept)
        _write_records(rest, targets["train"])


def shared(records: Iterable[Record], layer: Layer, out: Path) -> None:
    settings = SharedSettings.from_layers(layer)
    with _on_disk(records) as corpus, filling(out, "shared") as folder:
        Shared.build([corpus], settings, folder)


def normalize(records: Iterable[Record], layer: Layer, out: Path) -> None:
    """`corpus.src` and `corpus.tgt`, one line for each reference, and the subwords and placeholders learned."""
    settings = NormalizationSettings.from_layers(layer)
    with (
        _on_disk(records) as corpus,
        filling(out, "normalize") as folder,
        (folder / "corpus.src").open("w", encoding="utf-8") as sources,
        (folder / "corpus.tgt").open("w", encoding="utf-8") as targets,
    ):
        normalizer = Normalizer.learn(settings, corpus)
        normalizer.save(folder)

        def line(parts: list[Part]) -> str:
            if settings.normalization in ("none", "tags"):
                return as_text(parts)
            return " ".join(token.strip() for token in as_tokens(normalizer.pieces(parts)))

        for record in corpus:
            pairs = [normalizer.pair(record, title) for title in record.references]
            for source, target in pairs or [(normalizer.source(record), [])]:
                print(line(source), file=sources)
                print(line(target), file=targets)


def oversample(records: Iterable[Record], layer: Layer, out: Path) -> None:
    """For other tools: `train` draws like this anew each epoch, and needs no such file."""
    random = np.random.default_rng(OversamplingSettings.from_layers(layer).seed)
    with _on_disk(records) as corpus:
        languages, copied = zip(*((record.lang or "", COPIED in record.slots) for record in corpus), strict=True)
        drawn = corpus.select(random.permutation(draw(oversampling_repeats(languages, copied), random)).tolist())
        write_rows((record.as_row() | {"id": f"{record.id}#{number}"} for number, record in enumerate(drawn, 1)), out)


def monolingual(text: Path, curated: Iterable[Record], layer: Layer, out: Path) -> None:
    write_rows(copied_rows(read_lines(text), list(curated), MonolingualSettings.from_layers(layer)), out)


def statistics(records: Iterable[Record], layer: Layer, out: Path) -> None:
    settings = NormalizationSettings.from_layers(layer)
    with _on_disk(records) as corpus:
        write_rows(corpus_statistics(corpus, settings), out)


def _write_records(records: Iterable[Record], path: Path) -> None:
    write_rows((record.as_row() for record in records), path)


def _well_formed(records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        if record.kind:
            yield record
        else:
            log.warning(f"skipped record {record.id}: {record.problem}")


@contextmanager
def _on_disk(records: Iterable[Record]) -> Iterator[Corpus]:
    with TemporaryDirectory(prefix="titlegen-") as scratch:
        corpus = Corpus.write(_well_formed(records), Path(scratch) / "records.arrow")
        if not corpus:
            raise UserError("the input holds no record with `listings` or `slots`")
        yield corpus
