"""Read records from JSON Lines, and write files that are never seen half-finished."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from data_prep.records import Record, parse_records


def read_rows(path: Path) -> Iterator[Any]:
    with path.open(encoding="utf-8-sig", newline="\n") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield orjson.loads(line)
                except orjson.JSONDecodeError as error:
                    yield Record(number, None, problem=f"line {number} is not JSON: {error.msg}")


def read_records(path: Path, lang: str | None = None) -> Iterator[Record]:
    return parse_records(read_rows(path), lang)


def write_rows(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    with atomic_path(path) as partial, partial.open("wb") as file:
        file.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the final name only once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
