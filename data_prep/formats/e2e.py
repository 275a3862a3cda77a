"""The E2E challenge's CSV: a row for each meaning representation, such as `name[Aromi], food[Thai]`, and reference."""

import re
from typing import Any

from data_prep.formats.layout import Entry, KnownLayout
from data_prep.formats.table import Table
from data_prep.records import IdKind

PARTS = {"train": "trainset", "dev": "devset", "test": "testset_w_refs"}  # the files in the challenge's zip
_SLOT = re.compile(r"([^\[\],]+)\[([^\]]*)\]")


class MeaningRepresentations(KnownLayout):
    """One record for each meaning representation, which is also its id, with all its references."""

    description = "the E2E challenge's CSV"
    rows_share_ids = True

    @classmethod
    def recognises(cls, table: Table) -> bool:
        return "mr" in table.keys and "id" not in table.keys

    def columns_for(self, role: str) -> list[int]:
        return self.matching({"id": "mr", "title": "ref"}.get(role, role))

    def id_kind(self) -> IdKind:
        return "other"

    def entry(self, cells: list[Any]) -> Entry:
        slots: dict[str, list[str]] = {}
        for name, value in _SLOT.findall(str(cells[self.keys.index("mr")])):
            slots.setdefault(name.strip(), []).append(value)
        return {"lang": "en", "slots": slots, "title": self.values(cells, "title")}

    def merge(self, entries: list[Entry]) -> Entry:
        return entries[0] | {"title": [title for entry in entries for title in entry["title"]]}
