"""A shop's file again, with new titles in its title cells and every other byte as it was."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from data_prep.errors import UserError
from data_prep.formats.disk_index import database
from data_prep.formats.exports import Export
from data_prep.formats.layout import Layout
from data_prep.formats.rewriting import feed, text
from data_prep.formats.rewriting.change import Change
from data_prep.formats.writers import compressed, ending

Put = Callable[[Sequence[int], str, str], object]


@dataclass(frozen=True)
class Rewriter:
    layout: Layout
    marks_titles: bool  # whether a Merchant feed gets them as `structured_title`, marked as generated

    @property
    def is_feed(self) -> bool:
        return isinstance(self.layout, Export) and self.layout.platform.is_feed

    def check(self, name: Path) -> None:
        table = self.layout.table
        if not self.layout.name_columns:
            raise UserError(f"{table.source.name}: has no column of products' names to write titles back to; use --out")
        if not (table.delimiter or table.sheet or table.is_feed):
            raise UserError(f"{table.source.name}: only CSV, TSV, xlsx and XML feeds are written back; use --out")
        if table.sheet and self.is_feed and self.marks_titles:
            raise UserError(f"{table.source.name}: to have its titles marked for Google, save it as TSV first")
        endings = (
            (".xlsx", ".xlsm")
            if table.sheet
            else (".xml", ".rss", ".atom")
            if table.is_feed
            else (".csv", ".tsv", ".txt")
        )
        if ending(name) not in ("", *endings):
            raise UserError(
                f"{name}: will have the format of {table.source.name}, so let it end in {' or '.join(endings)}"
            )

    @contextmanager
    def writing(self, path: Path, name: Path) -> Iterator[tuple[Put, Counter[str]]]:
        """A function that takes rows with their old and new title, in any order, and afterwards what became of them."""
        outcome, table, columns = Counter[str](), self.layout.table, self.layout.name_columns
        with database() as store:
            store.execute("CREATE TABLE changes (row INTEGER PRIMARY KEY, old TEXT, new TEXT)")

            def put(rows: Sequence[int], old: str, new: str) -> None:
                store.executemany("INSERT OR IGNORE INTO changes VALUES (?, ?, ?)", [(row, old, new) for row in rows])

            yield put, outcome
            changes = map(Change._make, store.execute("SELECT * FROM changes ORDER BY row"))
            marks = self.marks_titles and self.is_feed
            with path.open("wb") as raw, compressed(raw, name) as file:
                if table.sheet:
                    from data_prep.formats.rewriting import sheet

                    outcome.update(sheet.rewrite(table, columns[0], changes, file))
                elif table.is_feed:
                    outcome.update(feed.rewrite(table.source, changes, file, marks))
                else:
                    outcome.update(text.rewrite(table, columns, changes, file, marks))
