"""Which titles may go into a Merchant supplemental feed, where nobody looks at them again."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from data_prep.formats.merchant import supplemental_feed
from data_prep.records import Record
from titlegen.flags import HARMLESS, can_be_published
from titlegen.generation.batch import Batch, Result

log = logging.getLogger("titlegen")

ENDINGS = (".tsv", ".txt", ".xml")
_NO_ID = "with no id that a feed would know"


def also_in_feed(batches: Iterable[Batch], path: Path, name: Path) -> Iterator[Batch]:
    """Write to `path` the feed that will be called `name`. A product that stays out keeps its old title."""
    written, left_out = 0, Counter[str]()
    with supplemental_feed(path, as_xml=name.suffix.lower() == ".xml") as add:
        for batch in batches:
            for record, result in zip(batch.records, batch.results, strict=True):
                if reason := _why_left_out(record, result):
                    left_out[reason] += 1
                else:
                    add(str(record.id), result["title"])
                    written += 1
            yield batch
    log.info(f"titles in {name}: {written:,}")
    if left_out:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.most_common())
        log.warning(f"left out of {name}: {left_out.total():,} ({reasons})")
    if written:
        log.warning(
            f"Google ignores {name} for any product whose main feed gives `title`; clear that with an attribute rule, "
            "or replace the main feed itself: --channel google --write-back FILE"
        )
    if left_out[_NO_ID]:
        log.warning('a feed needs your Merchant ids: give your main feed, or name their column: --column id="COLUMN"')


def _why_left_out(record: Record, result: Result) -> str | None:
    if record.id_kind in ("place", "other"):
        return _NO_ID
    if can_be_published(result["title"], result["flags"]):
        return None
    return next((flag for flag in result["flags"] if flag not in HARMLESS), "no-title")
