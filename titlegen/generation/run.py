"""A whole run: records in; titles, a review sheet and a Merchant feed out."""

import logging
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from data_prep.errors import UserError
from data_prep.files import atomic_path, is_device, write_rows
from data_prep.formats import writers
from data_prep.formats.rewriting import Rewriter
from titlegen.channels import Channel
from titlegen.generation import feed, workers
from titlegen.generation.batch import Batch, Result
from titlegen.generation.duplicates import flag_duplicates
from titlegen.generation.journal import open_journal
from titlegen.generation.keeping import Reviewed
from titlegen.generation.languages import with_languages
from titlegen.generation.review import LeastSure, protect_sheet
from titlegen.generation.write_back import also_written_back
from titlegen.model import Model

log = logging.getLogger("titlegen")


@dataclass(frozen=True)
class Outputs:
    titles: Path | None = None  # None for standard output
    review: Path | None = None
    review_size: int = 100
    feed: Path | None = None
    export: Path | None = None  # the input again, with new titles

    def check(self, inputs: Iterable[Path]) -> None:
        """Before any work: nothing that the user has may be lost, and no output may turn out to be unwritable."""
        if self.review_size < 1:
            raise UserError("--review-size must be at least 1")
        if self.feed and self.feed.suffix.lower() not in feed.ENDINGS:
            raise UserError(f"{self.feed}: a feed's ending is one of {', '.join(feed.ENDINGS)}")
        for path in filter(None, (self.titles, self.review)):
            writers.check_ending(path)
        paths = [path for path in (self.titles, self.review, self.feed, self.export) if path and not is_device(path)]
        if len({path.resolve() for path in paths}) < len(paths):
            raise UserError("--out, --review, --feed and --write-back each need a file of their own")
        existing_inputs = [path for path in inputs if path.exists()]
        for path in paths:
            if path.is_dir():
                raise UserError(f"{path}: is a folder; name a file, such as {path / 'titles.csv'}")
            if path.exists() and any(map(path.samefile, existing_inputs)):
                raise UserError(f"{path}: writing it would overwrite an input; choose another name")
            protect_sheet(path, is_for_review=path == self.review)


def progress_bar() -> tqdm:
    """In a log file it is redrawn seldom."""
    hidden = not log.isEnabledFor(logging.INFO)
    return tqdm(unit=" titles", delay=1, mininterval=0.2 if sys.stderr.isatty() else 10, leave=False, disable=hidden)


def run(
    model: Model,
    batches: Iterable[Batch],
    channel: Channel,
    n_best: int,
    keep: Sequence[Path],
    to: Outputs,
    bar: tqdm,
    rewriter: Rewriter | None = None,
    each_language: bool = False,
) -> None:
    work: workers.Work = partial(model.write_titles, channel=channel, n_best=n_best)
    if each_language:
        work = partial(with_languages, work)
    reviewed = Reviewed(keep, channel)
    batches = reviewed.name_variants(batches)
    share = (
        workers.on_processes if workers.was_launched() else partial(workers.on_cores, workers=workers.usable_cores())
    )
    if not workers.is_main_process():
        for _ in share(work, batches):
            pass
        return
    with ExitStack() as stack:
        if to.titles and not is_device(to.titles):
            choices = f"{model.fingerprint} {channel!r} {n_best} {each_language}"
            journal = stack.enter_context(open_journal(to.titles, choices))
            batches = journal.remember(share(work, journal.recall(batches)))
        else:
            batches = share(work, batches)
        least_sure, tally = LeastSure(to.review_size), _Tally()
        batches = tally.changes(reviewed.keep(tally.records(batches, bar)))
        batches = flag_duplicates(batches, wait=True, keep_records=bool(to.review or to.feed or to.export))
        if to.feed:
            batches = feed.also_in_feed(batches, stack.enter_context(atomic_path(to.feed)), to.feed)
        if to.export and rewriter:
            batches = also_written_back(batches, rewriter, stack.enter_context(atomic_path(to.export)), to.export)
        results = tally.results(least_sure.watch(batches) if to.review else batches)
        if to.titles:
            write_rows(results, to.titles)
        elif to.export:
            deque(results, maxlen=0)
        else:
            sys.stdout.buffer.writelines(map(writers.json_line, results))
            sys.stdout.flush()
        tally.report()
        if to.review:
            least_sure.write(to.review)


class _Tally:
    def __init__(self) -> None:
        self._records = self._titles = self._pages_with_no_language = 0
        self._flags: Counter[str] = Counter()
        self._first_problem = ""
        self._products = self._changed = self._untitled = 0

    def records(self, batches: Iterable[Batch], bar: tqdm) -> Iterator[Batch]:
        for batch in batches:
            self._records += len(batch.records)
            self._pages_with_no_language += sum(bool(record.slots) and not record.lang for record in batch.records)
            bar.update(len(batch.records))
            yield batch
        bar.close()

    def changes(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            for record, result in zip(batch.records, batch.results, strict=True):
                if record.product and not record.product.is_titled:
                    self._untitled += bool(result["title"])
                elif "old_title" in result:
                    self._products += 1
                    self._changed += result["title"] not in ("", result["old_title"])
            yield batch

    def results(self, batches: Iterable[Batch]) -> Iterator[Result]:
        for batch in batches:
            for result in batch.results:
                self._titles += bool(result["title"])
                if result["flags"]:
                    self._flags.update(result["flags"])
                    if "problem" in result and not self._first_problem:
                        self._first_problem = f"id {result['id']}: {result['problem']}"
                yield result

    def report(self) -> None:
        flags = ", ".join(f"{count:,} {flag}" for flag, count in self._flags.most_common())
        log.info(f"records: {self._records:,}; titles: {self._titles:,}; flags: {flags or 'none'}")
        if self._pages_with_no_language:
            log.warning(f"records with slots and no language: {self._pages_with_no_language:,}; --lang names it")
        if self._first_problem:
            log.warning(f"the first malformed record is {self._first_problem}")
        if self._products:
            variants = f"; variants with no title of their own that got one: {self._untitled:,}" * bool(self._untitled)
            log.info(f"titles changed: {self._changed:,} of {self._products:,}{variants}")
