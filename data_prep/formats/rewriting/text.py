"""Replace cells in CSV or TSV, and keep its encoding, quoting and line endings."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import IO

from data_prep.formats.delimited import row_texts
from data_prep.formats.merchant import as_structured_title, structured_title_text
from data_prep.formats.rewriting.change import NOT_ENCODABLE, NOT_FOUND, WRITTEN, Change
from data_prep.formats.source import Source
from data_prep.formats.table import FORMULA, Table
from data_prep.text.cleaning import clean_text


def rewrite(
    table: Table, columns: Sequence[int], changes: Iterator[Change], file: IO[bytes], marks: bool
) -> Iterator[str]:
    """What became of each change. With `marks`, a new title goes under `structured_title`, and `title` is emptied."""
    encoding, delimiter, width = _encoding(table.source), table.delimiter or "", len(table.header)
    structured = next((column for column in columns if table.keys[column] == "structured title"), None)
    adds_column = marks and structured is None
    structured = width if adds_column else structured
    out = io.TextIOWrapper(file, encoding, "surrogateescape", newline="")
    change = next(changes, None)
    for line, row in row_texts(table):
        is_changed = change is not None and change.row == line
        text = row.rstrip("\r\n")
        if not is_changed and not (adds_column and line >= table.header_line and text):
            out.write(row)
            continue
        cells = _cells(text, delimiter, 0 if structured else max(columns) + 1)
        if structured is not None:
            cells += [""] * (structured + 1 - len(cells))
        if adds_column and line == table.header_line:
            cells[width] = "structured_title"
        if change and is_changed:
            yield (
                _replace(cells, columns, structured, change, marks, delimiter)
                if _can_encode(change.new, encoding)
                else NOT_ENCODABLE
            )
            change = next(changes, None)
        out.write(delimiter.join(cells) + row[len(text) :])
    out.detach()


def _encoding(source: Source) -> str:
    """Plain ASCII shows no encoding, and platforms import UTF-8."""
    is_ascii = all(map(bytes.isascii, iter(partial(source.rewound().read, 1 << 20), b"")))
    return "utf-8" if is_ascii and not source.reading.encoding and source.encoding == "cp1252" else source.encoding


def _replace(
    cells: list[str], columns: Sequence[int], structured: int | None, change: Change, marks: bool, delimiter: str
) -> str:
    column = next((column for column in columns if column < len(cells) and cells[column].strip(' "')), None)
    old = _text(cells[column]) if column is not None else ""
    if column is None or clean_text(structured_title_text(old) if column == structured else old) != change.old:
        return NOT_FOUND
    if structured is not None and (marks or column == structured):
        value = as_structured_title(change.new)
        cells[column] = ""
        cells[structured] = value if delimiter == "\t" else _quoted(value)  # as Google's own example has it
    else:
        new = (
            f"'{change.new}"
            if FORMULA.match(change.new) and not FORMULA.match(cells[column].lstrip('"')[:1])
            else change.new
        )
        was_quoted = cells[column].lstrip(" ")[:1] == '"' == cells[column][-1:]
        needs_quotes = delimiter in new or new[0] == '"' or ('"' in new and delimiter != "\t")
        cells[column] = _quoted(new) if was_quoted or needs_quotes else new
    return WRITTEN


def _cells(row: str, delimiter: str, most: int) -> list[str]:
    """As they are written. After `most` of them, the rest of the row is one."""
    cells: list[str] = []
    start, pattern = 0, _cell(delimiter)
    while start <= len(row) and (not most or len(cells) < most):
        found = pattern.match(row, start)
        assert found
        cells.append(found[0])
        start = found.end() + 1
    return cells + [row[start:]] * (start <= len(row))


@cache
def _cell(delimiter: str) -> re.Pattern[str]:
    end = rf"(?={re.escape(delimiter)}|\Z)"
    return re.compile(rf'\ufeff? *"(?:[^"]|"")*+"{end}| *"(?:[^"\\]|\\.)*+"{end}|[^{re.escape(delimiter)}]*')


def _text(cell: str) -> str:
    cell = cell.strip()
    text = (
        cell[1:-1].replace('""', '"').replace('\\"', '"').strip()
        if len(cell) > 1 and cell[0] == '"' == cell[-1]
        else cell
    )
    return text[1:] if text[:1] == "'" and FORMULA.match(text) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _can_encode(text: str, encoding: str) -> bool:
    return text.isascii() or text.encode(encoding, "ignore").decode(encoding) == text
