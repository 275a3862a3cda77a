"""From records with references to a style, a vocabulary of features, and training examples on disk."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from datasets import Features
from datasets import Value as Column
from numpy.typing import NDArray
from torch import Tensor

from data_prep.corpora.corpus import write_table
from data_prep.corpora.linearization import COPIED
from data_prep.corpora.mixing import oversampling_repeats
from data_prep.records import Record
from nmt.batching import Examples
from titlegen.slots.copy.alignment import Mention, align
from titlegen.slots.copy.features import STEP, Featurizer, form_features, pair_features, steps_batch, value_features
from titlegen.slots.copy.fixed_phrases import (
    FixedPhrase,
    Gap,
    find_phrases,
    gaps_of,
    sample_by_language,
    without_phrases,
)
from titlegen.slots.copy.style import MOST_VALUES, Style, StyleCounter, bases_of
from titlegen.slots.grammar import Grammars
from titlegen.slots.page import Attribute, Page, PageReader
from titlegen.slots.wording import Wordings

HABIT_SAMPLE = 5000  # records
_ROWS = ("values", "forms", "pairs")


class Aligned(NamedTuple):
    page: Page
    mentions: list[Mention]


def reading_habits(records: Sequence[Record], grammars: Grammars) -> tuple[list[str], bool, bool]:
    """How most of these titles read their slots: `PageReader`'s `shown`, `repeats` and `browses`."""
    terse, full = PageReader(grammars, browses=False), PageReader(grammars, repeats=True, browses=False)
    browsing = PageReader(grammars)
    shown: Counter[str] = Counter()
    repeated = browsed = 0
    for record in islice(records, 0, None, max(1, len(records) // HABIT_SAMPLE)):
        title = record.references[0]
        for slot, values in record.slots.items():
            if grammars.look_up(slot)[0] == "hidden":
                shown[slot] += 1 if f" {values[0]} " in f" {title} " and values[0] != title else -1
        least = terse.read(record).attributes
        repeated += _vote(title, full.read(record).attributes, least)
        browsed += _vote(title, browsing.read(record).attributes, least)
    return [slot for slot, balance in shown.items() if balance > 0], repeated > 0, browsed >= 0


def _vote(title: str, attributes: Sequence[Attribute], least: Sequence[Attribute]) -> int:
    """For a reading that has more than the least, if the title says all of it, and else against."""
    if len(attributes) <= len(least):
        return 0
    mentions = align(title, {attribute: {"value": attribute.text} for attribute in attributes})
    return 1 if len(mentions) == len(attributes) else -1


def learn_phrases(
    records: Iterable[Record], reader: PageReader, wordings: Wordings, earlier: Mapping[str, list[FixedPhrase]]
) -> dict[str, list[FixedPhrase]]:
    """Each language's fixed phrases. Titles that are too few to show any still confirm an earlier model's."""
    titles: dict[str, list[tuple[str, list[Gap]]]] = defaultdict(list)
    for record in sample_by_language(record for record in records if COPIED not in record.slots):
        page, title = reader.read(record), record.references[0]
        titles[page.lang].append((title, gaps_of(title, _bases(page, wordings), bool(wordings.of(page).lang))))
    phrases = {
        lang: find_phrases([gaps for _, gaps in found])
        or [one for one in earlier.get(lang, ()) if 2 * sum(one.words in title for title, _ in found) >= len(found)]
        for lang, found in titles.items()
    }
    return {lang: found for lang, found in phrases.items() if found}


def _bases(page: Page, wordings: Wordings) -> dict[Attribute, dict[str, str]]:
    wording = wordings.of(page)
    noun_class = wording.agreement(page.attributes)
    return {attribute: bases_of(attribute, wording, noun_class) for attribute in page.attributes}


class AlignedTitles:
    """References aligned with their pages, on disk. Aligning them also counts their style."""

    def __init__(
        self,
        records: Iterable[Record],
        reader: PageReader,
        wordings: Wordings,
        phrases: Mapping[str, list[FixedPhrase]],
        path: Path,
    ) -> None:
        self._phrases = phrases
        self.counter = StyleCounter()
        self._wordings = wordings
        self._table = write_table(self._align(records, reader), Features(aligned=Column("binary")), path)

    def _align(self, records: Iterable[Record], reader: PageReader) -> Iterator[dict[str, bytes]]:
        for record in records:
            page = reader.read(record)
            if COPIED in record.slots or len(page.attributes) > MOST_VALUES:
                continue
            bases = _bases(page, self._wordings)
            for reference in record.references:
                title = without_phrases(reference, self._phrases.get(page.lang, ()))
                mentions = align(title, bases)
                self.counter.add(page.lang, title, bases, mentions)
                if mentions:
                    yield {"aligned": orjson.dumps((page.lang, page.attributes, mentions), default=list)}

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[Aligned]:
        for batch in self._table.iter(batch_size=1000):
            for lang, attributes, mentions in map(orjson.loads, batch["aligned"]):
                page = Page(lang, [Attribute(*fields) for fields in attributes], [])
                yield Aligned(page, [Mention(Attribute(*fields), *rest) for fields, *rest in mentions])

    def feature_counts(self, style: Style) -> Counter[str]:
        values: Counter[tuple[str, Attribute, str | None]] = Counter()
        counts: Counter[str] = Counter()
        for page, mentions in self:
            counts.update(pair_features([mention.attribute for mention in mentions]))
            noun_class = self._wordings.of(page).agreement(page.attributes)
            values.update((page.lang, mention.attribute, noun_class) for mention in mentions)
        for (lang, attribute, noun_class), count in values.items():
            wording = self._wordings.of(Page(lang, [], []))
            features = value_features(lang, attribute, wording, noun_class)
            forms = style.forms(lang, attribute, wording, noun_class)
            for form in forms if len(forms) > 1 else ():
                features += form_features(lang, attribute, form)
            counts.update(dict.fromkeys(features, count))
        return counts


def write_examples(titles: Iterable[Aligned], featurizer: Featurizer, balance: float, path: Path) -> Examples:
    """`balance` runs from 0, which draws each example once an epoch, to 1, which draws each language equally."""
    languages: list[str] = []
    lengths: list[int] = []

    def rows() -> Iterator[dict[str, bytes]]:
        for page, mentions in titles:
            languages.append(page.lang)
            lengths.append(len(mentions))
            yield _example(page, mentions, featurizer)

    table = write_table(rows(), Features(dict.fromkeys((*_ROWS, "steps"), Column("binary"))), path)

    def collate(indices: NDArray[np.int64]) -> dict[str, Tensor]:
        batch = table[indices.tolist()]
        return featurizer.batch(zip(*(batch[name] for name in _ROWS), strict=True)) | steps_batch(batch["steps"])

    repeats = oversampling_repeats(languages, np.zeros(len(languages))) ** balance
    return Examples(np.array(lengths), collate, repeats)


def _example(page: Page, mentions: Sequence[Mention], featurizer: Featurizer) -> dict[str, bytes]:
    """The network knows no order among the values, so they may stand in the title's."""
    values = featurizer.values(page, (mention.attribute for mention in mentions))
    connectors = featurizer.style.connectors
    steps, offset = [], 0
    for index, (value, (_, connector, prefix, text)) in enumerate(zip(values, mentions, strict=True)):
        places = (offset + place for place, form in enumerate(value.texts) if form == prefix + text)
        steps.append((index, next(places, -1), connectors.index(connector) if connector in connectors else -1))
        offset += len(value.texts)
    return dict(zip(_ROWS, featurizer.rows(values), strict=True)) | {"steps": np.array(steps, STEP).tobytes()}
