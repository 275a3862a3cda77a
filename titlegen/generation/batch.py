"""Records that a system gets at once, and their results."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NotRequired, TypedDict

import orjson

from data_prep.records import Record

MOST_RECORDS = 2048
MOST_LISTINGS = 50_000  # so that a run of very large sets needs no more memory


class Result(TypedDict):
    id: str | int
    title: str
    confidence: float | None
    flags: list[str]
    lang: NotRequired[str | None]
    old_title: NotRequired[str]
    added: NotRequired[list[str]]
    removed: NotRequired[list[str]]
    fixed: NotRequired[list[str]]
    alternatives: NotRequired[list[str]]
    suggestions: NotRequired[list[str]]
    disputed: NotRequired[list[str]]
    problem: NotRequired[str]


@dataclass
class Batch:
    records: list[Record]
    results: list[Result] = field(default_factory=list)  # empty until the batch is done

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(orjson.dumps(self.records)).digest()


def in_batches(records: Iterable[Record]) -> Iterator[Batch]:
    """The same input is always cut at the same places, whatever shares the work."""
    batch: list[Record] = []
    listings = 0
    for record in records:
        batch.append(record)
        listings += len(record.listings)
        if len(batch) == MOST_RECORDS or listings >= MOST_LISTINGS:
            yield Batch(batch)
            batch, listings = [], 0
    if batch:
        yield Batch(batch)
