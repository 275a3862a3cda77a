"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from data_prep.errors import UserError
from data_prep.formats.source import HEAD, LONGEST_LINE, Source
from data_prep.formats.table import FORMULA, Row, Table, find_header

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # the sniffer fails on these


def read_delimited(source: Source) -> Table:
    source.expect_lines()
    return find_header(source, _rows(source, _dialect(source)))


def _dialect(source: Source) -> dict[str, Any]:
    """Quotes are as in RFC 4180: inch marks mislead a guess, and a sample can't show that a file has none."""
    if source.reading.delimiter:
        return {"delimiter": source.reading.delimiter}
    from clevercsv import Sniffer

    sample = source.head if len(source.head) < HEAD - 1 else source.head.rpartition("\n")[0]
    found = Sniffer().sniff(_NOT_TEXT.sub("", sample), delimiters=[",", ";", "\t", "|"])
    if found is None:
        raise UserError(f"{source.name}: not JSON or XML, and no clear table; if it is one, name its --delimiter")
    return {"delimiter": found.delimiter or "\t", "escapechar": "\\" if found.escapechar == "\\" else None}


def _rows(source: Source, dialect: dict[str, Any]) -> Iterator[Row]:
    """A row whose quotes don't pair up ends with its line, so that it swallows no other."""
    csv.field_size_limit(LONGEST_LINE)
    lines = _Lines(source.lines())
    reader = csv.reader(lines, strict=True, skipinitialspace=True, **dialect)
    tabs = dialect["delimiter"] == "\t"
    number = 0
    while True:
        number += 1
        lines.taken.clear()
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is not None and not (tabs and _are_rows(lines.taken)):
            yield Row(number, [_text(cell) for cell in cells])
            continue
        line = lines.give_back_all_but_first()
        if tabs:  # plain TSV has no quoting, so its quotes are text
            yield Row(number, [_text(cell) for cell in line.split("\t")])
        else:
            problem = f'row {number} has a stray quotation mark; inside quotes, write one as ""'
            yield Row(number, [cell.strip('" \n') for cell in line.split(dialect["delimiter"])], problem)


def _are_rows(lines: list[str]) -> bool:
    """Whether lines that seem to be one quoted cell are each a whole row, as from `"Big` down to `55"`."""
    return len(lines) > 1 and "\t" in lines[0] and len({line.count("\t") for line in lines}) == 1


def _text(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


class _Lines:
    """Lines that can be read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.taken: list[str] = []
        self._lines = lines
        self._waiting: deque[str] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._waiting.popleft() if self._waiting else next(self._lines)
        self.taken.append(line)
        return line

    def give_back_all_but_first(self) -> str:
        self._waiting.extendleft(reversed(self.taken[1:]))
        return self.taken[0]
