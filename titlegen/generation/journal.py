"""Finished batches, kept beside the output until it is whole, so that an interrupted run resumes."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from data_prep.errors import UserError
from data_prep.formats.disk_index import database
from data_prep.own_files import remove_leftovers
from titlegen.generation.batch import Batch

log = logging.getLogger("titlegen")


class Journal:
    """A batch is known by its records and by what wrote its titles, so nothing stale is ever taken up."""

    def __init__(self, store: sqlite3.Connection, fingerprint: str) -> None:
        self._store = store
        self._fingerprint = fingerprint.encode()

    def recall(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            if found := self._store.execute("SELECT results FROM done WHERE key = ?", (self._key(batch),)).fetchone():
                batch.results = orjson.loads(found[0])
            yield batch

    def remember(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            with self._store:
                row = (self._key(batch), orjson.dumps(batch.results))
                self._store.execute("INSERT OR IGNORE INTO done VALUES (?, ?)", row)
            yield batch

    def count(self) -> int:
        return int(self._store.execute("SELECT count(*) FROM done").fetchone()[0])

    def _key(self, batch: Batch) -> bytes:
        return hashlib.sha256(self._fingerprint + batch.digest).digest()


@contextmanager
def open_journal(out: Path, fingerprint: str) -> Iterator[Journal]:
    """It is removed when the block succeeds, or fails with nothing to keep."""
    path = out.with_name(f".{out.name}.resume")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove = False
    try:
        with database(path) as store:
            store.execute("PRAGMA locking_mode = EXCLUSIVE")
            if store.execute("SELECT 1 FROM sqlite_master WHERE tbl_name != 'done'").fetchone():
                raise sqlite3.DatabaseError
            store.executescript("BEGIN EXCLUSIVE; CREATE TABLE IF NOT EXISTS done (key BLOB UNIQUE, results BLOB); END")
            remove_leftovers(out)
            journal = Journal(store, fingerprint)
            if journal.count():
                log.info(f"resuming from {path}, wherever the records and the model are unchanged")
            try:
                yield journal
                remove = True
            finally:
                remove = remove or not journal.count()
    except sqlite3.DatabaseError:
        raise UserError(f"{path}: damaged, or not titlegen's; move it away, and the run starts afresh") from None
    finally:
        if remove:
            path.unlink()
