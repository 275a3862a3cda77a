"""Which column of a table is which, and how its rows become records."""

import json
import logging
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NoReturn

from data_prep.errors import UserError
from data_prep.formats import column_names as names
from data_prep.formats.column_names import key
from data_prep.formats.disk_index import as_key, group, with_repeats
from data_prep.formats.families import Member, Shop, products
from data_prep.formats.table import Row, Table, unpacked
from data_prep.records import MOST_LISTINGS, IdKind, Record, parse_id, parse_language, parse_record, parse_withheld
from data_prep.roles import known_roles

log = logging.getLogger("titlegen")

Entry = dict[str, Any]  # one row, in the record format

_SPREADSHEET_ERRORS = {"#N/A", "#NV", "#REF!", "#BEZUG!", "#VALUE!", "#WERT!", "#VALEUR!", "#NAME?", "#NOM?", "#DIV/0!"}
_RESULT_COLUMNS = ("confidence", "flags", "alternatives", "suggestions", "disputed", "problem", "fixed")
_SAID_ONCE = ("name", "category", "color", "material")  # unlike sizes and styles, of which a table may have several
_LINK = re.compile(r"https?://\S+$")


class Layout:
    """A plain table: one row a listing, or one row a page with a column for each slot. Subclasses know an export."""

    description = "a table"
    rows_share_ids = False  # whether a record of slots can have several rows
    may_repeat_ids = False  # whether rows with one id are flagged, and not refused
    row_is_product = False  # whether rows with one id are a mistake in the export, even rows of listings

    @classmethod
    def recognises(cls, table: Table) -> bool:
        return True

    def __init__(self, table: Table) -> None:
        self.table = table
        self.keys, self.matching = table.keys, table.matching
        reading = table.source.reading
        if unknown := [role for role in reading.columns if role not in names.ROLES]:
            raise UserError(f"--column {unknown[0]}=…: before the = comes one of {', '.join(names.ROLES)}")
        given = {role: self.find(name) for role, name in reading.columns.items()}
        chosen = [(slot.split("=")[0], self.find(slot.split("=")[-1]), "=" in slot) for slot in reading.slots]
        taken = {*given.values(), *(column for _, column, _ in chosen)}
        private = set(table.hidden) - taken
        self.roles = {
            role: [given[role]]
            if role in given
            else [column for column in self.columns_for(role) if column not in taken]
            for role in names.ROLES
        }
        self.roles["listing"] = [column for column in self.roles["listing"] if column not in private]
        if chosen:
            if "listing" in given:
                raise UserError("--slots and --column listing=… exclude each other: a table has slots or listings")
            self.roles["listing"] = []
        self.roles["id"], self.roles["lang"] = self.roles["id"][:1], self.roles["lang"][:1]
        self.slots = {column: name.strip() if renamed else self.slot_name(column) for name, column, renamed in chosen}
        self.named = tuple(self.slots.values())
        self.withheld: dict[int, str] = {}
        if not chosen and not self.roles["listing"]:
            unavailable = private.union(*self.roles.values())
            self.slots = {column: self.slot_name(column) for column in self.slot_columns() if column not in unavailable}
            others = set(self.unknown_columns()) - unavailable - set(self.slots)
            self.withheld = {column: table.header[column] for column in sorted(others)}
        self.name_columns = [column for column, name in self.slots.items() if _is_name(name)][:1]
        self.used = set(self.slots).union(*(self.roles[role] for role in ("id", "listing", "lang")))
        has_several_rows = (self.roles["listing"] or self.rows_share_ids) and not self.row_is_product
        self._groups_rows = bool(self.roles["id"] and has_several_rows)
        self._id_kind: IdKind = "own" if "id" in given else self.id_kind()
        self.check()

    # What a subclass may replace

    def columns_for(self, role: str) -> list[int]:
        found = self.matching(names.ROLES[role])
        if role == "id" and not found and len(others := self.matching(names.OTHER_ID)) == 1:
            # Beside a `Cluster ID`, a `Product ID` may well number the offers.
            return others if sum(name.endswith(" id") for name in self.keys) <= 1 else []
        return found

    def id_kind(self) -> IdKind:
        return "own"

    def slot_columns(self) -> list[int]:
        """Only what is known to describe the product, since no list of what is private could be complete."""
        foreign = self._translations()
        roles = [None if at in foreign else known_roles().described(self.slot_name(at)) for at in range(len(self.keys))]
        # Beside a brand, a vendor or a manufacturer is whoever supplies the shop.
        unwanted = (None, "maker") if "brand" in roles else (None,)
        return [column for column, role in enumerate(roles) if role not in unwanted or self.keys[column] == "slots"]

    def unknown_columns(self) -> list[int]:
        """Those that a model may have learned to show."""
        is_bookkeeping = known_roles().is_bookkeeping
        found = {column for column, name in enumerate(self.table.header) if name and not is_bookkeeping(name)}
        return sorted(found - self._translations())

    def slot_name(self, column: int) -> str:
        header = self.table.header[column]
        bare = names.plainer(header)
        return bare if known_roles().described(bare) and not known_roles().described(header) else header

    def slot_values(self, column: int, text: str) -> list[str]:
        return [text]

    def check(self) -> None:
        """Refuse to guess where a wrong guess would give wrong titles."""
        if self.table.source.reading.slots:
            return
        if self.roles["listing"]:
            if not self.roles["id"] and set(range(len(self.keys))) - set(chain(*self.roles.values())):
                self.refuse("which column says what product a listing belongs to")
            return
        if any(_may_hold_listings(self.keys[column]) for column in self.withheld):
            self.refuse("whether it has listings or slots")
        doubtful = [name for name in self.withheld.values() if names.may_be_name(name)]
        if doubtful and not self.name_columns:
            others = "".join(f",{self.table.header[column]}" for column in self.slots)
            raise UserError(
                f'{self.table.source.name}: cannot tell whether "{doubtful[0]}" holds the names that shoppers see. '
                f"If so, pass --slots {shlex.quote(f'name={doubtful[0]}{others}')}; if not, leave it out of that option"
            )
        unknown = [name for name in self.withheld.values() if name not in _RESULT_COLUMNS]
        if not self.slots and (len(unknown) < 2 or not self.roles["id"]):
            self.refuse("which columns hold listings or slots")

    def entry(self, cells: list[Any]) -> Entry:
        entry: Entry = {
            "lang": next((cells[column] for column in self.roles["lang"]), None) or self.table.lang,
            "title": self.values(cells, "title"),
        }
        if self.roles["listing"]:
            entry["listings"] = self.values(cells, "listing")
            return entry
        slots = entry["slots"] = {}
        for column, name in self.slots.items():
            if (cell := cells[column]) == "":
                continue
            if self.keys[column] == "slots" and isinstance(nested := unpacked(cell), dict):
                slots.update(nested)
            else:
                slots.setdefault(name, []).extend(self.cell_values(column, cell))
        if self.withheld:
            filled = (column for column in self.withheld if cells[column] != "")
            entry["withheld"] = {self.withheld[column]: self.cell_values(column, cells[column]) for column in filled}
        return entry

    def merge(self, entries: list[Entry]) -> Entry:
        """One record from the rows of one id."""
        merged = entries[0]
        if len(entries) > 1:
            langs = Counter(str(entry["lang"]) for entry in entries if entry["lang"])
            merged["lang"] = max(langs, key=langs.__getitem__, default=None)
            merged["title"] = list({str(title): title for entry in entries for title in entry["title"]}.values())
            if "listings" in merged:
                merged["listings"] = [listing for entry in entries for listing in entry["listings"]]
        return merged

    def record(self, entry: Entry, number: int) -> Record:
        record = parse_record(entry, number)
        record.id_kind = self._id_kind if entry["has_id"] else "place"
        record.named = self.named
        if "withheld" in entry:
            record.withheld = parse_withheld(entry["withheld"])
        return record

    def shop(self) -> Shop | None:
        """None unless its rows are a shop's products."""
        if not self.name_columns:
            return None
        columns = {
            name: header
            for column, name in reversed(self.slots.items())
            if (header := self.table.header[column]) != name
        }
        return Shop(self.slots[self.name_columns[0]], columns, self.table.links())

    def member(self, row: Row, record: Record) -> Member:
        has_title = any(row.cells[column] != "" for column in self.name_columns)
        return Member(record, row.number, (row.line or row.number,) * has_title)

    # What all share

    def records(self) -> Iterator[Record]:
        log.info(f"{self.table.source.name}: {self.summary()}")
        self._advise()
        shop = self.shop()
        for record, repeats in products(self._members(), shop) if shop else self._pages_or_sets():
            yield (
                replace(record, id_kind="repeated")
                if repeats and self.may_repeat_ids and not record.problem
                else record
            )

    def _translations(self) -> set[int]:
        """The columns that say again what another says, which is in the table's language or else names none."""
        roles, alike = known_roles(), defaultdict(list)
        for column, header in enumerate(self.table.header):
            if role := roles.described(bare := names.plainer(header)):
                subject = role if role in _SAID_ONCE else roles.labelled(bare) or key(bare)
                alike[subject].append((column, names.without_language(header)[1], bare != header))
        first = next((lang for _, lang, _ in alike.get("name", ())), None)
        ranks = [parse_language(self.table.lang or ""), None, first]
        spare: set[int] = set()
        for found in alike.values():
            langs = [lang for _, lang, _ in found]
            if len(set(langs)) > 1 and self.roles["lang"]:
                self.refuse("which language's columns to read, since its rows have a language too")
            best = next(lang for lang in (*ranks, *langs) if lang in langs)
            is_plain = any(lang == best and not is_marked for _, lang, is_marked in found)
            spare.update(column for column, lang, is_marked in found if lang != best or (is_marked and is_plain))
        return spare

    def _members(self) -> Iterator[Member]:
        for number, row in enumerate(self.table.rows, 1):
            yield self.member(row, self._parsed(self._identified(row, is_grouped=False), number))

    def _pages_or_sets(self) -> Iterator[tuple[Record, bool]]:
        entries = (self._identified(row, self._groups_rows) for row in self.table.rows)
        pairs = ((as_key(entry["id"]), entry) for entry in entries)
        found: Iterable[tuple[Entry, bool]] = ((entry, False) for entry in entries)
        if self._groups_rows:
            found = ((self._merged(members), False) for members in group(pairs, self.table.source.expect))
        elif self.may_repeat_ids and self.roles["id"]:
            found = with_repeats(pairs)
        return ((self._parsed(entry, number), repeats) for number, (entry, repeats) in enumerate(found, 1))

    def _parsed(self, entry: Entry, number: int) -> Record:
        if "problem" in entry:
            return Record(parse_id(entry["id"], 0), None, problem=entry["problem"])
        return self.record(entry, number)

    def _advise(self) -> None:
        if self.withheld:
            # A column is found by its words, so the marks that `--slots` itself uses can go.
            chosen = ",".join(
                re.sub("[,=]", " ", name) for name in [*(self.table.header[at] for at in self.slots), "COLUMN"]
            )
            log.warning(
                "not known to describe the product, so left out unless the model or grammar knows them: "
                f"{_listed(list(self.withheld.values()), 60)}; to show one, pass --slots {shlex.quote(chosen)}"
            )

    def cell_values(self, column: int, cell: Any) -> list[Any]:
        if type(cell) is not str:
            return _list(cell)
        return [] if cell in _SPREADSHEET_ERRORS or _LINK.match(cell) else self.slot_values(column, cell)

    def _merged(self, members: Iterable[Entry]) -> Entry:
        found = list(islice(members, MOST_LISTINGS + 1))
        if len(found) > MOST_LISTINGS:
            return {"id": found[0]["id"], "problem": f"has over {MOST_LISTINGS:,} rows; check the id column"}
        return next((entry for entry in found if "problem" in entry), None) or self.merge(found)

    def _identified(self, row: Row, is_grouped: bool) -> Entry:
        given = row.cells[self.roles["id"][0]] if self.roles["id"] else None
        problem, has_id = row.problem, given not in (None, "")
        if row.unreadable:
            problem = problem or next((why for column, why in row.unreadable.items() if column in self.used), None)
        if given == "":
            given = f"row {row.number}"
            if is_grouped:
                problem = problem or f"row {row.number} has no id, so its product is unknown"
        if problem:
            return {"id": given or row.number, "problem": problem}
        entry = self.entry(row.cells)
        entry["id"], entry["has_id"] = given, has_id
        return entry

    def values(self, cells: list[Any], role: str) -> list[Any]:
        return [value for column in self.roles[role] if cells[column] != "" for value in _list(cells[column])]

    def find(self, name: str) -> int:
        for candidates, wanted in ((self.table.header, name.strip()), (self.keys, key(name))):
            if wanted in candidates:
                return candidates.index(wanted)
        raise UserError(f'{self.table.source.name}: has no column "{name}"; its columns are {self._all_columns()}')

    def refuse(self, doubt: str) -> NoReturn:
        ids = [column for column, name in enumerate(self.keys) if names.IDENTIFIER.search(name)]
        texts = [column for column, name in enumerate(self.keys) if _may_hold_listings(name)]
        id_column, listing_column = (
            self.table.header[found[0]] if len(found) == 1 else "COLUMN"
            for found in (self.roles["id"] or ids, self.roles["listing"] or texts or self.roles["title"])
        )
        raise UserError(
            f"{self.table.source.name}: cannot tell {doubt}. Its columns are {self._all_columns()}. "
            f'For one row a listing, pass --column id="{id_column}" --column listing="{listing_column}" '
            '(and --column title="COLUMN" for references); for one row a page, pass --slots "COLUMN,COLUMN"'
        )

    def summary(self) -> str:
        header = self.table.header
        used = {"reference title" if role == "title" else role: columns for role, columns in self.roles.items()}
        used["slots"] = list(self.slots)
        used["variants and attributes"] = sorted(self.used.difference(*used.values()))
        unused = [column for column, name in enumerate(header) if name and column not in set(chain(*used.values()))]
        parts = [
            f"{role}: {_listed([header[column] for column in columns], most=12 if columns is unused else 99)}"
            for role, columns in (used | {"not used": unused}).items()
            if columns
        ]
        return f"{self.description} with " + "; ".join(parts)

    def _all_columns(self) -> str:
        return _listed([name for name in self.table.header if name], 60)


class KnownLayout(Layout):
    """A table that some program wrote, whose columns leave nothing to guess."""

    def slot_columns(self) -> list[int]:
        return []

    def unknown_columns(self) -> list[int]:
        return []

    def check(self) -> None:
        pass


def _is_name(slot: str) -> bool:
    return known_roles().described(slot) == "name"


def _may_hold_listings(name: str) -> bool:
    return bool(names.TITLE_LIKE.search(name) or names.OFFER.match(name))


def _listed(columns: list[str], most: int) -> str:
    shown = ", ".join(json.dumps(name[:60], ensure_ascii=False) for name in columns[:most])
    return shown + f" and {len(columns) - most} more" * (len(columns) > most)


def _list(cell: Any) -> list[Any]:
    value = unpacked(cell)
    return value if isinstance(value, list) else [value]
