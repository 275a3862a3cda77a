"""Choose the titles that a person should check, and keep the ones that a person has checked."""

import heapq
import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import read_records, read_rows, write_rows
from data_prep.formats.review import input_text, review_row
from data_prep.records import Record
from titlegen.channels import Channel
from titlegen.generation.batch import Batch, Result

log = logging.getLogger("titlegen")


class LeastSure:
    def __init__(self, size: int) -> None:
        self._size = size
        self._heap: list[tuple[tuple[float, int, int], Record, Result]] = []  # the surest of them on top
        self._seen = 0

    def watch(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            for record, result in zip(batch.records, batch.results, strict=True):
                self._seen += 1
                if not record.is_empty and not record.reviewed:
                    flags, confidence = result["flags"], result["confidence"]
                    sureness = float(not flags) if confidence is None else confidence
                    push = heapq.heappush if len(self._heap) < self._size else heapq.heappushpop
                    push(self._heap, ((-sureness, len(flags), -self._seen), record, result))
            yield batch

    def write(self, path: Path) -> None:
        if not self._heap:
            log.info(f"no title is left to review, so {path} is not written")
            return
        write_rows((review_row(record, result) for _, record, result in sorted(self._heap, reverse=True)), path)
        log.info(f"the {len(self._heap):,} least sure are in {path}: fill in `corrected`, or put x under `approved`")


class Reviewed:
    """Titles from review sheets. Where two sheets have the same record, the later one wins."""

    def __init__(self, sheets: Iterable[Path], channel: Channel) -> None:
        self._channel = channel
        self._by_id: dict[str, Record] = {}
        for sheet in sheets:
            if not is_review_sheet(sheet):
                raise UserError(f"{sheet}: not a review sheet; --keep takes a file that --review wrote")
            for record in read_records(sheet):
                if record.problem:
                    raise UserError(f"{sheet}, id {record.id}: {record.problem}")
                if record.reviewed:
                    self._by_id[str(record.id)] = record
        self._by_input = {(record.lang, input_text(record)): record for record in self._by_id.values()}
        self._unused = set(self._by_id)

    def keep(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            for place, record in enumerate(batch.records):
                if checked := record if record.reviewed else self._match(record):
                    title = checked.references[0]
                    flags = self._channel.faults(title) + ["input-changed"] * (
                        input_text(checked) != input_text(record)
                    )
                    batch.records[place] = replace(record, reviewed=True)
                    batch.results[place] = Result(id=record.id, title=title, confidence=1.0, flags=flags)
            yield batch
        if self._unused:
            log.warning(f"{len(self._unused)} reviewed titles match no record, such as id {min(self._unused)}")

    def _match(self, record: Record) -> Record | None:
        """By input too, since a spreadsheet turns the id 007 into 7, and row numbers shift."""
        if not self._by_id:
            return None
        found, text = self._by_id.get(str(record.id)), input_text(record)
        if found is None or input_text(found) != text:
            found = self._by_input.get((record.lang, text), found)
        if found:
            self._unused.discard(str(found.id))
        return found


def is_review_sheet(path: Path) -> bool:
    return _is_review_row(next(read_rows(path), None))


def holds_corrections(path: Path) -> bool:
    try:
        return is_review_sheet(path) and any(
            _is_review_row(row) and (row.get("corrected") or row.get("approved")) for row in read_rows(path)
        )
    except UserError:
        return False


def _is_review_row(row: Any) -> bool:
    return isinstance(row, dict) and "input" in row and ("corrected" in row or "approved" in row)
