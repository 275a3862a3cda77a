"""The record that every system reads: a product's listings or a page's slots, and any reference titles."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from data_prep.text import clean_text

Kind = Literal["listings", "slots"]


@dataclass(frozen=True, slots=True)
class Record:
    id: str | int
    kind: Kind | None  # None where the record is malformed; `problem` then says why
    lang: str | None = None
    listings: tuple[str, ...] = ()
    slots: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    references: tuple[str, ...] = ()
    problem: str | None = None

    @property
    def is_empty(self) -> bool:
        return not self.listings and not self.slots

    @property
    def texts(self) -> tuple[str, ...]:
        """The input's text: each listing, or each slot value."""
        return self.listings or tuple(value for values in self.slots.values() for value in values)

    def as_row(self) -> dict[str, Any]:
        """The inverse of `parse_record`, for a record that is not malformed."""
        return {
            "id": self.id,
            "lang": self.lang,
            str(self.kind): self.listings if self.kind == "listings" else self.slots,
            "title": self.references,
        }


class _MalformedError(Exception):
    pass


def parse_records(rows: Iterable[Any], lang: str | None = None) -> Iterator[Record]:
    """One record for each row. `lang` is for rows that name no language; a row with no id gets its number."""
    for number, row in enumerate(rows, 1):
        yield row if isinstance(row, Record) else parse_record(row, number, lang)


def parse_record(row: Any, number: int = 1, lang: str | None = None) -> Record:
    if not isinstance(row, Mapping):
        return Record(number, None, problem="not an object with `listings` or `slots`")
    given_id = row.get("id")
    record_id = number if given_id is None else given_id if isinstance(given_id, str | int) else str(given_id)
    try:
        return _parse_fields(row, record_id, lang)
    except _MalformedError as error:
        return Record(record_id, None, problem=str(error))


def parse_language(tag: str) -> str:
    """`de-DE` and `DE` as `de`."""
    return re.split("[-_]", tag.strip().lower())[0]


def _parse_fields(row: Mapping[str, Any], record_id: str | int, default_lang: str | None) -> Record:
    tag = row.get("lang") or default_lang
    if not isinstance(tag, str | None):
        raise _MalformedError("`lang` must be a language code, such as `de`")
    lang = parse_language(tag) if tag else None
    references = _texts(row.get("title"), "title")
    listings, slots = row.get("listings"), row.get("slots")
    if listings and slots:
        raise _MalformedError("has both `listings` and `slots`; keep one")
    if listings is not None and not slots:
        return Record(record_id, "listings", lang, listings=_texts(listings, "listings"), references=references)
    if slots is None:
        raise _MalformedError("has neither `listings` nor `slots`")
    if not isinstance(slots, Mapping):
        raise _MalformedError("`slots` must map names to values")
    values = {clean_text(str(name)): texts for name, value in slots.items() if (texts := _texts(value, name))}
    return Record(record_id, "slots", lang, slots=values, references=references)


def _texts(value: Any, name: str) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else (value,)
    return tuple(text for item in items if item is not None and (text := _text(item, name)))


def _text(item: Any, name: str) -> str:
    if isinstance(item, bool):
        return "Yes" if item else "No"
    if not isinstance(item, str | int | float):
        raise _MalformedError(f"`{name}` must be text or a list of texts")
    return clean_text(str(item))
