"""CSV and TSV."""

import importlib.util
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice, tee
from typing import Any

from data_prep.formats.source import LONGEST_LINE, Source
from data_prep.formats.table import FORMULA, Row, Table, find_header, header_score

DELIMITERS = "\t,;|"  # the first is for a table of one column, whose text may hold the others
ROWS_SAMPLED = 100


def read_delimited(source: Source) -> Table:
    source.expect_lines()
    trials = {delimiter: _trial(source, delimiter) for delimiter in source.reading.delimiter or DELIMITERS}
    delimiter = max(trials, key=trials.__getitem__)
    table = find_header(source, _rows(source.lines(), delimiter, width=trials[delimiter][2]))
    table.delimiter = delimiter
    return table


def row_texts(table: Table) -> Iterator[tuple[int, str]]:
    """Each row's first line, and its text with its own line endings."""
    assert table.delimiter
    with table.source.text(newline="") as text:
        written, read = tee(text)
        lines = (line.lstrip("\ufeff").rstrip("\r\n") + "\n" for line in read)
        for line, height, _, _ in _split(lines, table.delimiter, len(table.header)):
            yield line, "".join(islice(written, height))


def _trial(source: Source, delimiter: str) -> tuple[int, int, int]:
    """With this separator: how many column names we know, how many rows fit the header, and its width.

    The header decides, since titles can have more commas than a file has separators.
    """
    rows = list(islice(_rows(io.StringIO(source.head), delimiter, width=0), ROWS_SAMPLED))
    header = find_header(source, rows).header
    fitting = sum(len(row.cells) == len(header) > 1 for row in rows)
    return header_score(source, header)[0], fitting, len(header)


def _rows(text: Iterable[str], delimiter: str, width: int) -> Iterator[Row]:
    for number, (line, _, cells, is_whole) in enumerate(_split(text, delimiter, width), 1):
        if is_whole:
            yield Row(number, [cell and _text(cell) for cell in cells], line=line)
        else:
            problem = f'row {number} has a stray quotation mark; inside quotes, write one as ""'
            yield Row(number, [cell.strip('" \n') for cell in cells], problem)


def _split(text: Iterable[str], delimiter: str, width: int) -> Iterator[tuple[int, int, list[str], bool]]:
    """Each row's first line, its number of lines, its cells, and whether they could be told apart.

    Quotes are as in RFC 4180. A row whose quotes don't pair up ends with its line, so that it swallows no other.
    """
    lines = _Lines(text)
    # Some databases write `\"` and `\,`. Any other backslash is text, so it gets an escape of its own.
    escaping = partial(re.compile(rf'\\(?!["{re.escape(delimiter)}])').sub, r"\\\\")
    dialect = {"delimiter": delimiter, "strict": True, "skipinitialspace": True}
    plain, escaped = _csv().reader(lines, **dialect), _csv().reader(map(escaping, lines), escapechar="\\", **dialect)

    def read(reader: Iterator[list[str]]) -> list[str] | None:
        """The next row; None if it is faulty, or there is none."""
        lines.taken.clear()
        try:
            cells = next(reader)
        except (StopIteration, _csv().Error):
            return None
        return None if len(lines.taken) > 1 and _swallows_rows(cells, delimiter) else cells

    start = 1
    while (cells := read(plain)) is not None or lines.taken:
        if (cells is None or len(cells) != width) and "\\" in "".join(lines.taken):
            lines.give_back()
            if (cells := read(escaped)) is None or len(cells) != width:
                lines.give_back()
                cells = read(plain)
        if cells is not None:
            yield start, len(lines.taken), cells, True
            start += len(lines.taken)
            continue
        line = lines.taken.pop(0)
        lines.give_back()
        yield start, 1, line.split(delimiter), delimiter == "\t"  # plain TSV has no quoting, so its quotes are text
        start += 1


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether the lines of one quoted cell are each a whole row, as from `1,"Big TV` down to `2,LG 55"`."""
    for column, cell in [pair for pair in enumerate(cells) if "\n" in pair[1]]:
        first, *others = counts = [line.count(delimiter) for line in cell.split("\n") if line.strip()] or [0]
        separators = len(cells) - 1
        if others and first == separators - column and counts[-1] == column and set(others[:-1]) <= {separators}:
            is_prose = cell.count(delimiter) == cell.count(f"{delimiter} ")
            if cell[-1].isdecimal() or not is_prose:
                return True
    return False


def _text(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


@cache
def _csv() -> Any:
    """A copy of the `csv` module's parser, whose limit on a cell's length is not the one that our host relies on."""
    spec = importlib.util.find_spec("_csv")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(LONGEST_LINE)
    return module


class _Lines:
    """Lines that can be read again."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.taken: list[str] = []  # by the last row
        self._lines = iter(lines)
        self._waiting: deque[str] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._waiting.popleft() if self._waiting else next(self._lines)
        self.taken.append(line)
        return line

    def give_back(self) -> None:
        self._waiting.extendleft(reversed(self.taken))
