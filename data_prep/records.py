"""The record that every system reads: a product's listings or a page's slots, and any reference titles."""

import locale
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, time
from functools import lru_cache
from itertools import islice
from numbers import Integral, Number
from operator import attrgetter
from typing import Any, Literal

from data_prep.errors import UserError
from data_prep.languages import KNOWN
from data_prep.languages.lexicon import LANGUAGE_NAMES
from data_prep.text.cleaning import clean_text

Kind = Literal["listings", "slots"]
IdKind = Literal[
    "own",  # the shop's id of this one product
    "repeated",  # the shop's id, which another row of the export has too
    "other",  # it lasts, but the shop's feed may not know it, as with a Shopify handle
    "place",  # the record's number, for want of an id
]

LONGEST_TEXT = 2000  # characters of a listing, a slot's name or value, a title or an id
MOST_LISTINGS = 50_000
MOST_SLOT_VALUES = 200
ANNOTATIONS = ("source", "needs", "never")  # fields for judging titles, not for writing them

LANGUAGES = frozenset(KNOWN).union(name[:2] for name in locale.locale_alias.values() if name[2:3] == "_") - {"C"}
_UNDECODED = re.compile("[\ud800-\udfff]")


@dataclass(slots=True)
class Product:
    """What a shop's file says of a product or a variant beside its slots, the first of which is its name."""

    title: str = ""  # what the shop shows now
    rows: Sequence[int] = ()  # where a new title goes: a text file's lines, a sheet's rows or a feed's items
    parent: str | int | None = None  # the id of the product whose name it has
    has_variants: bool = False
    options: Sequence[str] = ()  # the slots that tell it from its siblings
    in_name: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by option, values in the name that they share
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # public, but in a title only if asked for
    columns: Mapping[str, str] = field(default_factory=dict)  # by slot, where that has another name
    longest: int | None = None  # the title that its platform takes
    is_titled: bool = True  # whether `title` is its own, and not its product's
    proposed: str = ""  # in a review sheet, the title that was up for review
    is_reviewed: bool = False  # whether a person has settled its name

    def __reduce__(self) -> tuple[Any, ...]:
        return Product, _PRODUCT_FIELDS(self)


@dataclass(slots=True)  # never changed, but a frozen one takes four times as long to make
class Record:
    id: str | int
    kind: Kind | None  # None where the record is malformed; `problem` then says why
    lang: str | None = None
    listings: tuple[str, ...] = ()
    slots: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    references: tuple[str, ...] = ()
    problem: str | None = None
    reviewed: bool = False  # the reference is a title that someone corrected or approved in a review sheet
    source: str | None = None  # where the record comes from, such as a shop; only the report reads it
    needs: tuple[str, ...] = ()  # the checklist: facts that a title must say, with `|` between spellings,
    never: tuple[str, ...] = ()  # and what it must not say
    id_kind: IdKind = "own"
    named: tuple[str, ...] = ()  # slots that the user chose, which are shown even if they look like bookkeeping
    withheld: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # columns that may be private
    product: Product | None = None  # where the record is a row of a shop's file that has a name
    fixed: tuple[str, ...] = ()  # text from the user's template or house style; only the report reads it

    @property
    def is_empty(self) -> bool:
        return not self.listings and not self.slots

    @property
    def texts(self) -> tuple[str, ...]:
        """The input's text: each listing, or each slot value."""
        return self.listings or tuple(value for values in self.slots.values() for value in values)

    @property
    def present_title(self) -> str | None:
        return self.product.title if self.product else None

    @property
    def has_checklist(self) -> bool:
        return bool(self.needs or self.never)

    def input_only(self) -> "Record":
        """What a system may see when it writes the title: no reference, checklist, source or withheld column."""
        if self.references or self.needs or self.never or self.source or self.withheld:
            return Record(
                self.id, self.kind, self.lang, self.listings, self.slots, named=self.named, product=self.product
            )
        return self

    def showing(self, is_shown: Callable[[str], bool]) -> "Record":
        """With some of its withheld columns as slots."""
        if not self.withheld or not (shown := list(filter(is_shown, self.withheld))):
            return self
        withheld = dict(self.withheld)
        return replace(self, slots={**self.slots, **{name: withheld.pop(name) for name in shown}}, withheld=withheld)

    def __reduce__(self) -> tuple[Any, ...]:
        """Several times as quick as a dataclass's own way, and every record goes to a worker."""
        return Record, _FIELDS(self)

    def as_row(self) -> dict[str, Any]:
        """The inverse of `parse_record`, for a record that is not malformed."""
        return {
            "id": self.id,
            "lang": self.lang,
            str(self.kind): self.listings if self.kind == "listings" else self.slots,
            "title": self.references,
            **{name: value for name in ANNOTATIONS if (value := getattr(self, name))},
        }


_FIELDS, _PRODUCT_FIELDS = attrgetter(*Record.__slots__), attrgetter(*Product.__slots__)


class _MalformedError(Exception):
    pass


def parse_records(rows: Iterable[Any], lang: str | None = None) -> Iterator[Record]:
    """One record for each row. `lang` is for rows that name no language; a row with no id gets its number."""
    if isinstance(rows, str | Mapping):
        raise UserError("records must be an iterable of dicts; put a single record in a list")
    check_language(lang)
    return (row if isinstance(row, Record) else parse_record(row, number, lang) for number, row in enumerate(rows, 1))


def parse_record(row: Any, number: int = 1, lang: str | None = None) -> Record:
    if not isinstance(row, (dict, Mapping)):  # the first is far quicker to check
        return Record(number, None, problem="not an object with `listings` or `slots`")
    record_id = parse_id(row.get("id"), number)
    try:
        record = _parse_fields(row, record_id, lang)
    except _MalformedError as error:
        return Record(record_id, None, problem=_UNDECODED.sub("\ufffd", str(error)))
    if _is_missing(given := row.get("id")) or given == "":
        record.id_kind = "place"
    return record


def parse_withheld(columns: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    """What is wrong with a column that no title uses must not cost the record its title."""
    withheld = {}
    for name, value in islice(columns.items(), MOST_SLOT_VALUES):
        with suppress(_MalformedError):
            if texts := _texts(value, name, MOST_SLOT_VALUES):
                withheld[_text(name, "slots")] = texts
    return withheld


def parse_id(given: Any, number: int) -> str | int:
    """Text or an integer that every output format can hold."""
    if isinstance(given, str):
        return given if given.isascii() else _UNDECODED.sub("\ufffd", given)
    if type(given) is int and abs(given) < 2**63:
        return given
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    if given is None or given != given or isinstance(given, list | Mapping):
        return number
    return int(given) if isinstance(given, Integral) and abs(int(given)) < 2**63 else str(given)


@lru_cache(maxsize=256)
def parse_language(tag: str) -> str:
    """`de-DE`, `DE`, `de.UTF-8` and `German` as `de`."""
    name = re.split("[-_ .]", clean_text(tag).lower())[0]
    return LANGUAGE_NAMES.get(name, name)


def check_language(tag: str | None) -> None:
    if tag is not None and parse_language(tag) not in LANGUAGES:
        raise UserError(f"--lang {tag}: unknown language; give a two-letter code, such as en, de or fr")


def _parse_fields(row: Mapping[str, Any], record_id: str | int, default_lang: str | None) -> Record:
    is_nested = row.get("id") is not record_id and isinstance(row.get("id"), list | Mapping)
    if is_nested or (isinstance(record_id, str) and len(record_id) > LONGEST_TEXT):
        raise _MalformedError("`id` must be a short text or a number")
    tag = None if _is_missing(row.get("lang")) else row["lang"]
    if not isinstance(tag, str | None) or (tag and len(tag) > 40):
        raise _MalformedError("`lang` must be a language code, such as `de`")
    lang = parse_language(tag or "") or parse_language(default_lang or "") or None
    references = _texts(row.get("title"), "title", MOST_LISTINGS)
    listings, slots = row.get("listings"), row.get("slots")
    texts = _texts(listings, "listings", MOST_LISTINGS)
    values = {} if _is_missing(slots) else _slots(slots)
    if texts and values:
        raise _MalformedError("has both `listings` and `slots`; keep one")
    if _is_missing(listings) and _is_missing(slots):
        raise _MalformedError("has neither `listings` nor `slots`")
    kind: Kind = "slots" if values or _is_missing(listings) else "listings"
    if row.keys().isdisjoint(ANNOTATIONS):
        return Record(record_id, kind, lang, texts, values, references)
    sources, needs, never = (_annotation(row, name) for name in ANNOTATIONS)
    return Record(
        record_id, kind, lang, texts, values, references, None, False, ", ".join(sources) or None, needs, never
    )


def _annotation(row: Mapping[str, Any], name: str) -> tuple[str, ...]:
    """An export may use the name for something else, which must not cost the record its title."""
    try:
        return _texts(row.get(name), name, MOST_SLOT_VALUES)
    except _MalformedError:
        return ()


def _slots(given: Any) -> dict[str, tuple[str, ...]]:
    if not isinstance(given, Mapping):
        raise _MalformedError("`slots` must map names to values")
    slots: dict[str, tuple[str, ...]] = {}
    room = MOST_SLOT_VALUES
    for name, value in given.items():
        if texts := _texts(value, name, MOST_SLOT_VALUES):
            if (room := room - len(texts)) < 0:
                raise _MalformedError(f"has over {MOST_SLOT_VALUES} slot values")
            name = _text(name, "slots")
            slots[name] = slots.get(name, ()) + texts
    return slots


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and value != value)  # pandas writes a gap as NaN


def _texts(value: Any, name: str, most: int) -> tuple[str, ...]:
    if isinstance(value, str):
        return (text,) if (text := _text(value, name)) else ()
    if hasattr(value, "tolist"):  # numpy, as in a pandas frame
        value = value.tolist()
    items = value if isinstance(value, list | tuple) else (value,)
    if len(items) > most:
        raise _MalformedError(f"`{name}` has over {most:,} entries")
    return tuple([text for item in items if (text := _text(item, name))])


def _text(item: Any, name: str) -> str:
    if not isinstance(item, str):
        item = _spelled(item, name)
    if len(item) > LONGEST_TEXT:
        raise _MalformedError(f"`{name}` has a text of over {LONGEST_TEXT:,} characters")
    if not item.isascii() and _UNDECODED.search(item):
        raise _MalformedError(f"`{name}` has bytes that are not text in the file's encoding; see --encoding")
    return clean_text(item)


def _spelled(item: Any, name: str) -> str:
    if _is_missing(item):
        return ""
    if isinstance(item, bool):
        return "Yes" if item else "No"
    if not isinstance(item, Number | date | time):
        raise _MalformedError(f"`{name}` must be text or a list of texts")
    return str(item).removesuffix(".0") if isinstance(item, float) else str(item)  # a column with gaps holds 42.0
