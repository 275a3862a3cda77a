"""Excel workbooks, read and written a row at a time."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from data_prep.errors import UserError
from data_prep.formats.source import Source
from data_prep.formats.table import Row, Table, find_header, header_score
from data_prep.formats.workbook_cells import Structure, shown

MOST_ROWS = 1_048_576  # Excel's own limit
LARGEST_UNPACKED = 2 << 30
_ROWS_AT_ONCE = 1000
_WIDTHS = {"input": 70, "flags": 22, "added": 30, "removed": 30} | dict.fromkeys(
    ("title", "old_title", "corrected", "explanation", "alternatives", "suggestions", "problem"), 60
)
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def read_workbook(source: Source) -> Table:
    """The sheet whose header is most like a catalogue's."""
    sheets, part = _sheets(source), source.reading.part
    offered = [sheet for sheet in sheets if (sheet.title == part if part else sheet.sheet_state == "visible")]
    sizes = {sheet.title: sheet.max_row or 0 for sheet in offered}
    tables = {sheet.title: _table(source, sheet) for sheet in offered}
    scores = {title: header_score(source, table.header)[0] for title, table in tables.items() if table.header}
    best = [title for title, score in scores.items() if score == max(scores.values())] or list(tables)[:1]
    if len(best) != 1:
        names = ", ".join(best or [sheet.title for sheet in sheets])
        raise UserError(f"{source.name}: has the sheets {names}; choose one with --part NAME")
    if len(sheets) > 1:
        source.name += f", sheet {best[0]}"
    source.expect(sizes[best[0]])
    return tables[best[0]]


def read_every_sheet(source: Source) -> list[Table]:
    return [_table(source, sheet) for sheet in _sheets(source)]


def has_marks(source: Source) -> bool:
    """Whether it has more than one plain table: another tab, notes at the side, comments, colours or type styles."""
    with _errors_explained(source):
        book = openpyxl.load_workbook(source.rewound())
    if len(book.sheetnames) > 1:
        return True
    header, *rows = book.worksheets[0].iter_rows()
    cells = [cell for row in (header, *rows) for cell in row]
    fonts = {copy(cell.font) for row in rows for cell in row if cell.value}
    has_colours = any(cell.fill.fill_type for cell in cells)
    return not header[-1].value or len(fonts) > 1 or has_colours or any(cell.comment for cell in cells)


def _sheets(source: Source) -> list[Any]:
    if sum(member.file_size for member in zipfile.ZipFile(source.rewound()).infolist()) > LARGEST_UNPACKED:
        raise UserError(f"{source.name}: over {LARGEST_UNPACKED >> 30} GB when unpacked; save it as CSV")
    with _errors_explained(source):
        return openpyxl.load_workbook(source.rewound(), read_only=True, data_only=True).worksheets


@contextmanager
def _errors_explained(source: Source) -> Iterator[None]:
    """Nothing may be yielded inside it, or the caller's code would run under its warnings filter."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")  # about what it doesn't keep
            yield
    except (KeyError, IndexError, TypeError, ValueError, ArithmeticError, SyntaxError, OSError):  # XML: SyntaxError
        raise UserError(f"{source.name}: not a readable Excel workbook; save it again as xlsx or CSV") from None


def _table(source: Source, sheet: Any) -> Table:
    with _errors_explained(source), sheet._get_source() as xml:
        structure = Structure.read(xml)
    table = find_header(source, _rows(source, sheet, structure), has_separators=False)
    table.hidden, table.sheet = structure.hidden, sheet._worksheet_path
    return table


def _rows(source: Source, sheet: Any, structure: Structure) -> Iterator[Row]:
    """A cell that is merged over several rows stands in each of them."""
    from_above: dict[int, tuple[str, int]] = {}  # by column, its text and its last row
    for number, cells in enumerate(_texts(source, sheet), 1):
        if number > MOST_ROWS:
            raise UserError(f"{source.name}: over {MOST_ROWS:,} rows; save it as CSV")
        from_above = {column: merged for column, merged in from_above.items() if merged[1] >= number}
        for column, last in structure.merged.get(number, {}).items():
            from_above[column] = (cells[column] if column < len(cells) else "", last)
        for column, (text, _) in from_above.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        yield Row(number, cells, unreadable=structure.unsaved.get(number, {}))


def _texts(source: Source, sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some exporters state too few rows
    rows = sheet.iter_rows()
    while True:
        with _errors_explained(source):
            texts = [[shown(cell) for cell in cells] for cells in islice(rows, _ROWS_AT_ONCE)]
        if not texts:
            return
        yield from texts


def write_workbook(header: Sequence[str], rows: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("titles")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(header, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, 14)
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")

    def cell(value: Any, font: Font | None = None) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        text.data_type = "s"  # never a formula or an error
        if font:
            text.font = font
        if "\n" in value:
            text.alignment = wrapped
        if not value:
            text.number_format = "@"  # so that what a person types here stays text too
        return text

    sheet.append([cell(name, bold) for name in header])
    for row in rows:
        sheet.append([cell(value) for value in row])
    book.save(file)
