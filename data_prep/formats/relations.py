"""What a row of an export says of its place among the others: its id, its product, its options."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar

from data_prep.formats.families import Member, Slots
from data_prep.formats.platforms import Columns, Pairs, Platform
from data_prep.formats.table import Row, Table
from data_prep.languages.lexicon import is_dummy
from data_prep.records import LONGEST_TEXT, IdKind, parse_language
from data_prep.text.cleaning import clean_text

T = TypeVar("T")

# With more digits, a spreadsheet has rounded some away. A leading zero makes a code.
_WHOLE = re.compile(r"[1-9]\d{0,17}\.0|\d(?:\.\d{1,9})?E\+0\d|[０-９]{1,18}")
_cleaned = lru_cache(maxsize=1 << 12)(clean_text)


def columns(table: Table, patterns: Columns) -> list[int]:
    lang = parse_language(table.lang) if table.lang else r"\w\w"
    return [column for pattern in patterns for column in table.matching(pattern.replace("{lang}", lang))]


def by_column(table: Table, by_pattern: Mapping[str, T]) -> dict[int, T]:
    return {column: value for pattern, value in by_pattern.items() for column in table.matching(pattern)}


def whole(cell: Any) -> str:
    """A data frame writes the numbers of a column with gaps as `12.0`, and a spreadsheet may write `1.2E+01`."""
    text = str(cell)
    if _WHOLE.fullmatch(text) and (number := Decimal(text)) == int(number):
        return str(int(number))
    return text


def is_marked(cells: list[Any], marks: Mapping[int, re.Pattern[str]]) -> bool:
    return any(mark.fullmatch(str(cells[column])) for column, mark in marks.items())


class Relations:
    def __init__(self, table: Table, platform: Platform, given_ids: list[int]) -> None:
        """`given_ids` is the column that the user named as the id, if any."""
        self._platform, self._variants, variants = platform, platform.variants, platform.variants
        self._has_given_ids = bool(given_ids)
        self._ids, self._product_ids = given_ids or columns(table, platform.id), columns(table, platform.product_id)
        self._inner_ids = set(table.matching(platform.inner_ids)) - set(given_ids)
        self._group, self._parent = columns(table, variants.group), columns(table, variants.parent)
        self._parent_as, self._follows = by_column(table, variants.parent_as), by_column(table, variants.follows)
        self._pairs = _pair_columns(table, platform.pairs)
        self._children = _pair_columns(table, filter(None, [variants.children]))
        self._above = 0  # the last row that is no variant
        self.used = {*self._ids, *self._product_ids, *self._group, *self._parent, *self._follows}
        self.used.update(column for _, *pair in (*self._pairs, *self._children) for column in pair)

    def relate(self, member: Member, row: Row) -> Slots:
        """Fill in the member, and return the row's attributes that are no options."""
        cells, record = row.cells, member.record
        own_id, member.product_id = self._id(cells, self._ids), self._id(cells, self._product_ids)
        member.parent, member.group = _first(cells, self._parent), clean_text(_first(cells, self._group))
        member.answers_to = [form.format(whole(cells[at])) for at, form in self._parent_as.items() if cells[at] != ""]
        options, others, lists_choices = self._attributes(cells)
        follows = is_marked(cells, self._follows)
        member.is_variant = follows or (bool(member.parent) and member.parent not in member.answers_to)
        if self._variants.share_name:
            self._above = self._above if follows else row.number
            member.is_variant |= bool(options and member.group) and not lists_choices
            member.parent = member.group = member.group or f"row {self._above}"
            member.option_names = {_unnamed(at): _cleaned(str(cells[at])) for _, at, _ in self._pairs if cells[at]}
        elif self._children:
            member.children = dict(self._listed_children(cells))
            member.parent, member.answers_to = own_id[0] if own_id else "", list(member.children)
        given = own_id if member.is_variant else (self._has_given_ids and own_id) or member.product_id or own_id
        record.id, record.id_kind = given or (record.id, "place")
        if member.is_variant:
            member.options = options
        elif not self._variants.share_name:
            others |= {name: values for name, values in options.items() if not is_dummy(values[0])}
        return others

    def _id(self, cells: list[Any], candidates: list[int]) -> tuple[str, IdKind] | None:
        for column in candidates:
            if cells[column] != "":
                return str(cells[column])[:LONGEST_TEXT], "other" if column in self._inner_ids else "own"
        return None

    def _attributes(self, cells: list[Any]) -> tuple[Slots, Slots, bool]:
        """A row's options, its other attributes, and whether it lists all that a buyer can choose of any."""
        choices, lists_choices = self._variants.choices, False
        options: Slots = {}
        others: Slots = {}
        for pairs, names, values in self._pairs:
            name_cell = (cells[names] if pairs.names else "") or _unnamed(names)
            for name, value in (
                _pairs(pairs, name_cell, cells[values]) if pairs.names or pairs.packed or not options else ()
            ):
                text = _cleaned(value.replace("\\,", ","))
                if choices and choices.search(value):
                    lists_choices = True
                elif pairs.are_options and text.casefold() not in ("", self._variants.no_option.casefold()):
                    options[name] = (text,)
                elif text and not is_dummy(text):
                    others[name] = tuple(self._platform.values(name, text))
        return options, others, lists_choices

    def _listed_children(self, cells: list[Any]) -> Iterator[tuple[str, Slots]]:
        for pairs, _, column in self._children:
            for child in str(cells[column]).split("|"):
                if found := _pairs(pairs, "", child):
                    yield found[0][1], {name: (_cleaned(value),) for name, value in found[1:] if value}


def _pair_columns(table: Table, described: Iterable[Pairs]) -> list[tuple[Pairs, int, int]]:
    """Each with a column of names and one of values."""
    return [
        (pairs, names, values)
        for pairs in described
        for names, values in zip(
            table.matching(pairs.names or pairs.values), table.matching(pairs.values), strict=False
        )
    ]


def _unnamed(column: int) -> str:
    """Shopify names a product's options only in its first row."""
    return f"option #{column}"


def _pairs(pairs: Pairs, name: Any, cell: Any) -> list[tuple[str, str]]:
    if cell == "":
        return []
    text = str(cell)[:LONGEST_TEXT]
    found = [(pair["name"], pair["value"]) for pair in pairs.packed.finditer(text)] if pairs.packed else [(name, text)]
    return [(_cleaned(str(name)[:LONGEST_TEXT]), value.strip()) for name, value in found]


def _first(cells: list[Any], candidates: list[int]) -> str:
    return next((whole(cells[column]) for column in candidates if cells[column] != ""), "")
