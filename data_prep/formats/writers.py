"""Rows as JSON Lines, JSON, CSV, TSV, xlsx or Parquet."""

import csv
import gzip
import io
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

import orjson

from data_prep.errors import UserError
from data_prep.formats.table import FORMULA

DELIMITERS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
ENDINGS = (".jsonl", ".ndjson", ".json", *DELIMITERS, ".xlsx", ".parquet")
# How a text table joins a result's lists. Other lists are JSON there.
SEPARATORS = {"flags": ", "} | dict.fromkeys(
    ("alternatives", "suggestions", "disputed", "added", "removed", "fixed"), "\n"
)


def ending(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def check_ending(path: Path) -> None:
    if ending(path) not in ("", *ENDINGS):
        raise UserError(f"{path}: the ending chooses the format; use one of {', '.join(ENDINGS)}")


def write(rows: Iterable[Mapping[str, Any]], path: Path, like: Path) -> None:
    """Write to `path` in the format of the name `like`."""
    form = ending(like)
    with path.open("wb") as raw, compressed(raw, like) as file:
        if form == ".json":
            file.write(b"[")
            file.writelines((b",\n" if index else b"\n") + orjson.dumps(row) for index, row in enumerate(rows))
            file.write(b"\n]\n")
        elif form in (*DELIMITERS, ".xlsx", ".parquet"):
            with tempfile.TemporaryFile() as spool:
                columns, count = _survey(rows, spool)
                _write_table(columns, count, map(orjson.loads, spool), file, like)
        else:
            file.writelines(map(json_line, rows))


def json_line(row: Mapping[str, Any]) -> bytes:
    return orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)


@contextmanager
def compressed(file: IO[bytes], like: Path) -> Iterator[IO[bytes]]:
    if like.suffix.lower() != ".gz":
        yield file
        return
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        yield cast(IO[bytes], packed)


def _survey(rows: Iterable[Mapping[str, Any]], spool: IO[bytes]) -> tuple[dict[str, type], int]:
    """A table needs its columns before its first row, and the last row may be the first with a `problem`."""
    seen: dict[str, set[type]] = {}
    count = 0
    for row in rows:
        count += 1
        spool.write(json_line(row))
        for name, value in row.items():
            is_nested = type(value) is list and not all(type(item) is str for item in value)
            seen.setdefault(name, set()).add(dict if is_nested else type(value))  # a list column holds only text
    spool.seek(0)
    return {name: _column_type(name, types - {type(None)}) for name, types in seen.items()}, count


def _column_type(name: str, types: set[type]) -> type:
    if name == "confidence":
        return float
    if types and types <= {list, tuple}:
        return list
    return types.pop() if types in ({int}, {float}, {bool}) else str


def _write_table(columns: dict[str, type], count: int, rows: Iterable[Any], file: IO[bytes], like: Path) -> None:
    form = ending(like)
    if form == ".parquet":
        from data_prep.formats.parquet import write_parquet

        typed = (
            [_text(name, row.get(name)) if kind is str else row.get(name) for name, kind in columns.items()]
            for row in rows
        )
        write_parquet(columns, typed, file)
        return
    cells = (
        [row.get(name) if kind is float else _text(name, row.get(name)) for name, kind in columns.items()]
        for row in rows
    )
    if form == ".xlsx":
        from data_prep.formats.workbook import MOST_ROWS, write_workbook

        if count >= MOST_ROWS:
            raise UserError(f"{like}: a workbook holds {MOST_ROWS - 1:,} rows, not {count:,}; choose .csv or .parquet")
        write_workbook(list(columns), cells, file)
        return
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # without the mark, Excel garbles accents
    writer = csv.writer(text, delimiter=DELIMITERS[form])
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in cells)
    text.detach()


def _text(name: str, value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return SEPARATORS[name].join(value) if name in SEPARATORS else orjson.dumps(value).decode()


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
