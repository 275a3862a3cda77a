"""Excel workbooks, read and written a row at a time."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from data_prep.errors import UserError
from data_prep.formats.source import Source
from data_prep.formats.table import Row, Table, find_header, header_score

MOST_ROWS = 1_048_576  # Excel's own limit
LARGEST_UNPACKED = 2 << 30
_WIDTHS = {"input": 70, "title": 60, "corrected": 60, "alternatives": 60, "suggestions": 60, "problem": 60, "flags": 22}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def read_workbook(source: Source) -> Table:
    """The sheet whose header is most like a catalogue's."""
    if sum(member.file_size for member in zipfile.ZipFile(source.rewound()).infolist()) > LARGEST_UNPACKED:
        raise UserError(f"{source.name}: over {LARGEST_UNPACKED >> 30} GB when unpacked; save it as CSV")
    with _errors_explained(source):
        sheets = openpyxl.load_workbook(source.rewound(), read_only=True, data_only=True).worksheets
    part = source.reading.part
    offered = [sheet for sheet in sheets if (sheet.title == part if part else sheet.sheet_state == "visible")]
    sizes = {sheet.title: sheet.max_row or 0 for sheet in offered}
    tables = {sheet.title: find_header(source, _rows(source, sheet)) for sheet in offered}
    scores = {title: header_score(source, table.header)[0] for title, table in tables.items() if table.header}
    best = [title for title, score in scores.items() if score == max(scores.values())] or list(tables)[:1]
    if len(best) != 1:
        names = ", ".join(best or [sheet.title for sheet in sheets])
        raise UserError(f"{source.name}: has the sheets {names}; choose one with --part NAME")
    if len(sheets) > 1:
        source.name += f", sheet {best[0]}"
    source.expect(sizes[best[0]])
    return tables[best[0]]


@contextmanager
def _errors_explained(source: Source) -> Iterator[None]:
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")  # about styles that it doesn't keep
    try:
        yield
    except (KeyError, IndexError, TypeError, ValueError, SyntaxError, OSError):  # XML errors are SyntaxErrors
        raise UserError(f"{source.name}: not a readable Excel workbook; save it again as xlsx or CSV") from None


def _rows(source: Source, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some exporters state too few rows
    with _errors_explained(source):
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > MOST_ROWS:
                raise UserError(f"{source.name}: over {MOST_ROWS:,} rows; save it as CSV")
            yield Row(number, [_shown(cell) for cell in cells])


def _shown(cell: Any) -> str:
    """A cell as the person saw it: the number 7 in the format `000` is `007`."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str):
        return (unescape(value) if "_x" in value else value).strip()
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float) and (shape := re.fullmatch(r'(0+)(?:\.(0+))?(%|\\? ?".*")?', cell.number_format)):
        whole, decimals, unit = shape[1], len(shape[2] or ""), re.sub(r'["\\]', "", shape[3] or "")
        amount = value * 100 if shape[3] == "%" else value
        return f"{amount:0{len(whole) + decimals + bool(decimals)}.{decimals}f}{unit}"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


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
