"""Read records and results from any supported file, and write files that are never seen half-finished."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.formats import e2e, json_text, merchant, parallel_text, platforms, writers
from data_prep.formats.delimited import read_delimited
from data_prep.formats.disk_index import as_key, first_places
from data_prep.formats.exports import Export
from data_prep.formats.layout import Layout
from data_prep.formats.review import ReviewSheet
from data_prep.formats.rewriting import Rewriter
from data_prep.formats.source import STANDARD_INPUT, Reading, Source, open_source
from data_prep.formats.table import Table, table_of_mappings
from data_prep.records import Record, check_language, parse_record

__all__ = [
    "Reading",
    "atomic_path",
    "open_rewriter",
    "read_e2e",
    "read_lines",
    "read_records",
    "read_results",
    "read_review_tabs",
    "read_rows",
    "write_rows",
]

ROWS_SAMPLED = 1000

PathLike = str | os.PathLike[str]
Objects = Callable[[], Iterator[Any]]  # each call reads the file from its start


def read_records(path: PathLike, lang: str | None = None, reading: Reading | None = None) -> Iterator[Record]:
    """Each record of a file, or of standard input for `-`. `lang` is for records that name no language."""
    check_language(lang)
    with open_source(Path(path), reading or Reading()) as source, first_places() as first_place:
        number = 0
        for number, row in enumerate(_record_rows(source, lang), 1):
            record = row if isinstance(row, Record) else parse_record(row, number, lang)
            if record.kind and record.id_kind == "own" and (first := first_place(as_key(record.id), number)) != number:
                raise UserError(
                    f"{source.name}: records {first} and {number} have the duplicate id {record.id!r}; give each "
                    'its own, or for a table with one row a listing, pass --column listing="COLUMN"'
                )
            yield record
        if not number:
            raise UserError(f"{source.name}: holds no records; check the export")


@contextmanager
def open_rewriter(path: Path, lang: str | None, reading: Reading, marks_titles: bool) -> Iterator[Rewriter]:
    """For a file that is read a second time, so no pipe."""
    if not path.is_file() and (path == STANDARD_INPUT or path.exists()):
        raise UserError(f"{path}: titles are written back only to a copy of a file; save the input as one first")
    with open_source(path, replace(reading, expect=None)) as source:
        content = read_content(source, Decimal)
        table = (
            content
            if isinstance(content, Table)
            else table_of_mappings(source, lambda: islice(content(), ROWS_SAMPLED))
        )
        if not table.header:
            raise UserError(f"{source.name}: holds no records; check the export")
        yield Rewriter(_layout(table, lang), marks_titles)


def read_e2e(path: PathLike) -> dict[str, Iterator[Record]]:
    """The `train`, `dev` and `test` records of the E2E challenge's zip."""
    return {split: read_records(path, reading=Reading(part=part)) for split, part in e2e.PARTS.items()}


def read_rows(path: PathLike) -> Iterator[Any]:
    """Rows as `write_rows` got them, except that a text table's ids are text. A bad row is a malformed `Record`."""
    with open_source(Path(path), Reading()) as source:
        content = read_content(source, float)
        if not isinstance(content, Table):
            yield from content()
            return
        names = [name.lower() for name in content.header]
        for row in content.rows:
            problem = row.problem or next(iter(row.unreadable.values()), None)
            fields = dict(zip(names, row.cells, strict=True))
            try:
                fields = _typed(fields)
            except ValueError:
                problem = f"row {row.number}: the confidence is not a number"
            yield Record(row.number, None, problem=problem) if problem else fields


def read_results(path: PathLike) -> Iterator[dict[str, Any]]:
    """As `read_rows`, for output files, where a bad row cannot be passed over."""
    for number, row in enumerate(read_rows(path), 1):
        if not isinstance(row, dict):
            problem = row.problem if isinstance(row, Record) else f"record {number} is not an object"
            raise UserError(f"{path}: {problem}")
        yield row


def read_review_tabs(path: PathLike) -> Iterator[Table]:
    """The tables in a file that are review sheets. Read each before asking for the next."""
    with open_source(Path(path), Reading()) as source:
        if source.is_workbook():
            from data_prep.formats.workbook import read_every_sheet

            yield from filter(ReviewSheet.recognises, read_every_sheet(source))
        elif isinstance(content := read_content(source, Decimal), Table):
            yield from filter(ReviewSheet.recognises, [content])
        elif ReviewSheet.recognises(table_of_mappings(source, lambda: islice(content(), 1))):
            yield table_of_mappings(source, content)


def read_lines(path: PathLike) -> Iterator[str]:
    """A text file's lines, the empty ones too."""
    with open_source(Path(path), Reading()) as source:
        yield from (line.removesuffix("\n") for line in source.lines())


def write_rows(rows: Iterable[Mapping[str, Any]], path: PathLike) -> None:
    """In the format that the ending names; JSON Lines where it names none."""
    with atomic_path(Path(path)) as partial_path:
        writers.write(rows, partial_path, like=Path(path))


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the final name only once the block has succeeded."""
    if is_device(path):
        yield path
        return
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    partial_path = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial_path
        if partial_path.is_file():
            with partial_path.open("rb+") as file:
                os.fsync(file.fileno())  # or a power cut could leave the name without the content
            if path.is_file():
                shutil.copymode(path, partial_path)  # a private file stays private
        partial_path.replace(path)
    finally:
        partial_path.unlink(missing_ok=True)


def is_device(path: Path) -> bool:
    """A pipe, a terminal or `/dev/null`, which can be written to but must not be replaced."""
    return path.is_fifo() or path.is_char_device() or str(path) in ("/dev/stdout", "/dev/stderr")


def read_content(source: Source, parse_float: Callable[[str], Any]) -> Table | Objects:
    """The format is told by the content, since standard input has no name and names are often wrong."""
    if source.is_workbook():
        from data_prep.formats.workbook import read_workbook

        return read_workbook(source)
    if source.starts_with(b"PAR1"):
        from data_prep.formats.parquet import read_parquet

        return partial(read_parquet, source)
    if source.starts_with(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{source.name}: an old or password-protected Office file; save it as xlsx or CSV")
    if not source.head.strip() or json_text.is_json(source):
        return partial(json_text.read_json, source, parse_float)
    if merchant.is_xml(source):
        return merchant.read_xml_feed(source)
    if parallel_text.is_parallel_text(source):
        return partial(parallel_text.read_parallel_text, source)
    parallel_text.refuse_titles_alone(source)
    return read_delimited(source)


def _record_rows(source: Source, lang: str | None) -> Iterable[Any]:
    content = read_content(source, Decimal)  # so that 1.50 keeps its zero
    if not isinstance(content, Table):
        sample = list(islice(map(json_text.as_record_row, content()), ROWS_SAMPLED))
        objects = [row for row in sample if isinstance(row, dict)]
        if sample and not objects:
            problem = sample[0].problem if isinstance(sample[0], Record) else "record 1 is not an object"
            raise UserError(f"{source.name}: holds no records ({problem})")
        mapped = source.reading.names & {name.lower() for row in objects for name in row}  # or meant for another file
        if not sample or (not mapped and any("listings" in row or "slots" in row for row in objects)):
            return map(json_text.as_record_row, content())
        content = table_of_mappings(source, content)
    if not content.header:
        return ()
    return _layout(content, lang).records()


def _layout(table: Table, lang: str | None) -> Layout:
    table.lang = lang or table.lang  # the user knows better than a feed's heading or an eBay site
    for known in (ReviewSheet, e2e.MeaningRepresentations):
        if known.recognises(table):
            return known(table)
    given = table.source.reading.platform or ("merchant" if table.is_feed else None)
    platform = platforms.named(given) if given else platforms.recognised(table.header)
    return Export(table, platform) if platform else Layout(table)


def _typed(fields: dict[str, str]) -> dict[str, Any]:
    """The inverse of what a text table does to a result. Merchant's and TGen's names for a title are ours."""
    row: dict[str, Any] = {name: cell for name, cell in fields.items() if cell or name != "problem"}
    if "confidence" in fields:
        row["confidence"] = float(fields["confidence"].replace(",", ".")) if fields["confidence"] else None
    for name, separator in writers.SEPARATORS.items():
        if fields.get(name) or (name == "flags" and name in fields):
            row[name] = [part for part in fields[name].split(separator) if part]
        else:
            row.pop(name, None)
    if "structured_title" in fields and not fields.get("title"):
        row["title"] = merchant.structured_title_text(fields["structured_title"])
    if "mr" in fields and "output" in fields:
        row |= {"id": fields["mr"], "title": fields["output"]}
    return row
