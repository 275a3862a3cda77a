"""Shopify's product CSV and eBay's item-specifics CSV."""

import re
from collections.abc import Iterator
from typing import Any

from data_prep.formats.column_names import IDENTIFIER, key
from data_prep.formats.layout import Entry, KnownLayout, names_category
from data_prep.formats.merchant import fit_gender_to_age
from data_prep.formats.table import Table
from data_prep.records import IdKind, Record
from data_prep.roles import known_roles


class ShopifyProducts(KnownLayout):
    """A product has a row for each variant and image. Its one title may say only what all variants share."""

    description = "Shopify's product CSV"
    has_own_titles = True
    rows_share_ids = True
    _NAMES = {
        "vendor": "brand",
        "type": "category",
        "product category": "category",
        "google shopping gender": "gender",
        "target gender": "gender",
        "fabric": "material",
    }
    _METAFIELD = re.compile(r"\(product\.metafields\.", re.IGNORECASE)
    _METAFIELD_ROLES = ("brand", "type", "name", "model", "gender", "color", "size", "material")

    @classmethod
    def recognises(cls, table: Table) -> bool:
        return bool(
            {"handle", "url handle"} & set(table.keys) and {"vendor", "option1 name", "variant sku"} & set(table.keys)
        )

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._options = {
            value: next(iter(self.matching(self.keys[value].replace("value", "name"))), value)
            for value in self.slots
            if self._is_option(value)
        }
        self._age_group = [column for column in range(len(self.keys)) if self._label(column).endswith("age group")]

    def id_kind(self) -> IdKind:
        return "other"

    def columns_for(self, role: str) -> list[int]:
        return self.matching("handle|url handle") if role == "id" else super().columns_for(role)

    def slot_columns(self) -> list[int]:
        metafields = [column for column, name in enumerate(self.table.header) if self._METAFIELD.search(name)]
        attributes = [
            column
            for column in metafields
            if (label := self._label(column)) == "pattern" or known_roles().described(label) in self._METAFIELD_ROLES
        ]
        own = [column for name in self._NAMES for column in self.matching(name)]
        return [*own, *self.matching(r"option\d value"), *attributes]

    def slot_name(self, column: int) -> str:
        return self._NAMES.get(self._label(column), self._label(column))

    def slot_values(self, column: int, text: str) -> list[str]:
        values = [value for whole in super().slot_values(column, text) for value in whole.split("; ")]
        return [value for value in values if column not in self.categories or names_category(value)]

    def entry(self, cells: list[Any]) -> Entry:
        entry = super().entry(cells)
        fit_gender_to_age(entry.get("slots", {}), (cells[column] for column in self._age_group))
        return entry | {"options": {self.slots[value]: cells[name] for value, name in self._options.items()}}

    def merge(self, entries: list[Entry]) -> Entry:
        merged = super().merge(entries)
        slots = merged.get("slots", {})
        varying = set()
        for option, name in merged["options"].items():
            values = {str(entry["slots"][option]) for entry in entries if option in entry["slots"]}
            first = slots.pop(option, [])
            if len(values) > 1:
                varying.add(key(str(name)))
            elif name and first != ["Default Title"]:
                slots.pop(key(str(name)), None)  # a metafield that says the same
                slots[name] = first
        merged["slots"] = {name: values for name, values in slots.items() if name not in varying}
        for name in {"category", "gender"} & merged["slots"].keys():
            del merged["slots"][name][1:]  # a second column's word for the same thing
        return merged

    def _is_option(self, column: int) -> bool:
        return bool(re.fullmatch(r"option\d value", self.keys[column]))

    def _label(self, column: int) -> str:
        return key(self._METAFIELD.split(self.table.header[column])[0])


class EbayListings(KnownLayout):
    """File Exchange and Seller Hub templates, whose `C:` columns are the item specifics."""

    description = "eBay's item specifics"
    has_own_titles = True
    row_is_product = True
    _SPECIFIC = re.compile(r"\*?\s*[Cc]:\s*")
    _SITES = {  # the Trading API's names
        "en": "US|eBayMotors|UK|Ireland|Canada|Australia|India|Malaysia|Philippines|Singapore",
        "de": "Germany|Austria|Switzerland",
        "fr": "France|Belgium_French|CanadaFrench",
        "nl": "Netherlands|Belgium_Dutch",
        "it": "Italy",
        "es": "Spain",
        "pl": "Poland",
    }
    _PAPERWORK = re.compile(
        r"\b(?:country|herstellungsland|ursprungsland|pays|warranty|\w*garantie|prop 65|unit (?:type|quantity)"
        r"|masseinheit|anzahl der einheiten|unite de mesure|custom bundle|modified item|personali[sz]\w*|date|datum)\b"
    )

    @classmethod
    def recognises(cls, table: Table) -> bool:
        return any(map(cls._SPECIFIC.match, table.header))

    def __init__(self, table: Table) -> None:
        # `Country` is where the goods are, not where they are sold.
        for lang, sites in self._SITES.items():
            if re.search(rf"Site ?ID=(?:{sites})\b", " ".join(table.header), re.IGNORECASE):
                table.lang = lang
        super().__init__(table)

    def columns_for(self, role: str) -> list[int]:
        if role == "id":
            return [*self.matching("custom ?label(?: sku)?|sku"), *self.matching("id|item ?id|item number")]
        return super().columns_for(role)

    def id_kind(self) -> IdKind:
        return "other" if self.roles["id"] == self.matching("item ?id|item number")[:1] else "own"

    def slot_columns(self) -> list[int]:
        """Buyers see every item specific, so none is private."""
        specifics = [column for column, name in enumerate(self.table.header) if self._SPECIFIC.match(name)]
        wanted = [
            column
            for column in specifics
            if known_roles().look_up(self.table.header[column])[0] != "hidden"
            and not any(pattern.search(self.keys[column]) for pattern in (IDENTIFIER, self._PAPERWORK))
        ]
        return [*self.matching("category(?: name)?"), *wanted]

    def slot_name(self, column: int) -> str:
        return (
            "category"
            if self.keys[column].startswith("category")
            else self._SPECIFIC.sub("", self.table.header[column])
        )

    def slot_values(self, column: int, text: str) -> list[str]:
        if self.slots[column] == "category":
            leaf = text.rpartition("/" if text.startswith("/") else ">")[2].strip()
            return [leaf] if names_category(leaf) else []
        return text.split("|")

    def entry(self, cells: list[Any]) -> Entry:
        entry = super().entry(cells)
        slots = entry.get("slots", {})
        kind = next((name for name in slots if name.casefold() in ("type", "produktart")), None)
        if kind and not slots.get("category"):  # most files give the category only as a number
            slots["category"] = slots.pop(kind)
        return entry

    def records(self) -> Iterator[Record]:
        """A variation's row belongs to the listing above it, which has the one title."""
        relationship = self.matching("relationship")
        self.table.rows = (
            row
            for row in self.table.rows
            if not any(str(row.cells[column]).lower() in ("variation", "compatibility") for column in relationship)
        )
        return super().records()
