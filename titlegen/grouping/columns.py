"""Which column of a table of offers is which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from data_prep.errors import UserError
from data_prep.formats import column_names
from data_prep.formats.column_names import key
from data_prep.roles import known_roles

Row = dict[str, Any]

ROLES = ("listing", "gtin", "mpn", "brand", "seller", "lang")
_NAMES = {
    "gtin": re.compile(
        r"(?:variant |code )?(?:gtin|ean|upc|isbn|barcode|code barres?|strichcode) ?(?:\d+|code|nummer)?"
    ),
    "brand": re.compile("manufacturer|hersteller|fabricant"),  # but a `Vendor` may be the seller
    "seller": re.compile(
        r"(?:seller|merchant|shop|store|retailer|handler|verkaufer|vendeur|marchand|boutique) ?(?:id|name)?"
    ),
    "lang": column_names.ROLES["lang"],
}
_PART_NUMBER = re.compile(r".*(?:mpn|part n|herstellernummer|teilenummer|fabricant).*")  # a model number names several


class Rows(NamedTuple):
    name: str  # as messages call them
    header: Sequence[str]
    rows: Iterable[Row]


def find_columns(table: Rows, given: Mapping[str, str]) -> dict[str, str]:
    """The column of each role that has one. An empty name says that it has none."""
    given = {"listing" if role == "title" else role: name for role, name in given.items()}
    if unknown := [role for role in given if role not in ROLES]:
        raise UserError(f"--column {unknown[0]}=…: to group offers, before the = comes one of {', '.join(ROLES)}")
    named = {role: find_column(table, name) for role, name in given.items() if name}
    free = [name for name in table.header if name not in named.values()]
    roles = named | {role: found[0] for role in ROLES if role not in given and (found := _candidates(role, free))}
    if "listing" not in roles:
        raise UserError(
            f"{table.name}: cannot tell which column has the offers' titles. Its columns are {_quoted(table.header)}. "
            'Pass --column listing="COLUMN", or if the file has no header, add the line `title` at its top'
        )
    return roles


def find_column(table: Rows, name: str) -> str:
    for column in sorted(table.header, key=lambda column: column != name.strip()):
        if key(column) == key(name):
            return column
    raise UserError(f'{table.name}: has no column "{name}"; its columns are {_quoted(table.header)}')


def read_confidence(row: Row) -> float | None:
    """A text table has it as text, and a spreadsheet may have given that a decimal comma."""
    text = str(row.get("confidence")).replace(",", ".")
    return float(text) if text.replace(".", "", 1).isdecimal() else None


def _candidates(role: str, header: Sequence[str]) -> list[str]:
    """The likeliest first."""

    def matching(pattern: re.Pattern[str]) -> list[str]:
        return [name for name in header if pattern.fullmatch(key(name).removeprefix("g "))]

    def holding(held: str) -> list[str]:
        return [name for name in header if known_roles().look_up(name)[0] == held and known_roles().look_up(name)[1]]

    if role == "listing":
        patterns = (column_names.ROLES["listing"], column_names.ROLES["title"], column_names.TITLE_LIKE)
        return [*chain(*map(matching, patterns)), *holding("name"), *matching(column_names.OFFER)]
    if role == "mpn":
        return [name for name in holding("code") if name in matching(_PART_NUMBER)]
    return (holding("brand") if role == "brand" else []) + matching(_NAMES[role])


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name[:60]}"' for name in names[:60])
