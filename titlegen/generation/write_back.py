"""Which titles go back into the shop's own file."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from data_prep.formats.rewriting import Rewriter
from titlegen.flags import HARMLESS
from titlegen.generation.batch import Batch

log = logging.getLogger("titlegen")

_HARMLESS = HARMLESS | {"repeated-id"}  # a title goes back by its row


def also_written_back(batches: Iterable[Batch], rewriter: Rewriter, path: Path, name: Path) -> Iterator[Batch]:
    """Write to `path` the file that will be called `name`. A product whose title needs a look keeps its old one."""
    held_back = Counter[str]()
    with rewriter.writing(path, name) as (put, outcome):
        for batch in batches:
            for record, result in zip(batch.records, batch.results, strict=True):
                if record.product and record.product.rows and result["title"] != record.product.title:
                    doubt = next((flag for flag in result["flags"] if flag not in _HARMLESS), None)
                    if doubt or not result["title"]:
                        held_back[doubt or "no-title"] += 1
                    else:
                        put(record.product.rows, record.product.title, result["title"])
            yield batch
    log.info(f"cells with a new title in {name}: {outcome.pop('written', 0):,}")
    if rewriter.is_feed and not rewriter.marks_titles:
        log.info("to have the new titles marked as generated, as Google asks, add --channel google")
    if left := held_back + outcome:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in left.most_common())
        log.warning(f"old titles kept in {name}: {left.total():,} ({reasons})")
