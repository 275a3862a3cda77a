"""Replace cells in a workbook's own XML, since openpyxl would drop formulas' values, pictures and macros."""

import shutil
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from lxml import etree
from openpyxl.utils.cell import column_index_from_string

from data_prep.formats.rewriting.change import NOT_FOUND, WRITTEN, Change
from data_prep.formats.table import Table


def rewrite(table: Table, column: int, changes: Iterator[Change], file: IO[bytes]) -> Iterator[str]:
    """What became of each change. A formula stays, as does a cell that a merged one covers."""
    with zipfile.ZipFile(table.source.rewound()) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.infolist():
            with (
                old.open(member) as source,
                new.open(member.filename, "w", force_zip64=member.file_size > 1 << 30) as target,
            ):
                if member.filename != table.sheet:
                    shutil.copyfileobj(source, target)
                    continue
                sheet = etree.parse(source, etree.XMLParser(resolve_entities=False, no_network=True))
                rows = dict(_numbered(sheet.iterfind("{*}sheetData/{*}row"), int))
                for change in changes:
                    cells = dict(_numbered(rows[change.row].iterfind("{*}c"), _column)) if change.row in rows else {}
                    yield _replace(cells.get(column + 1), change.new)
                sheet.write(target, xml_declaration=True, encoding="UTF-8", standalone=True)


def _numbered(elements: Iterator[Any], number_of: Any) -> Iterator[tuple[int, Any]]:
    """One with no reference follows the one before it."""
    number = 0
    for element in elements:
        number = number_of(element.get("r")) if element.get("r") else number + 1
        yield number, element


def _column(reference: str) -> int:
    return int(column_index_from_string(reference.rstrip("0123456789")))


def _replace(cell: Any, title: str) -> str:
    if cell is None or not len(cell) or cell.find("{*}f") is not None:
        return NOT_FOUND
    namespace = etree.QName(cell).namespace
    del cell[:]
    cell.set("t", "inlineStr")
    etree.SubElement(etree.SubElement(cell, f"{{{namespace}}}is"), f"{{{namespace}}}t").text = title
    return WRITTEN
