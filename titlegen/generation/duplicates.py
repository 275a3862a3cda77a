"""Flag pages that differ and have the same title."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import chain

import orjson

from data_prep.formats.disk_index import database, held_back
from data_prep.records import Record
from titlegen.generation.batch import Batch

_NOTE = """
    INSERT INTO titles VALUES (?, ?, 0)
    ON CONFLICT (title) DO UPDATE SET shared = 1 WHERE slots != excluded.slots
"""
_SHARED = "SELECT title FROM titles WHERE shared AND title IN (SELECT value FROM json_each(?))"


def flag_duplicates(batches: Iterable[Batch], *, wait: bool, keep_records: bool = False) -> Iterator[Batch]:
    """A page's twin may come in a later batch. With `wait`, pages stay on disk until that is known; without, only
    the later one of such a pair is flagged. Only the results are passed on, unless the records are asked for."""
    with database() as index:
        index.execute("CREATE TABLE titles (title INTEGER PRIMARY KEY, slots INTEGER, shared INTEGER)")
        noted = (_noted(batch, index, keep_records) for batch in batches)
        for batch, pages in noted:
            if wait and pages:
                yield from (_flagged(*held, index) for held in held_back(chain([(batch, pages)], noted)))
            else:
                yield _flagged(batch, pages, index)


def _noted(batch: Batch, index: sqlite3.Connection, keep_records: bool) -> tuple[Batch, dict[int, int]]:
    """With its pages' titles as 64-bit hashes: among ten million pages, a chance match is a few in a million."""
    pages = {
        place: hash((record.lang, result["title"].casefold(), bool(record.product and record.product.has_variants)))
        for place, (record, result) in enumerate(zip(batch.records, batch.results, strict=True))
        if record.kind == "slots" and result["title"]
    }
    index.executemany(_NOTE, [(title, _slots_hash(batch.records[place])) for place, title in pages.items()])
    return batch if keep_records else Batch([], batch.results), pages


def _slots_hash(record: Record) -> int:
    """Products that differ only in what their titles don't show are different too, and so are variants."""
    columns = (
        *record.slots.items(),
        *record.withheld.items(),
        *(record.product.facts.items() if record.product else ()),
    )
    variant = record.id if record.product and record.product.parent is not None else None
    return hash((variant, frozenset([f"{name}\n{value}".casefold() for name, values in columns for value in values])))


def _flagged(batch: Batch, pages: dict[int, int], index: sqlite3.Connection) -> Batch:
    shared = {title for (title,) in index.execute(_SHARED, (orjson.dumps(list(pages.values())).decode(),))}
    for place, title in pages.items():
        if title in shared and "duplicate" not in (flags := batch.results[place]["flags"]):
            flags.append("duplicate")
    return batch
