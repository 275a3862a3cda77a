"""Rows under a header, whatever file they came from."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter
from typing import Any, NamedTuple

from data_prep.errors import UserError
from data_prep.formats.column_names import holds_words, is_familiar, key
from data_prep.formats.margins import without_margins
from data_prep.formats.platforms import recognised
from data_prep.formats.source import Source
from data_prep.records import LONGEST_TEXT, Record
from data_prep.text.cleaning import clean_text

MOST_COLUMNS = 2000
ROWS_ABOVE_HEADER = 20

# A spreadsheet runs a CSV cell that starts so. One more apostrophe in front stops it, and reading takes that away.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
_OWN_LINK = re.compile("(?:product |produkt ?|image |bild ?)?(?:link|url)|lien|permalink|images?")


class Row(NamedTuple):
    number: int
    cells: list[Any]  # text, or what a typed format holds; an empty cell is ""
    problem: str | None = None
    unreadable: Mapping[int, str] = {}  # by column, a problem that counts only if that column is used
    line: int = 0  # where it starts in a text file


@dataclass
class Table:
    source: Source
    header: list[str]
    rows: Iterator[Row]  # each as wide as the header
    lang: str | None = None  # what the file says of all its rows
    site: str = ""  # and the address of its shop
    is_feed: bool = False
    hidden: Collection[int] = ()  # columns that a workbook doesn't show
    header_line: int = 0
    delimiter: str | None = None  # of a text file
    sheet: str | None = None  # of a workbook: its part in the archive

    @property
    def keys(self) -> list[str]:
        return [key(name) for name in self.header]

    def matching(self, pattern: re.Pattern[str] | str) -> list[int]:
        return [column for column, name in enumerate(self.keys) if name and re.fullmatch(pattern, name)]

    def links(self) -> list[str]:
        """The file's own address, and those of its first product and that one's image."""
        first = list(islice(self.rows, 1))
        self.rows = chain(first, self.rows)
        return [self.site, *(str(row.cells[column]) for row in first for column in self.matching(_OWN_LINK))]

    def __post_init__(self) -> None:
        if len(self.header) > MOST_COLUMNS:
            raise UserError(f"{self.source.name}: over {MOST_COLUMNS:,} columns; export only those that titles need")


def find_header(source: Source, rows: Iterable[Row], has_separators: bool = True) -> Table:
    """The header is the early row that is most like one. Titles and notes above it are skipped."""
    filled = (row for row in rows if any(row.cells) or row.unreadable)
    first = list(islice(filled, ROWS_ABOVE_HEADER + 1))
    if not first:
        return Table(source, [], iter(()))
    header = max(first, key=lambda row: header_score(source, row.cells))
    if not header_score(source, header.cells)[0]:
        header = next(row for row in first if len(row.cells) > 1 or row is first[-1])
    if header.unreadable:
        raise UserError(f"{source.name}: {min(header.unreadable.values())}")
    body = _fit(chain(first[first.index(header) + 1 :], filled), header.cells, has_separators)
    # In a first column of names or brands, `Total` may be one.
    body = without_margins(body, attrgetter("cells"), may_have_total=not holds_words(header.cells[0]))
    return Table(source, [clean_text(cell[:LONGEST_TEXT]) for cell in header.cells], body, header_line=header.line)


def header_score(source: Source, cells: list[str]) -> tuple[int, int]:
    """How many different cells are column names that we or the user know, then how many are filled.

    A platform's own header beats any row of labels above it.
    """
    given = set(map(key, source.reading.names))
    names = {cell for cell in cells[:MOST_COLUMNS] if 0 < len(cell) < 200}
    known = sum(is_familiar(name) or key(name.lower()) in given for name in names)
    is_export = len(names) > 2 and recognised(list(names), source.reading.platform)
    return known + MOST_COLUMNS * bool(is_export), len(names)


def _fit(rows: Iterable[Row], header: list[str], has_separators: bool) -> Iterator[Row]:
    """Where no separator can have shifted a row's cells, those past the header are only someone's notes."""
    width = len(header)
    for row in rows:
        if has_separators and len(row.cells) > width and any(row.cells[width:]):
            problem = f"row {row.number} has more cells than the header; quote text that holds the separator"
            yield row._replace(cells=row.cells[:width], problem=row.problem or problem)
        elif len(row.cells) != width:
            if (cells := (row.cells + [""] * width)[:width]) != header and (any(cells) or row.unreadable):
                yield row._replace(cells=cells)
        elif row.cells != header:  # exports that were joined repeat it
            yield row


def table_of_mappings(source: Source, read: Callable[[], Iterable[Any]]) -> Table:
    """Objects may each have other keys, so they are read twice: for the header, then for the rows."""
    names: dict[str, Any] = {}
    total = 0
    for value in read():
        total += 1
        if isinstance(value, Mapping) and len(names) <= MOST_COLUMNS:
            names.update(value)
    source.expect(total)

    def rows() -> Iterator[Row]:
        for number, value in enumerate(read(), 1):
            if isinstance(value, Mapping):
                yield Row(number, ["" if (cell := value.get(name)) is None else cell for name in names])
            else:
                problem = value.problem if isinstance(value, Record) else f"record {number} is not an object"
                yield Row(number, [""] * len(names), problem)

    return Table(source, [clean_text(name[:LONGEST_TEXT]) for name in names], rows())


def unpacked(cell: Any) -> Any:
    """A text table holds a list or an object as JSON."""
    if type(cell) is str and cell.startswith(('["', '{"', "[]", "{}")):
        try:
            return json.loads(cell)
        except (ValueError, RecursionError):
            pass
    return cell
