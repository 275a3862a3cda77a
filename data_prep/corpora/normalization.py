"""Records as the token sequences that a translation model reads and writes, under one of the four normalizations."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

from pydantic import PositiveInt

from data_prep.corpora.linearization import Part, as_pieces, linearize, slot_label
from data_prep.corpora.placeholders import frequent_slots, mask_pair, mask_source
from data_prep.corpora.shared import all_texts
from data_prep.corpora.subwords import Subwords, SubwordSettings
from data_prep.records import Record
from data_prep.settings import Settings


class NormalizationSettings(Settings):
    normalization: Literal["none", "tags", "bpe", "both"] = "bpe"  # `tags` are placeholders
    placeholders: PositiveInt | list[str] = 30  # each language's most frequent slots, or slots by name
    subwords: SubwordSettings | None = None  # None takes the shared tokenizer's
    max_listings: PositiveInt = 3  # the most frequent listings of a set that are read


class Normalizer:
    def __init__(self, settings: NormalizationSettings, subwords: Subwords, slots: dict[str, list[str]]) -> None:
        self.settings, self.subwords = settings, subwords
        self._slots = slots  # for each language, those that get placeholders

    @classmethod
    def learn(cls, settings: NormalizationSettings, records: Iterable[Record], shared: Subwords | None = None) -> Self:
        """`records` is read more than once."""
        if settings.normalization in ("none", "tags"):
            subwords = Subwords(SubwordSettings(library="none"), b"")
        elif shared and settings.subwords in (None, shared.settings):
            subwords = shared
        else:
            subwords = Subwords.learn(all_texts([records]), settings.subwords or SubwordSettings())
        slots: dict[str, list[str]] = {}
        if settings.normalization in ("tags", "both"):
            chosen = settings.placeholders
            slots = frequent_slots(records, chosen if isinstance(chosen, int) else 0)
            if isinstance(chosen, list):
                slots = {lang: list(map(slot_label, chosen)) for lang in slots}
        return cls(settings, subwords, slots)

    def source(self, record: Record) -> list[Part]:
        return mask_source(linearize(record, self.settings.max_listings), self._slots.get(record.lang or "", ()))

    def pair(self, record: Record, title: str) -> tuple[list[Part], list[Part]]:
        return mask_pair(linearize(record, self.settings.max_listings), title, self._slots.get(record.lang or "", ()))

    def pieces(self, parts: list[Part]) -> list[Part]:
        return as_pieces(parts, self.subwords)

    def save(self, folder: Path) -> None:
        self.subwords.save(folder)
        (folder / "placeholders.json").write_text(json.dumps(self._slots))

    @classmethod
    def load(cls, settings: NormalizationSettings, folder: Path) -> Self:
        return cls(settings, Subwords.load(folder), json.loads((folder / "placeholders.json").read_bytes()))
