"""The rows around a table's data that hold no record: units under the header, and a total or a fence at the end."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from data_prep.languages import lexicon

log = logging.getLogger("titlegen")

T = TypeVar("T")

_UNIT = re.compile(rf"(?i)[-–%$€£]|[(\[]\D{{1,8}}[)\]]|{lexicon.any_of('currencies')}")
_TOTAL = re.compile(rf"(?i)(?:{lexicon.any_of('totals')}) ?:?")
_SUM = re.compile(r"[-$€£ ]*\d[\d.,' ]*[$€£]?")
_FENCE = "`" * 3


def without_margins(rows: Iterable[T], cells_of: Callable[[T], list[str]], may_have_total: bool) -> Iterator[T]:
    rows = iter(rows)
    last = next(rows, None)
    if last is not None and _gives_units(cells_of(last)):
        log.info("the row under the header gives units, and is skipped")
        last = next(rows, None)
    if last is None:
        return
    for row in rows:
        yield last
        last = row
    first, *others = cells_of(last)
    sums = [cell for cell in others if cell]
    if may_have_total and _TOTAL.fullmatch(first) and sums and all(map(_SUM.fullmatch, sums)):
        log.info(f'the last row, "{first}", gives totals, and is skipped')
    elif first != _FENCE or sums:
        yield last


def _gives_units(cells: list[str]) -> bool:
    """Only small letters count, since `M` and `L` are sizes."""
    filled = [cell for cell in cells if cell]
    return len(cells) > 1 and bool(filled) and all(_UNIT.fullmatch(cell) or cell in lexicon.UNITS for cell in filled)
