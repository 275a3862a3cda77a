"""Read a shop's export by its platform's description."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from data_prep.formats.categories import category_path
from data_prep.formats.column_names import key
from data_prep.formats.families import Member, Shop
from data_prep.formats.layout import Entry, KnownLayout
from data_prep.formats.merchant import structured_title_text
from data_prep.formats.platforms import Platform
from data_prep.formats.relations import Relations, by_column, columns, is_marked, whole
from data_prep.formats.table import Row, Table
from data_prep.languages.lexicon import is_dummy
from data_prep.records import IdKind, Record
from data_prep.roles import known_roles

log = logging.getLogger("titlegen")

NAME = "name"
_PRESENT_TITLE = "present title"
_TRAILING_ZEROS = re.compile(r"\.0+$|(?<=\.\d)0+$|(?<=\.\d\d)0+$|(?<=\.\d{3})0+$")
# These codes stand in a feed of any language, and the grammar has the shopper's word for each.
_AS_CHILDREN = {"male": "boys", "female": "girls"}
_CHILDREN = re.compile("newborn|infant|toddler|kid|bab(?:y|ies)", re.IGNORECASE)


class Export(KnownLayout):
    may_repeat_ids = True

    def __init__(self, table: Table, platform: Platform) -> None:
        self.platform, self.description = platform, platform.name
        sites = [lang for lang, site in platform.sites.items() if site.search(" ".join(table.header))]
        table.lang = table.lang or next(iter(sites), None)
        table.header = [platform.plain(name) for name in table.header]
        self._describes = lru_cache(maxsize=1 << 12)(platform.describes)
        self._names = self._slot_names(table)
        self.row_is_product = not (platform.variants.group and platform.variants.share_name)
        super().__init__(table)
        titles = columns(table, platform.title)
        if titles and not (self.name_columns or self.roles["listing"] or titles[0] in self.roles["title"]):
            self.name_columns = titles if platform.is_feed else titles[:1]
            self.slots = dict.fromkeys(self.name_columns, NAME) | self.slots
        kinds = ("category", "type")
        self._categories = {column for column, slot in self.slots.items() if known_roles().described(slot) in kinds}
        beside = ((column, self.matching(f"{self.keys[column]} unit")) for column in self.slots if platform.units)
        self._units = {column: found[0] for column, found in beside if found}
        self._relations = Relations(table, platform, self.roles["id"] * ("id" in table.source.reading.columns))
        self.used.update(self.slots, () if self.roles["listing"] else self._relations.used)

    def _slot_names(self, table: Table) -> dict[int, str]:
        platform = self.platform
        names = {column: slot for slot, patterns in platform.slots.items() for column in columns(table, patterns)}
        for column, header in enumerate(table.header):
            found = platform.attributes and platform.attributes.search(header)
            if found and column not in names and self._describes(found["name"]):
                names[column] = found["name"] if platform.public else key(found["name"])
        return names

    def columns_for(self, role: str) -> list[int]:
        if role == "id":
            return columns(self.table, self.platform.product_id * (not self.row_is_product) + self.platform.id)
        return super().columns_for(role) if role == "lang" else []

    def id_kind(self) -> IdKind:
        return "other" if set(self.roles["id"]) & set(self.matching(self.platform.inner_ids)) else "own"

    def slot_columns(self) -> list[int]:
        return list(self._names)

    def slot_name(self, column: int) -> str:
        return self._names.get(column) or self.table.header[column]

    def slot_values(self, column: int, text: str) -> list[str]:
        if self.keys[column] == "structured title":
            return [structured_title_text(text)]
        if column in self._categories:
            return [category_path(text, self.platform.between_levels, self.platform.several_categories)]
        return self.platform.values(self.slots[column], text if column in self.name_columns else whole(text))

    def entry(self, cells: list[Any]) -> Entry:
        """Of several columns for one slot, the first that says something counts."""
        entry = {"lang": next((cells[column] for column in self.roles["lang"]), None) or self.table.lang}
        entry["title"] = self.values(cells, "title")
        if self.roles["listing"]:
            return entry | {"listings": self.values(cells, "listing")}
        slots: dict[str, list[Any]] = {}
        for column, name in self.slots.items():
            if cells[column] != "" and name not in slots:
                values = [value for value in self.cell_values(column, cells[column]) if value != ""]
                if column in self._units and (unit := self.platform.units.get(cells[self._units[column]])):
                    values = [f"{_TRAILING_ZEROS.sub('', str(cells[column]))} {unit}"]
                if values and (name == NAME or not is_dummy(str(values[0]))):
                    slots[name] = values
        ages = slots.pop("age group", ()) if "age group" not in self.named else ()
        if "gender" in slots and any(_CHILDREN.match(str(age)) for age in ages):  # `female` is worded as `Women's`
            slots["gender"] = [_AS_CHILDREN.get(str(value).lower(), value) for value in slots["gender"]]
        return entry | {"slots": slots}

    def record(self, entry: Entry, number: int) -> Record:
        record = super().record(entry, number)
        if record.slots and record.references:
            record.withheld = {_PRESENT_TITLE: record.references}  # it tells pages with the same slots apart
        return record

    def records(self) -> Iterator[Record]:
        left_out = self.platform.skip, self.platform.variants.follows if self.roles["listing"] else {}
        for marks in filter(None, (by_column(self.table, marks) for marks in left_out)):
            self.table.rows = self._without(self.table.rows, marks)
        return super().records()

    def _without(self, rows: Iterable[Row], marks: dict[int, re.Pattern[str]]) -> Iterator[Row]:
        skipped = 0
        for row in rows:
            if is_marked(row.cells, marks):
                skipped += 1
            else:
                yield row
        if skipped:
            named = ", ".join(f'"{self.table.header[column]}"' for column in marks)
            log.info(f"rows that get no title of their own, as {named} shows: {skipped:,}")

    def shop(self) -> Shop | None:
        if self.roles["listing"]:
            return None
        shop, variants = super().shop() or Shop(NAME, {}), self.platform.variants
        return replace(
            shop,
            filters={self.slots.get(column, "") for column in columns(self.table, self.platform.filters)},
            shares_name=variants.share_name,
            derives_name=variants.derive_name,
            longest_title=self.platform.longest_title,
        )

    def member(self, row: Row, record: Record) -> Member:
        member = super().member(row, record)
        attributes = self._relations.relate(member, row)
        if attributes and not record.problem and not self.table.source.reading.slots:
            record.slots = {slot: values for slot, values in attributes.items() if self._describes(slot)} | {
                **record.slots
            }
        return member
