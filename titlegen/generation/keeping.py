"""Give each reviewed title to the one product that it was written for, or to none."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import read_review_tabs
from data_prep.formats.column_names import key
from data_prep.formats.disk_index import held_back
from data_prep.formats.review import ReviewSheet, as_recorded, is_as_recorded, recorded_names
from data_prep.records import Record
from titlegen.channels import Channel
from titlegen.generation.batch import Batch, Result
from titlegen.generation.changes import note_changes
from titlegen.system import Title

log = logging.getLogger("titlegen")

_ROW_NUMBER = re.compile(r"(?:row )?\d+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:E\+?\d{1,2})?")


class Evidence(IntEnum):
    """Why a record may be a row's product, the weakest first."""

    ID_AND_LIKE_INPUT = 1
    RECORDED_INPUT = 2  # the record has no id, and has slots that the sheet knows nothing of
    WHOLE_INPUT = 3  # the record has no id
    SPOILED_ID_AND_INPUT = 4
    ID_AND_INPUT = 5


@dataclass(eq=False)
class _Row:
    record: Record
    has_twin: bool  # another row of the sheet has the same input
    evidence: int = 0  # the best so far,
    candidates: int = 0  # how many records have it,
    place: int = -1  # where the last of them is,
    parent: str | int | None = None  # and its id if it has variants

    def consider(self, evidence: Evidence, place: int, record: Record) -> None:
        if evidence >= self.evidence:
            self.candidates = self.candidates + 1 if evidence == self.evidence else 1
            self.evidence, self.place = evidence, place
            self.parent = record.id if record.product and record.product.has_variants else None


class _Sheet:
    def __init__(self, path: Path) -> None:
        self._path = path
        records = _read_sheet(path)
        # Where any row has a colour, a row with none has recorded that too.
        self._names = frozenset().union(*map(recorded_names, records))
        inputs = [(record.lang, as_recorded(record, self._names)) for record in records]
        products = Counter(seen for seen, _ in set(zip(inputs, (str(record.id) for record in records), strict=True)))
        self._rows: list[_Row] = []
        self._by_id: dict[str, list[_Row]] = defaultdict(list)
        self._by_input: dict[frozenset[str], list[_Row]] = defaultdict(list)
        for record, seen in zip(records, inputs, strict=True):
            if record.reviewed:
                self._rows.append(row := _Row(record, has_twin=products[seen] > 1))
                self._by_id[str(record.id)].append(row)
                self._by_input[seen[1]].append(row)

    def consider(self, record: Record, place: int) -> None:
        for row in {*self._by_id.get(str(record.id), ()), *self._by_input.get(as_recorded(record, self._names), ())}:
            if evidence := self._evidence(row, record):
                row.consider(evidence, place, record)

    def _evidence(self, row: _Row, record: Record) -> Evidence | None:
        checked, row_id = row.record, str(row.record.id)
        if checked.is_empty or (checked.lang and record.lang and checked.lang != record.lang):
            return None
        if record.id_kind == "place":  # rows move, so their numbers prove nothing
            same_input = as_recorded(record, self._names) == as_recorded(checked, self._names)
            if row.has_twin or not same_input or not _ROW_NUMBER.fullmatch(row_id):
                return None
            return Evidence.WHOLE_INPUT if recorded_names(record) <= self._names else Evidence.RECORDED_INPUT
        if row_id != str(record.id):
            return Evidence.SPOILED_ID_AND_INPUT if _is_same_number(row_id, str(record.id)) else None
        if is_as_recorded(record, checked):
            return Evidence.ID_AND_INPUT
        return Evidence.ID_AND_LIKE_INPUT if record.id_kind != "repeated" and _are_alike(checked, record) else None

    def matches(self) -> dict[int, _Row]:
        """By each record's place, once all records have been considered."""
        claims = defaultdict(list)
        for row in self._rows:
            if row.candidates == 1:
                claims[row.place].append(row)
        found = {}
        for place, rows in claims.items():
            best = max(rows, key=lambda row: row.evidence)
            if all(row.record.references == best.record.references for row in rows if row.evidence == best.evidence):
                found[place] = best
        unused: dict[str, list[str]] = defaultdict(list)
        for row in self._rows:
            if row.place not in found or found[row.place].record.references != row.record.references:
                unused[_why_unused(row)].append(str(row.record.id))
        for reason, ids in unused.items():
            shown = ", ".join(ids[:10]) + (", …" if len(ids) > 10 else "")
            log.warning(f"{self._path}: reviewed titles not kept, since {reason}: {len(ids):,} (id {shown})")
        return found


class Reviewed:
    """Titles from review sheets. Where two sheets have the same record, the later one wins."""

    def __init__(self, sheets: Sequence[Path], channel: Channel) -> None:
        self._sheets = [_Sheet(path) for path in sheets]
        self._channel = channel

    def name_variants(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Before titles are written: a product's reviewed title becomes the name that its variants build on.

        The last record may be the one that makes a match unsure, so with a sheet, all wait for it.
        """
        for batch in held_back(self._considered(batches)) if self._sheets else batches:
            for record in batch.records if self._sheets else ():
                if record.product and (name := self._names.get(record.product.parent)):
                    record.slots = {**record.slots, next(iter(record.slots)): (name,)}
                    record.product.is_reviewed = True
            yield batch

    def keep(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        start = 0
        for batch in batches:
            for index, record in enumerate(batch.records):
                if record.reviewed:
                    self._put(batch, index, record.references[0], changed=False)
                elif row := self._matches.get(start + index):
                    self._put(batch, index, row.record.references[0], row.evidence == Evidence.ID_AND_LIKE_INPUT)
            start += len(batch.records)
            yield batch

    def _considered(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        start = 0
        for batch in batches:
            for sheet in self._sheets:
                for place, record in enumerate(batch.records, start):
                    sheet.consider(record, place)
            start += len(batch.records)
            yield batch

    @cached_property
    def _matches(self) -> dict[int, _Row]:
        return {place: row for sheet in self._sheets for place, row in sheet.matches().items()}

    @cached_property
    def _names(self) -> dict[object, str]:
        """By the id of a product that has variants."""
        sure = (row for row in self._matches.values() if row.evidence > Evidence.ID_AND_LIKE_INPUT)
        return {row.parent: row.record.references[0] for row in sure if row.parent is not None}

    def _put(self, batch: Batch, index: int, title: str, changed: bool) -> None:
        """A title whose input has changed is no longer a reviewed one, and so comes up in the next sheet."""
        record, old = batch.records[index], batch.results[index].get("old_title")
        doubts = {"input-changed": changed, "repeated-id": record.id_kind == "repeated"}
        flags = self._channel.faults(title, record) + [flag for flag, holds in doubts.items() if holds]
        batch.records[index] = replace(record, reviewed=not changed)
        batch.results[index] = Result(id=record.id, title=title, confidence=None if changed else 1.0, flags=flags)
        note_changes(batch.results[index], record, Title(title, present=old))


def _read_sheet(path: Path) -> list[Record]:
    """The rows of all its tabs, since people copy a tab and go on in either."""
    records = [record for tab in read_review_tabs(path) for record in ReviewSheet(tab).records()]
    if not records:
        raise UserError(f"{path}: not a review sheet; --keep takes a file that --review wrote")
    if faulty := next((record for record in records if record.problem), None):
        raise UserError(f"{path}, id {faulty.id}: {faulty.problem}")
    return records


def _why_unused(row: _Row) -> str:
    if row.candidates > 1 or (row.has_twin and not row.candidates):
        return "several products have their input, and no id tells which is meant"
    return "another row has another title for their product" if row.candidates else "no record is surely their product"


def _is_same_number(first: str, second: str) -> bool:
    """A spreadsheet that opens a CSV file turns the id 007 into 7, and 4006381333931 into 4.00638E+12."""
    if not (_NUMBER.fullmatch(first) and _NUMBER.fullmatch(second)):
        return False
    rounded, whole = (Decimal(text.replace(",", ".")) for text in (first, second))
    precision = Decimal(1).scaleb(int(rounded.as_tuple().exponent)) if "E" in first else 0
    return 2 * abs(rounded - whole) <= precision


def _are_alike(checked: Record, record: Record) -> bool:
    """Whether they share half the words of the shorter. If not, the id has gone to another product."""
    before, now = (set(key(" ".join(each.texts)).split()) for each in (checked, record))
    return 2 * len(before & now) >= min(len(before), len(now)) > 0
