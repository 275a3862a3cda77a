"""A workbook's cells as a person sees them: in their number formats, merged, or hidden."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import IO, Any, Self

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from xlfmt import format_value

from data_prep.formats.table import MOST_COLUMNS

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]'
_THOUSANDS = re.compile(rf"({_LITERAL})|(?<=[#0?]),(?=[#0?])")


def shown(cell: Any) -> str:
    """The number 7 in the format `000" kg"` is `007 kg`."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str) and "_x" in value:
        value = unescape(value)
    if number_format := _usable(cell.number_format):
        return format_value(value, number_format).strip()
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


@lru_cache(maxsize=1 << 10)
def _usable(number_format: str) -> str | None:
    """None where the value says it better: `4E+12` loses an id's digits, and a date's order depends on the country.

    A thousands separator goes, since `1,500 W` is one and a half watts in German and French.
    """
    codes = re.sub(_LITERAL, "", number_format).lower()
    if number_format in ("General", "@") or "e+" in codes or {"d", "y"} <= set(codes):
        return None
    return _THOUSANDS.sub(r"\1", number_format)


@dataclass
class Structure:
    """What openpyxl doesn't tell of a sheet that it reads a row at a time. Columns count from 0, and rows from 1."""

    hidden: set[int] = field(default_factory=set)  # columns
    merged: dict[int, dict[int, int]] = field(default_factory=dict)  # by first row and column, the last row
    unsaved: dict[int, dict[int, str]] = field(default_factory=dict)  # by row and column, formulas with no value

    @classmethod
    def read(cls, sheet: IO[bytes]) -> Self:
        found, number = cls(), 0
        for _, element in etree.iterparse(sheet, tag=("{*}col", "{*}row", "{*}mergeCell"), resolve_entities=False):
            match etree.QName(element).localname:
                case "col" if element.get("hidden") in ("1", "true") or float(element.get("width", 1)) == 0:
                    found.hidden.update(range(int(element.get("min")) - 1, min(int(element.get("max")), MOST_COLUMNS)))
                case "row":
                    number = int(float(element.get("r", number + 1)))
                    found._note_formulas(element, number)
                case "mergeCell":
                    column, first, _, last = range_boundaries(element.get("ref"))
                    found.merged.setdefault(first, {})[column - 1] = last
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
        return found

    def _note_formulas(self, row: Any, number: int) -> None:
        for formula in row.iter("{*}f"):
            cell = formula.getparent()
            if not cell.findtext("{*}v") and cell.get("t") != "str":  # which is a stored empty text
                column = coordinate_to_tuple(cell.get("r"))[1] - 1 if cell.get("r") else row.index(cell)
                self.unsaved.setdefault(number, {})[column] = (
                    f"row {number}, column {column + 1} has a formula with no stored value; "
                    "open the workbook in a spreadsheet program, and save it"
                )
