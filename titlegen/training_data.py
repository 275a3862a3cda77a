"""Sort the records that `train` is given: those to learn from, those to judge by, and those it cannot use."""

import hashlib
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import orjson

from data_prep.corpora.corpus import Corpus
from data_prep.corpora.splits import hold_out
from data_prep.errors import UserError
from data_prep.formats.column_names import key
from data_prep.formats.review import is_as_recorded
from data_prep.languages.lexicon import is_dummy, yes_or_no
from data_prep.records import Kind, Record

log = logging.getLogger("titlegen")

DEV_SHARE = 0.1
LARGEST_DEV = 1000
# An unfinished run resumes only if its data's digest is the same, so a new field of `Record` doesn't join these.
DIGESTED = ("id", "kind", "lang", "listings", "slots", "references", "problem", "reviewed")


@dataclass(frozen=True)
class TrainingData:
    kind: Kind
    train: Corpus
    dev: Corpus
    unlabelled: Corpus  # no reference, but still text for the embeddings
    digest: str


def gather(records: Iterable[Record], dev_records: Iterable[Record] | None, scratch: Path) -> TrainingData:
    sieve = _Sieve()
    given = Corpus.write(records, scratch / "given.arrow")
    is_shown = _columns_shown(given).__contains__
    usable = Corpus.write(sieve.usable(record.showing(is_shown) for record in given), scratch / "train.arrow")
    labelled = _trusted_titles(usable)
    train = usable.select(index for index, has_reference in enumerate(labelled) if has_reference)
    unlabelled = usable.select(index for index, has_reference in enumerate(labelled) if not has_reference)
    dev = None
    if dev_records is not None:
        dev_records = sieve.usable(record.showing(is_shown) for record in dev_records)
        dev = Corpus.write((record for record in dev_records if record.references), scratch / "dev.arrow")
    sieve.report()

    if not train:
        raise UserError("no training record has both input and a reference; give the curated ones a `title`")
    if len(sieve.kinds) > 1:
        counts = " and ".join(f"{count} with {kind}" for kind, count in sieve.kinds.items())
        raise UserError(f"the records are of two kinds, {counts}; train a model for each")
    if dev is None:
        kept, aside = hold_out(train, min(max(1, round(DEV_SHARE * len(train))), LARGEST_DEV))
        if not aside:
            raise UserError("training needs at least two different titles, so that one can be set aside")
        train, dev = train.select(kept), train.select(aside)
    if not dev:
        raise UserError("no dev record has both input and a reference; give them a `title`, or leave dev out")
    log.info(f"{len(train)} records to train on, {len(dev)} set aside, {len(unlabelled)} without a reference")
    return TrainingData(next(iter(sieve.kinds)), train, dev, unlabelled, sieve.digest.hexdigest())


def _columns_shown(records: Iterable[Record]) -> set[str]:
    """The withheld columns that most references show. A supplier who is also the brand is no sign of that."""
    balance: Counter[str] = Counter()
    for record in records:
        if record.withheld and record.references:
            title, slots = f" {key(record.references[0])} ", f" {key(' '.join(record.texts))} "
            for column, (value, *_) in record.withheld.items():
                answer = yes_or_no(value)
                words = key(column if answer else value)
                sought = f" {words}" if len(words) > 2 and words[-1].isalpha() else f" {words} "  # or inflected
                if answer is not False and sought not in slots and not is_dummy(value):
                    balance[column] += 1 if sought in title and value != record.references[0] else -1
    if shown := [column for column, count in balance.items() if count > 0]:
        log.info(f"the titles show these columns, so they are learned as slots: {', '.join(shown)}")
    return set(shown)


def _trusted_titles(records: Corpus) -> list[bool]:
    """Which records to learn from. Titles that a review mostly overrules are the old ones, not references."""
    reviewed = {str(record.id): record for record in records if record.reviewed}
    titled, is_reviewed, overruled = [], [], 0
    for record in records:
        titled.append(bool(record.references))
        is_reviewed.append(record.reviewed)
        if record.references and not record.reviewed and (row := reviewed.get(str(record.id))):
            overruled += row.references != record.references and is_as_recorded(record, row)
    if 2 * overruled <= len(reviewed):
        return titled
    log.info("the review replaces the catalogue's own titles, so only reviewed titles are learned from")
    return is_reviewed


class _Sieve:
    def __init__(self) -> None:
        self.kinds: Counter[Kind] = Counter()
        self.skipped: dict[str, list[str]] = defaultdict(list)
        self.digest = hashlib.sha256()

    def usable(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            if record.kind is None or record.is_empty:
                self.skipped[record.problem or "has no text in its input"].append(str(record.id))
            else:
                self.kinds[record.kind] += 1
                self.digest.update(orjson.dumps({name: getattr(record, name) for name in DIGESTED}))
                yield record
        self.digest.update(b"\n")

    def report(self) -> None:
        for reason, ids in self.skipped.items():
            shown = ", ".join(ids[:10]) + (", …" if len(ids) > 10 else "")
            log.warning(f"skipped {len(ids)} (id {shown}): {reason}")
