"""Rows of offers in, and the same rows out with their products' ids."""

import logging
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import IO, Any

import orjson

from data_prep.errors import UserError
from data_prep.formats import column_names
from data_prep.formats.column_names import key
from data_prep.formats.table import unpacked
from data_prep.records import LONGEST_TEXT
from titlegen.generation.workers import usable_cores
from titlegen.grouping.columns import Row, Rows, find_columns, read_confidence
from titlegen.grouping.offers import parse_offer
from titlegen.grouping.products import Listed, find_products

log = logging.getLogger("titlegen")


def group(
    offers: Iterable[str | Mapping[str, Any]],
    *,
    columns: Mapping[str, str] | None = None,
    earlier: Iterable[Mapping[str, Any]] = (),
    split_colours: bool = False,
) -> list[Row]:
    """The same rows in the same order, each with its product's `id` and a `confidence`.

    An offer is a title, or a dict. `columns` names the key of a `listing`, `gtin`, `mpn`, `brand` or `seller` that is
    not found by itself. With an `earlier` result, its rows come first and keep their ids.
    """
    if isinstance(offers, str | Mapping):
        raise UserError("offers must be an iterable of titles or dicts; put a single offer in a list")
    new, old = _as_rows("offers", offers), _as_rows("earlier", earlier)
    if not new.rows:
        return list(old.rows)
    roles = find_columns(new, columns or {})
    answers = find_products(chain(_listed_earlier(old, roles), _listed(new, roles)), split_colours)
    return list(_answered(old.rows, new, roles, answers))


def group_on_disk(new: Rows, roles: Mapping[str, str], earlier: Rows, split_colours: bool) -> Iterator[Row]:
    """As `group`, on all cores, for rows that can be read only once and may be too many to hold."""
    with tempfile.TemporaryFile() as old_copy, tempfile.TemporaryFile() as new_copy:
        listed = chain(_listed_earlier(_copying(earlier, old_copy), roles), _listed(_copying(new, new_copy), roles))
        answers = find_products(listed, split_colours, workers=usable_cores())
        if not new_copy.tell():
            raise UserError(f"{new.name}: holds no offers; check the export")
        old_copy.seek(0)
        new_copy.seek(0)
        sizes = Counter[str]()
        for row in _answered(
            map(orjson.loads, old_copy), new._replace(rows=map(orjson.loads, new_copy)), roles, answers
        ):
            sizes[row["id"]] += 1
            yield row
        alone = sum(size == 1 for size in sizes.values())
        log.info(f"offers: {sizes.total():,}; products: {len(sizes):,}; with a single offer: {alone:,}")


def _as_rows(name: str, offers: Iterable[Any]) -> Rows:
    rows = []
    for number, offer in enumerate(offers, 1):
        if not isinstance(offer, str | Mapping):
            raise UserError(f"{name}: number {number} is neither a title nor a dict")
        rows.append({"listing": offer} if isinstance(offer, str) else dict(offer))
    return Rows(name, [column for column in dict.fromkeys(chain(*rows)) if isinstance(column, str)], rows)


def _copying(table: Rows, copy: IO[bytes]) -> Rows:
    def rows() -> Iterator[Row]:
        for number, row in enumerate(table.rows, 1):
            try:
                copy.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
            except orjson.JSONEncodeError as error:
                remedy = "name the file's --encoding" if "surrogate" in str(error) else "leave that column out"
                raise UserError(f"{table.name}: offer {number} cannot be written back ({error}); {remedy}") from None
            yield row

    return table._replace(rows=rows())


def _listed(table: Rows, roles: Mapping[str, str], id_column: str = "") -> Iterator[Listed]:
    columns = [roles.get(role) for role in ("listing", "gtin", "mpn", "brand", "seller")]
    for number, row in enumerate(table.rows, 1):
        title, gtin, mpn, brand, seller = (
            _text(row.get(column), table, number) if column else "" for column in columns
        )
        earlier = _text(row.get(id_column), table, number) if id_column else ""
        if id_column and not earlier:
            raise UserError(f"{table.name}: offer {number} has no id; add only to what `titlegen group` wrote")
        yield Listed(parse_offer(title, gtin, mpn, brand, earlier), seller, zlib.crc32(repr(row).encode()))


def _listed_earlier(table: Rows, roles: Mapping[str, str]) -> Iterator[Listed]:
    if not table.header:
        return iter(())
    if not {"id", "confidence"} <= set(table.header):
        raise UserError(f"{table.name}: has no `id` and `confidence`; add only to what `titlegen group` wrote")
    same = {role: name for role, name in roles.items() if name in table.header and role != "listing"}
    return _listed(table, find_columns(table, same), "id")


def _text(cell: Any, table: Rows, number: int) -> str:
    if isinstance(value := unpacked(cell), list | tuple):
        if len(value) > 1:
            raise UserError(f"{table.name}: offer {number} has a list of several values; give each offer a row")
        value = value[0] if value else None
    return "" if value is None or value != value else str(value)[:LONGEST_TEXT]  # pandas writes a gap as NaN


def _answered(
    earlier: Iterable[Row], new: Rows, roles: Mapping[str, str], answers: Iterator[tuple[str, float]]
) -> Iterator[Row]:
    """`generate` looks for the columns `id` and `listing`, so the file's own of those names are renamed."""
    for row, _ in zip(earlier, answers, strict=False):
        yield row | {"confidence": read_confidence(row)}
    listing, renamed = roles["listing"], {}
    for name in new.header:
        is_taken = key(name) in ("id", "confidence") or column_names.ROLES["listing"].fullmatch(key(name))
        if is_taken and not name == listing == "listing":
            renamed[name] = f"old_{name}"
            while renamed[name] in new.header:
                renamed[name] = f"old_{renamed[name]}"
    for row, (product, confidence) in zip(new.rows, answers, strict=True):
        cells = {renamed.get(name, name): cell for name, cell in row.items()}
        yield {"id": product, "confidence": confidence, "listing": row.get(listing), **cells}
