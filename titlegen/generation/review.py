"""Choose the titles that a person should check, and overwrite no sheet that a person has worked on."""

import heapq
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import is_device, read_review_tabs, write_rows
from data_prep.formats.review import is_untouched, review_rows
from data_prep.records import Record
from titlegen.flags import meaning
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
                if not record.is_empty and not record.reviewed and not _stays(result):
                    flags, confidence = result["flags"], result["confidence"]
                    sureness = float(not flags) if confidence is None else confidence
                    push = heapq.heappush if len(self._heap) < self._size else heapq.heappushpop
                    push(self._heap, ((-sureness, len(flags), -self._seen), record, result))
            yield batch

    def write(self, path: Path) -> None:
        if not self._heap:
            log.info(f"no title is left to review, so {path} is not written")
            return
        protect_sheet(path, is_for_review=True)  # again, since a run is long enough for someone to work on it
        chosen = [(record, result) for _, record, result in sorted(self._heap, reverse=True)]
        write_rows(review_rows(chosen, meaning), path)
        log.info(f"the {len(self._heap):,} least sure are in {path}: fill in `corrected`, or put x under `approved`")


def _stays(result: Result) -> bool:
    """Whether the product keeps its title, and the channel allows that."""
    return result["title"] == result.get("old_title") and {"duplicate", "repeated-id"}.issuperset(result["flags"])


def protect_sheet(path: Path, is_for_review: bool) -> None:
    """A review sheet is replaced only if it is known to be untouched, and `--review` replaces nothing else."""
    if is_device(path) or not path.exists() or not path.stat().st_size:
        return
    may_be_sheet = is_for_review
    with suppress(UserError):  # what cannot be read is not known to be untouched
        for tab in read_review_tabs(path):
            may_be_sheet = True
            if is_untouched(tab):
                return
    if may_be_sheet:
        raise UserError(f"{path}: holds corrections or notes, or may, and would be overwritten; choose another name")
