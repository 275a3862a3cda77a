"""The review sheet. Each row holds its record's input, so that the corrected sheet is a training file by itself."""

import re
from collections.abc import Mapping
from typing import Any

from data_prep.formats.layout import Entry, KnownLayout
from data_prep.formats.source import Reading
from data_prep.formats.table import Table
from data_prep.records import IdKind, Record

COLUMNS = ("id", "input", "title", "confidence", "flags", "corrected", "approved", "lang", "kind")
LONGEST_CELL = 32_000  # Excel holds 32,767 characters
_YES = {"x", "y", "yes", "j", "ja", "o", "oui", "ok", "okay", "1", "true", "wahr", "vrai", "approved", "✓", "✔", "✅"}
_NO = {"", "n", "no", "nein", "non", "0", "false", "falsch", "faux", "-", "rejected"}


def review_row(record: Record, result: Mapping[str, Any]) -> dict[str, Any]:
    own = {"input": input_text(record), "corrected": "", "approved": "", "lang": record.lang, "kind": record.kind}
    return {column: own[column] if column in own else result[column] for column in COLUMNS}


def input_text(record: Record) -> str:
    """A line for each listing or `slot: value`; of a very large set, as many as a cell holds."""
    slots = [f"{name.replace(': ', ' ')}: {value}" for name, values in record.slots.items() for value in values]
    text = "\n".join(record.listings or slots)
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL].rpartition("\n")[0]


class ReviewSheet(KnownLayout):
    """Only a corrected or approved row has a reference."""

    description = "a review sheet"

    @classmethod
    def recognises(cls, table: Table) -> bool:
        return {"id", "input", "title"} <= set(table.keys) and bool({"corrected", "approved"} & set(table.keys))

    def __init__(self, table: Table) -> None:
        table.source.reading = Reading()  # --column and --slots are meant for the files given with it
        super().__init__(table)

    def id_kind(self) -> IdKind:
        return "other"  # they may be row numbers, or changed by a spreadsheet

    def record(self, entry: Entry, number: int) -> Record:
        record = super().record(entry, number)
        record.reviewed = bool(record.references)
        return record

    def summary(self) -> str:
        return f"{self.description}; only its corrected and approved titles count"

    def entry(self, cells: list[Any]) -> Entry:
        row = {name: str(cell).strip() for name, cell in zip(self.keys, cells, strict=True)}
        corrected, mark = row.get("corrected", ""), row.get("approved", "").casefold().strip(".!\ufe0f")
        if not corrected and mark not in _YES | _NO:
            return {"problem": f"`approved` is {row['approved'][:40]!r}; write x there, or a title under `corrected`"}
        if corrected and corrected.casefold() in _YES | _NO:
            return {"problem": f'`corrected` is "{corrected}"; write a title there, and x or yes under `approved`'}
        title = corrected or (row["title"] if mark in _YES else None)
        entry = {"lang": row.get("lang"), "title": title}
        lines = [line for line in re.split("[\r\n]", row["input"]) if line.strip()]
        if (row.get("kind") or ("slots" if all(": " in line for line in lines) else "listings")) == "listings":
            return entry | {"listings": lines}
        slots: dict[str, list[str]] = {}
        for line in lines:
            name, colon, value = line.partition(": ")
            if not colon:
                return {"problem": "each line of `input` must be `slot: value`"}
            slots.setdefault(name, []).append(value)
        return entry | {"slots": slots}
