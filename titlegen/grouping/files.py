"""Group the offers of a file, in any format that holds rows."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import Reading, read_content
from data_prep.formats import disk_index
from data_prep.formats.source import open_source
from data_prep.formats.table import Table, table_of_mappings
from data_prep.records import MOST_LISTINGS, Record, check_language, parse_record
from titlegen.grouping.columns import Row, Rows, find_columns
from titlegen.grouping.rows import group_on_disk

log = logging.getLogger("titlegen")


def group_file(path: Path, reading: Reading, earlier: Path | None = None, split_colours: bool = False) -> Iterator[Row]:
    """The rows of `earlier`, then those of `path`, each with its product's id."""
    with ExitStack() as stack:
        new = stack.enter_context(open_rows(path, reading))
        old = stack.enter_context(open_rows(earlier, Reading())) if earlier else Rows("", [], [])
        yield from group_on_disk(new, _logged_columns(new, reading), old, split_colours)


def grouped_records(path: Path, lang: str | None, reading: Reading) -> Iterator[Record]:
    """A record of listings for each product, as `read_records` would find them in what `titlegen group` writes."""
    check_language(lang)
    with open_rows(path, reading) as table:
        roles = _logged_columns(table, reading)
        keyed = (
            (disk_index.as_key(row["id"]), (row["id"], row["listing"], row.get(roles.get("lang", ""))))
            for row in group_on_disk(table, roles, Rows("", [], []), split_colours=False)
        )
        for members in disk_index.group(keyed, reading.expect or (lambda total: None)):
            ids, listings, tags = zip(*members, strict=True)
            spoken = Counter(str(tag) for tag in tags if tag)
            most_spoken = max(spoken.items(), key=itemgetter(1))[0] if spoken else None
            yield parse_record({"id": ids[0], "listings": listings[:MOST_LISTINGS], "lang": most_spoken}, lang=lang)


@contextmanager
def open_rows(path: Path, reading: Reading) -> Iterator[Rows]:
    """With every cell as the file has it. A row that cannot be written back whole stops the run."""
    if reading.slots:
        raise UserError("--slots: offers are grouped by their titles, and have no slots")
    with open_source(path, replace(reading, expect=None)) as source:
        content = read_content(source, float)
        if isinstance(content, Table):
            header = _distinct(content.header)
            rows = Rows(source.name, header, _table_rows(content, header))
        else:
            header = table_of_mappings(source, content).header
            rows = Rows(source.name, header, _objects(source.name, content()))
        if not header:
            raise UserError(f"{source.name}: holds no offers; check the export")
        yield rows


def _logged_columns(table: Rows, reading: Reading) -> dict[str, str]:
    roles = find_columns(table, reading.columns)
    log.info(f"{table.name}: offers with " + "; ".join(f'{role}: "{name}"' for role, name in roles.items()))
    return roles


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for name in header:
        while name in names:
            name += "_"
        names[name] = None
    return list(names)


def _table_rows(table: Table, header: list[str]) -> Iterator[Row]:
    for row in table.rows:
        if row.problem:
            raise UserError(f"{table.source.name}: {row.problem}")
        yield dict(zip(header, row.cells, strict=True))


def _objects(name: str, values: Iterable[Any]) -> Iterator[Row]:
    for number, value in enumerate(values, 1):
        if not isinstance(value, dict):
            problem = value.problem if isinstance(value, Record) else f"record {number} is not an object"
            raise UserError(f"{name}: {problem}")
        yield value
