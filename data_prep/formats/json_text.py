"""JSON Lines, and JSON documents of any size: an array of records, or records one after another."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from data_prep.errors import UserError
from data_prep.formats.source import HEAD, LONGEST_LINE, Source
from data_prep.formats.table import unpacked
from data_prep.records import Record, parse_id

_WRAPPED_ARRAY = r'\{\s*"(?i:products?|records|rows|data|items|pages)"\s*:\s*\[(?=\s*[{\]])'
_ARRAY = re.compile(rf"\s*(?:\[(?=\s*[{{\]])|{_WRAPPED_ARRAY})")
_INDENTED = re.compile(r'\s*\{\s*(?:"\w+"\s*:\s*\{\s*)?\n\s*"')
_LEADING_ID = re.compile(r'\{\s*"id"\s*:\s*"([^"\\]{1,200})"')
_NOT_JSON = (ValueError, ArithmeticError, RecursionError)
_BETWEEN_RECORDS = re.compile(r"[\s,]*")


def is_json(source: Source) -> bool:
    """Some early line opens a JSON value; the first may be a comment or damaged."""
    return bool(re.match(r'\s*[{\[]\s*[{\[\]}"]|(?:.*\n){0,3}(?:\[\s*)?\{\s*"', source.head))


def read_json(source: Source, parse_float: Callable[[str], Any]) -> Iterator[Any]:
    """Each record as a Python value. A line that is not JSON becomes a malformed `Record`."""
    decoder = json.JSONDecoder(
        parse_float=parse_float, parse_constant=lambda _: None, object_pairs_hook=_hook(source), strict=False
    )
    if array := _ARRAY.match(source.head):
        return _document(source, decoder, array[0])
    return _document(source, decoder, "") if _INDENTED.match(source.head) else _lines(source, decoder)


def _lines(source: Source, decoder: json.JSONDecoder) -> Iterator[Any]:
    source.expect_lines()
    for number, line in enumerate(source.lines(), 1):
        if line := line.strip():
            try:
                yield decoder.decode(line)
            except _NOT_JSON as error:
                found = _LEADING_ID.match(line)
                record_id = parse_id(found and found[1], number)
                yield Record(record_id, None, problem=f"line {number} is not JSON: {_reason(error)}")


def _document(source: Source, decoder: json.JSONDecoder, opening: str) -> Iterator[Any]:
    with source.text() as text:
        buffer, position, lines_dropped = text.read(HEAD).lstrip("\ufeff"), len(opening), 0
        while True:
            position = _BETWEEN_RECORDS.match(buffer, position).end()  # type: ignore[union-attr]
            if opening and buffer.startswith("]", position):
                rest = buffer[position + 1 :] + text.read(HEAD)
                if opening.strip() == "[" and rest.strip():
                    raise UserError(f"{source.name}: text follows the JSON array; put all records in one array")
                return
            try:
                value, position = decoder.raw_decode(buffer, position)
            except _NOT_JSON as error:
                # The record may only be cut off by the buffer's end, so read on.
                pending = len(buffer) - position
                more = text.read(max(HEAD, pending)) if pending < LONGEST_LINE else None
                if more == "" and not pending and not opening:
                    return
                if not more or isinstance(error, RecursionError):
                    line = lines_dropped + getattr(error, "lineno", buffer.count("\n", 0, position) + 1)
                    too_long = f", or a record of over {LONGEST_LINE:,} characters" * (more is None)
                    raise UserError(f"{source.name}, line {line}: not JSON ({_reason(error)}){too_long}") from None
                lines_dropped += buffer.count("\n", 0, position)
                buffer, position = buffer[position:] + more, 0
            else:
                yield from value if isinstance(value, _Products) else (value,)


def _reason(error: Exception) -> str:
    return "nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", "a number is too long")


class _Products(list[dict[str, Any]]):
    """An object that repeats the key `Product`, of which a dict would keep only the last."""


def _hook(source: Source) -> Callable[[list[tuple[str, Any]]], Any] | None:
    def build(pairs: list[tuple[str, Any]]) -> Any:
        repeats = len(pairs) > 1 and all(name == "Product" for name, _ in pairs)
        return _Products({name: value} for name, value in pairs) if repeats else dict(pairs)

    return build if '"Product"' in source.head else None


def as_record_row(value: Any) -> Any:
    """Keys in any letter case, slots as JSON text, and the thesis's `{"Product": {"ID", "gold", "items"}}`."""
    if isinstance(value, dict) and isinstance(value.get("slots"), str):
        value = value | {"slots": unpacked(value["slots"])}
    if not isinstance(value, dict) or ("id" in value and ("listings" in value or "slots" in value)):
        return value
    row = {name.strip().lower(): field for name, field in value.items()}
    if isinstance(row.get("product"), Mapping):
        row |= {name.lower(): field for name, field in row["product"].items()}
    if "listings" not in row and isinstance(items := row.get("items"), Mapping | list):
        if isinstance(items, Mapping):
            items = [items[number] for number in sorted(items, key=lambda number: (len(number), number))]
        return row | {"listings": items, "title": row.get("gold")}
    return row
