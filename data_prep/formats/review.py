"""The review sheet. Each row holds its record's input, so that the corrected sheet is a training file by itself."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from data_prep.formats.categories import last_level
from data_prep.formats.column_names import key
from data_prep.formats.layout import Entry, KnownLayout
from data_prep.formats.source import Reading
from data_prep.formats.table import Table
from data_prep.records import IdKind, Kind, Product, Record
from data_prep.roles import known_roles, name_key
from data_prep.text.cleaning import clean_text

# The last is a digest of its row, which shows later whether anyone has written in the sheet.
COLUMNS = (
    "id",
    "input",
    "title",
    "confidence",
    "flags",
    "corrected",
    "approved",
    "lang",
    "kind",
    "explanation",
    "check",
)
PRODUCT_COLUMNS = ("id", "input", "old_title", "title", "added", "removed", *COLUMNS[3:])
PRODUCT = "product"  # under `kind`, for slots of which the first is a name
LONGEST_CELL = 32_000  # Excel holds 32,767 characters
_YES = {"x", "y", "yes", "j", "ja", "o", "oui", "ok", "okay", "1", "true", "wahr", "vrai", "approved", "✓", "✔", "✅"}
_NO = {"", "n", "no", "nein", "non", "0", "false", "falsch", "faux", "-", "rejected"}


def review_rows(
    chosen: Sequence[tuple[Record, Mapping[str, Any]]], explain: Callable[[str], str]
) -> Iterator[dict[str, Any]]:
    """A row for each record and its result. `explain` puts a flag into words."""
    columns = PRODUCT_COLUMNS if any("old_title" in result for _, result in chosen) else COLUMNS
    for record, result in chosen:
        own = {"input": input_text(record), "corrected": "", "approved": "", "lang": record.lang}
        own |= {"kind": PRODUCT if record.product else record.kind, "old_title": result.get("old_title", "")}
        own |= {change: "\n".join(result.get(change, ())) for change in ("added", "removed")}
        own["explanation"] = "\n".join(map(explain, result["flags"]))
        cells = [own[column] if column in own else result[column] for column in columns[:-1]]
        yield dict(zip(columns, [*cells, _check(cells, len(chosen))], strict=True))


def is_untouched(table: Table) -> bool:
    """Whether it is known to hold nothing but what `review_rows` gave. Sheets from before `check` never are."""
    if tuple(table.header) not in (COLUMNS, PRODUCT_COLUMNS):
        return False
    rows = list(table.rows)
    if not rows or rows[-1].number > len(rows) + 1:  # there is something above the header
        return False
    if any(row.problem or row.unreadable or row.cells[-1] != _check(row.cells[:-1], len(rows)) for row in rows):
        return False
    if not table.source.is_workbook():
        return True
    from data_prep.formats.workbook import has_marks

    return not has_marks(table.source)


def _check(cells: Sequence[Any], rows: int) -> str:
    """The same in every format. It starts with a letter, or a spreadsheet might take it for a number."""
    texts = [", ".join(cell) if isinstance(cell, list) else "" if cell is None else str(cell) for cell in cells]
    described = ascii([rows, *(text.removesuffix(".0").split() for text in texts)])
    return f"c{hashlib.sha256(described.encode()).hexdigest()[:8]}"


def input_text(record: Record) -> str:
    """A line for each listing or `slot: value`; of a very large set, as many as a cell holds."""
    slots = [f"{name.replace(': ', ' ')}: {value}" for name, values in record.slots.items() for value in values]
    text = "\n".join(record.listings or slots)
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL].rpartition("\n")[0]


def is_as_recorded(record: Record, row: Record) -> bool:
    """Whether a record still has what a sheet's row recorded of it, whatever it has gained since."""
    if record.product and row.listings == (record.product.title,):
        return True  # its title was read as a listing then
    names = recorded_names(row)
    if record.product and record.product.title in (*row.references, row.product and row.product.proposed):
        names -= {_label(next(iter(record.slots)))}  # that row's title has since been written back
    return as_recorded(record, names) == as_recorded(row, names)


def recorded_names(row: Record) -> frozenset[str]:
    """Of its slots, except prices and the like, which change and are in no title."""
    return frozenset(_label(name) for name in row.slots if not known_roles().is_bookkeeping(name))


def as_recorded(record: Record, names: Collection[str]) -> frozenset[str]:
    """Its listings, or its values under these names. An older sheet may have recorded a column that is now withheld,
    and only a category's last level."""
    if record.listings:
        return frozenset(input_text(record).split("\n"))
    facts = record.product.facts if record.product else {}
    columns = (
        (_label(name), values) for slots in (record.slots, facts, record.withheld) for name, values in slots.items()
    )
    lines = ((name, last_level(value)) for name, values in columns if name in names for value in values)
    return frozenset(map("\n".join, lines))


@lru_cache(maxsize=1 << 12)
def _label(name: str) -> str:
    return name_key(name.replace(": ", " "))


class ReviewSheet(KnownLayout):
    """Only a corrected or approved row has a reference."""

    description = "a review sheet"

    @classmethod
    def recognises(cls, table: Table) -> bool:
        return {"id", "input", "title"} <= set(table.keys) and bool({"corrected", "approved"} & set(table.keys))

    def __init__(self, table: Table) -> None:
        table.source.reading = Reading()  # --column and --slots are meant for the files given with it
        super().__init__(table)
        self.used.update(self.matching("input|title|corrected|approved"))
        # Cells past the header are someone's notes, unless a separator in a title has moved `kind` from its place.
        kinds = self.matching("kind")
        table.rows = (
            row._replace(problem=None)
            if any(row.cells[column] in (*get_args(Kind), PRODUCT) for column in kinds)
            else row
            for row in table.rows
        )

    def id_kind(self) -> IdKind:
        return "other"  # they may be row numbers, or changed by a spreadsheet

    def record(self, entry: Entry, number: int) -> Record:
        record = super().record(entry, number)
        record.reviewed = bool(record.references)
        if entry.get("old_title") is not None and record.slots:
            record.product = Product(clean_text(entry["old_title"]), proposed=clean_text(entry["proposed"]))
        return record

    def summary(self) -> str:
        return f"{self.description}; only its corrected and approved titles count"

    def entry(self, cells: list[Any]) -> Entry:
        row = {name: str(cells[self.keys.index(name)]).strip() for name in self.keys}  # of two with one name, the first
        corrected, mark = row.get("corrected", ""), row.get("approved", "").casefold().strip(".!\ufe0f")
        if not corrected and mark not in _YES | _NO:
            return {"problem": f"`approved` is {row['approved'][:40]!r}; write x there, or a title under `corrected`"}
        if corrected and corrected.casefold() in _YES | _NO:
            return {"problem": f'`corrected` is "{corrected}"; write a title there, and x or yes under `approved`'}
        title = corrected or (row["title"] if mark in _YES else None)
        entry = {"lang": row.get("lang"), "title": title}
        lines = [line for line in re.split("[\r\n]", row["input"]) if line.strip()]
        kind = key(row.get("kind", ""))
        if kind == "listings" or (kind not in ("slots", PRODUCT) and not all(": " in line for line in lines)):
            return entry | {"listings": lines}
        slots: dict[str, list[str]] = {}
        for line in lines:
            name, colon, value = line.partition(": ")
            if not colon:
                return {"problem": "each line of `input` must be `slot: value`"}
            slots.setdefault(name, []).append(value)
        return entry | {
            "slots": slots,
            "old_title": row.get("old_title", "") if kind == PRODUCT else None,
            "proposed": row["title"],
        }
