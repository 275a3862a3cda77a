"""Training data on disk, as memory-mapped `datasets` tables, so that it needn't fit in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, overload

import orjson
from datasets import Dataset, Features, Value
from datasets.arrow_writer import ArrowWriter

from data_prep.records import Product, Record


def write_table(rows: Iterable[Mapping[str, Any]], features: Features, path: Path) -> Dataset:
    """Stream rows into an Arrow file, and map it."""
    with ArrowWriter(features=features, path=str(path), writer_batch_size=1000) as writer:
        for row in rows:
            writer.write(dict(row))
        writer.finalize()
    return Dataset.from_file(str(path))


class Corpus(Sequence[Record]):
    """A sequence of records that are read from disk when asked for."""

    def __init__(self, table: Dataset) -> None:
        self._table = table

    @classmethod
    def write(cls, records: Iterable[Record], path: Path) -> Self:
        rows = ({"record": orjson.dumps(record)} for record in records)
        return cls(write_table(rows, Features(record=Value("binary")), path))

    def select(self, indices: Iterable[int]) -> Self:
        return type(self)(self._table.select(list(indices), keep_in_memory=True))

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[Record]:
        for batch in self._table.iter(batch_size=1000):
            yield from map(_decode, batch["record"])

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        stored = self._table[index]["record"]
        return list(map(_decode, stored)) if isinstance(index, slice) else _decode(stored)


def _decode(stored: bytes) -> Record:
    fields = orjson.loads(stored)
    fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    for columns in ("slots", "withheld"):
        fields[columns] = {name: tuple(values) for name, values in fields[columns].items()}
    if product := fields["product"]:
        product["facts"] = {name: tuple(values) for name, values in product["facts"].items()}
        fields["product"] = Product(**product)
    return Record(**fields)
