"""Look-ups over more rows than memory holds, in a temporary SQLite database."""

import pickle
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

from data_prep.errors import UserError

T = TypeVar("T")
U = TypeVar("U")
CACHE_KB = 16_000
_LONGEST_RUN = 1000
_BY_GROUP = """
    SELECT coalesce(targets.key, items.key) AS found, item FROM items LEFT JOIN targets USING (pointer)
    ORDER BY found, items.rowid
"""
_BY_PLACE = "SELECT item, id IN (SELECT id FROM made GROUP BY id HAVING count(*) > 1) FROM made ORDER BY place"


@contextmanager
def database(path: Path | None = None) -> Iterator[sqlite3.Connection]:
    """With no path, one that stays in memory while it is small, and vanishes with the process."""
    try:
        with closing(sqlite3.connect(path or "", timeout=0, check_same_thread=False)) as connection:
            connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
            yield connection
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise UserError(f"{path}: another run is using it; wait for that one, or choose another --out") from None
        raise UserError(
            f"{path or 'the temporary folder (TMPDIR)'}: {error}; check its space and permissions"
        ) from None


def group(pairs: Iterable[tuple[bytes, T]], expect: Callable[[int], None]) -> Iterator[Iterator[T]]:
    """The values of each key, in the order in which keys first appear. `expect` is told the number of keys."""
    with database() as index:
        index.execute("CREATE TABLE runs (key BLOB, run BLOB)")
        index.executemany("INSERT INTO runs VALUES (?, ?)", _runs(pairs))
        index.execute("CREATE INDEX by_key ON runs (key)")
        index.execute("CREATE TABLE firsts (first INTEGER PRIMARY KEY, key BLOB)")
        expect(index.execute("INSERT INTO firsts SELECT min(rowid), key FROM runs GROUP BY key").rowcount)
        runs = index.execute("SELECT first, run FROM firsts CROSS JOIN runs USING (key) ORDER BY first, runs.rowid")
        for _, same_key in groupby(runs, itemgetter(0)):
            yield chain.from_iterable(pickle.loads(run) for _, run in same_key)  # this process's own pickles


def regrouped(
    items: Iterable[tuple[str, str, Iterable[str], T]], finish: Callable[[list[T]], Iterable[tuple[float, object, U]]]
) -> Iterator[tuple[U, bool]]:
    """What `finish` makes of each group of items, in the order of the places that it gives, and whether another has
    the same id. An item comes as its group, a pointer, the pointers that lead to it, and itself: a pointer that
    leads anywhere overrules the group."""
    with database() as index:
        index.execute("CREATE TABLE items (key BLOB, pointer BLOB, item BLOB)")
        index.execute("CREATE TABLE targets (pointer BLOB PRIMARY KEY, key BLOB) WITHOUT ROWID")
        index.execute("CREATE TABLE made (place REAL, id BLOB, item BLOB)")
        remaining = iter(items)
        while chunk := list(islice(remaining, _LONGEST_RUN)):
            rows = [(as_key(key), as_key(pointer), pickle.dumps(item)) for key, pointer, _, item in chunk]
            index.executemany("INSERT INTO items VALUES (?, ?, ?)", rows)
            targets = [(as_key(pointer), as_key(key)) for key, _, pointers, _ in chunk for pointer in pointers]
            index.executemany("INSERT OR IGNORE INTO targets VALUES (?, ?)", targets)
        for _, rows_of_group in groupby(index.execute(_BY_GROUP), itemgetter(0)):
            made = finish([pickle.loads(item) for _, item in rows_of_group])  # this process's own pickles
            rows_made = [(place, as_key(id), pickle.dumps(item)) for place, id, item in made]
            index.executemany("INSERT INTO made VALUES (?, ?, ?)", rows_made)
        yield from ((pickle.loads(item), bool(repeats)) for item, repeats in index.execute(_BY_PLACE))


def with_repeats(pairs: Iterator[tuple[bytes, T]]) -> Iterator[tuple[T, bool]]:
    """Each value in its place, and whether another has the same key."""
    with database() as index:
        index.execute("CREATE TABLE keys (key BLOB)")

        def chunks() -> Iterator[list[tuple[bytes, T]]]:
            while chunk := list(islice(pairs, _LONGEST_RUN)):
                index.executemany("INSERT INTO keys VALUES (?)", [(key,) for key, _ in chunk])
                yield chunk
            repeated.update(key for (key,) in index.execute("SELECT key FROM keys GROUP BY key HAVING count(*) > 1"))

        repeated: set[bytes] = set()
        for chunk in held_back(chunks()):
            yield from ((value, key in repeated) for key, value in chunk)


def held_back(items: Iterable[T]) -> Iterator[T]:
    """The same items, but none before the last has been made."""
    with tempfile.SpooledTemporaryFile(1 << 20) as held:
        count = 0
        for item in items:
            pickle.dump(item, held)
            count += 1
        held.seek(0)
        for _ in range(count):
            yield pickle.load(held)  # this process's own pickles


def _runs(pairs: Iterable[tuple[bytes, T]]) -> Iterator[tuple[bytes, bytes]]:
    """Neighbours with one key are stored together, so that a sorted table costs less."""
    for key, neighbours in groupby(pairs, itemgetter(0)):
        while run := [value for _, value in islice(neighbours, _LONGEST_RUN)]:
            yield key, pickle.dumps(run)


@contextmanager
def first_places() -> Iterator[Callable[[bytes, int], int]]:
    """A function that notes a key's place, and returns the place where it was first seen."""
    with database() as index:
        index.execute("CREATE TABLE places (key BLOB PRIMARY KEY, place INTEGER) WITHOUT ROWID")

        def note(key: bytes, place: int) -> int:
            if index.execute("INSERT OR IGNORE INTO places VALUES (?, ?)", (key, place)).rowcount:
                return place
            return int(index.execute("SELECT place FROM places WHERE key = ?", (key,)).fetchone()[0])

        yield note


def as_key(value: object) -> bytes:
    """The ids 7 and "7" are one, since a table cannot tell them apart."""
    return str(value).encode(errors="surrogatepass")
