"""Read a shop's export by its platform's description."""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from data_prep.formats.categories import category_path
from data_prep.formats.column_names import IDENTIFIER, key
from data_prep.formats.families import Member, Shop, Slots
from data_prep.formats.layout import Entry, KnownLayout
from data_prep.formats.merchant import structured_title_text
from data_prep.formats.platforms import Columns, Pairs, Platform
from data_prep.formats.table import Row, Table
from data_prep.languages.lexicon import is_dummy
from data_prep.records import LONGEST_TEXT, IdKind, Record, parse_language
from data_prep.roles import known_roles
from data_prep.text.cleaning import clean_text

log = logging.getLogger("titlegen")

NAME = "name"
_PRESENT_TITLE = "present title"
_NEVER_LISTS = ("name", "brand", "maker", "model", "size")  # `AC/DC`, `32/34`
_UNKNOWN = ("other", "hidden", "code", "name")
# These codes stand in a feed of any language, and the grammar has the shopper's word for each.
_AS_CHILDREN = {"male": "boys", "female": "girls"}
_CHILDREN = re.compile("newborn|infant|toddler|kid|bab(?:y|ies)", re.IGNORECASE)
_cleaned = lru_cache(maxsize=1 << 12)(clean_text)


class Export(KnownLayout):
    may_repeat_ids = True

    def __init__(self, table: Table, platform: Platform) -> None:
        self.platform, self.description = platform, platform.name
        variants = platform.variants
        sites = [lang for lang, site in platform.sites.items() if site.search(" ".join(table.header))]
        table.lang = table.lang or next(iter(sites), None)
        table.header = [platform.plain(name) for name in table.header]
        self.table, self.keys = table, table.keys
        self._names = self._slot_names()
        self.row_is_product = not (variants.group and variants.share_name)  # where its titles are read as listings
        super().__init__(table)
        titles = self.found(platform.title)
        if titles and not (self.name_columns or self.roles["listing"] or titles[0] in self.roles["title"]):
            self.name_columns = titles if platform.is_feed else titles[:1]
            self.slots = dict.fromkeys(self.name_columns, NAME) | self.slots
        self._ids = self.roles["id"] if "id" in table.source.reading.columns else self.found(platform.id)
        self._product_ids, self._group = self.found(platform.product_id), self.found(variants.group)
        self._parent, self._parent_as = self.found(variants.parent), self._by_column(variants.parent_as)
        self._follows, self._skip = self._by_column(variants.follows), self._by_column(platform.skip)
        self._pairs = [found for pairs in platform.pairs for found in self._pair_columns(pairs)]
        self._children = self._pair_columns(variants.children) if variants.children else []
        self._inner_ids = () if "id" in table.source.reading.columns else self.matching(platform.inner_ids)
        self._describes = lru_cache(maxsize=1 << 12)(self._describes)  # type: ignore[method-assign]
        kinds = ("category", "type")
        self._categories = {column for column, slot in self.slots.items() if known_roles().described(slot) in kinds}
        self._above = 0  # the last row that is no variant
        self.used.update(self.slots, self._ids, [column for _, _, column in self._pairs])

    def found(self, patterns: Columns) -> list[int]:
        lang = parse_language(self.table.lang) if self.table.lang else r"\w\w"
        return [column for pattern in patterns for column in self.matching(pattern.replace("{lang}", lang))]

    def _by_column(self, by_pattern: dict[str, Any]) -> dict[int, Any]:
        return {column: value for pattern, value in by_pattern.items() for column in self.matching(pattern)}

    def _pair_columns(self, pairs: Pairs) -> list[tuple[Pairs, int, int]]:
        values = self.matching(pairs.values)
        names = self.matching(pairs.names) if pairs.names else values
        return [(pairs, name, value) for name, value in zip(names, values, strict=False)]

    def _slot_names(self) -> dict[int, str]:
        names = {column: slot for slot, patterns in self.platform.slots.items() for column in self.found(patterns)}
        for column, header in enumerate(self.table.header if self.platform.attributes else ()):
            found = self.platform.attributes and self.platform.attributes.search(header)
            if found and column not in names and self._describes(found["name"]):
                names[column] = found["name"] if self.platform.public else key(found["name"])
        return names

    def _describes(self, name: str) -> bool:
        """`Frame Material` does. `Material Supplier` doesn't, unless buyers see it anyway."""
        roles, words, private = known_roles(), key(name), self.platform.private
        if IDENTIFIER.search(words) or (private and private.search(words)):
            return False
        role = roles.look_up(name)[0]
        if self.platform.public:
            return role != "hidden"
        return role not in _UNKNOWN and role in (roles.described(name), roles.look_up(words.rpartition(" ")[2])[0])

    def columns_for(self, role: str) -> list[int]:
        if role == "id":
            return self.found(self.platform.product_id if not self.row_is_product else ()) + self.found(
                self.platform.id
            )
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
        return self._values(self.slots[column], text)

    def _values(self, slot: str, text: str) -> list[str]:
        if codes := self.platform.codes.get(slot):
            return [next((word for code, word in codes.items() if code.fullmatch(text)), text)]
        between = self.platform.between_values
        return between.split(text) if between and known_roles().look_up(slot)[0] not in _NEVER_LISTS else [text]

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
        left_out = self._skip | (self._follows if self.roles["listing"] else {})
        self.table.rows = self._without(self.table.rows, left_out)
        return super().records()

    def _without(self, rows: Iterable[Row], marks: dict[int, re.Pattern[str]]) -> Iterator[Row]:
        skipped = 0
        for row in rows:
            if marks and _is_marked(row.cells, marks):
                skipped += 1
            else:
                yield row
        if skipped:
            columns = ", ".join(f'"{self.table.header[column]}"' for column in marks)
            log.info(f"rows that get no title of their own, as {columns} shows: {skipped:,}")

    def shop(self) -> Shop | None:
        if self.roles["listing"]:
            return None
        shop, variants = super().shop() or Shop(NAME, {}), self.platform.variants
        return Shop(shop.name, shop.columns, variants.share_name, variants.derive_name, self.platform.longest_title)

    def member(self, row: Row, record: Record) -> Member:
        member, cells, variants = super().member(row, record), row.cells, self.platform.variants
        own_id, member.product_id = self._id(cells, self._ids), self._id(cells, self._product_ids)
        member.parent, member.group = _first(cells, self._parent), _first(cells, self._group)
        member.answers_to = [form.format(cells[at]) for at, form in self._parent_as.items() if cells[at] != ""]
        options, others, lists_choices = self._attributes(cells)
        follows = _is_marked(cells, self._follows)
        member.is_variant = follows or (bool(member.parent) and member.parent not in member.answers_to)
        if variants.share_name:
            self._above = self._above if follows else row.number
            member.is_variant |= bool(options and member.group) and not lists_choices
            member.parent = member.group = member.group or f"row {self._above}"
            member.option_names = {
                self._unnamed(at): _cleaned(str(cells[at])) for _, at, _ in self._pairs if cells[at] != ""
            }
        elif variants.children:
            member.children = dict(self._listed_children(cells))
            member.parent, member.answers_to = own_id[0] if own_id else "", list(member.children)
        if member.is_variant:
            member.options = options
        elif not variants.share_name:
            others |= options
        if others and not record.problem and not self.table.source.reading.slots:
            described = {slot: values for slot, values in others.items() if self._describes(slot)}
            record.slots = described | {**record.slots}
        is_own_first = member.is_variant or "id" in self.table.source.reading.columns
        given = own_id if member.is_variant else (is_own_first and own_id) or member.product_id or own_id
        record.id, record.id_kind = given or (record.id, "place")
        return member

    def _id(self, cells: list[Any], columns: list[int]) -> tuple[str, IdKind] | None:
        for column in columns:
            if cells[column] != "":
                is_inner = column in self._inner_ids or (column in self._product_ids and self.platform.inner_ids)
                return str(cells[column])[:LONGEST_TEXT], "other" if is_inner else "own"
        return None

    def _attributes(self, cells: list[Any]) -> tuple[Slots, Slots, bool]:
        """A row's options, its other attributes, and whether it lists all that a buyer can choose of any."""
        choices, lists_choices = self.platform.variants.choices, False
        options: Slots = {}
        others: Slots = {}
        for pairs, names, values in self._pairs:
            for name, value in _pairs(pairs, cells[names] or self._unnamed(names), cells[values]):
                if choices and choices.search(value):
                    lists_choices = True
                elif value and not is_dummy(value):
                    text = clean_text(value.replace("\\,", ","))
                    if pairs.are_options:
                        options[name] = (text,)
                    else:
                        others[name] = tuple(self._values(name, text))
        return options, others, lists_choices

    def _unnamed(self, column: int) -> str:
        return f"option #{column}"

    def _listed_children(self, cells: list[Any]) -> Iterator[tuple[str, Slots]]:
        for pairs, _, column in self._children:
            for child in filter(None, str(cells[column]).split("|")):
                if found := _pairs(pairs, "", child):
                    yield found[0][1], {name: (clean_text(value),) for name, value in found[1:]}


def _pairs(pairs: Pairs, name: Any, cell: Any) -> list[tuple[str, str]]:
    if cell == "":
        return []
    text = str(cell)[:LONGEST_TEXT]
    found = [(pair["name"], pair["value"]) for pair in pairs.packed.finditer(text)] if pairs.packed else [(name, text)]
    return [(_cleaned(str(name)[:LONGEST_TEXT]), value.strip()) for name, value in found]


def _first(cells: list[Any], columns: list[int]) -> str:
    return next((str(cells[column]) for column in columns if cells[column] != ""), "")


def _is_marked(cells: list[Any], marks: dict[int, re.Pattern[str]]) -> bool:
    return any(mark.fullmatch(str(cells[column])) for column, mark in marks.items())
