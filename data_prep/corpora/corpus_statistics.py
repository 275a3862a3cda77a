"""A corpus in figures, as in table 2 of Mathur et al., with the vocabulary that placeholders save."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from data_prep.corpora.linearization import as_tokens, linearize
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.records import Record
from data_prep.text.tokenizer import tokenize


@dataclass
class _Tally:
    titles: int = 0
    tokens: int = 0
    plain: set[str] = field(default_factory=set)
    masked: set[str] = field(default_factory=set)


def corpus_statistics(records: Iterable[Record], settings: NormalizationSettings) -> list[dict[str, Any]]:
    """One row for each language. `records` is read twice. A vocabulary is of whole tokens, on both sides."""
    normalizer = Normalizer.learn(settings.model_copy(update={"normalization": "tags"}), records)
    tallies: dict[str | None, _Tally] = defaultdict(_Tally)
    for record in records:
        for title in record.references:
            tally = tallies[record.lang]
            tally.titles += 1
            tally.tokens += len(tokenize(title))
            for side in (linearize(record, settings.max_listings), [title]):
                tally.plain.update(as_tokens(normalizer.pieces([*side])))
            for side in normalizer.pair(record, title):
                tally.masked.update(as_tokens(normalizer.pieces(side)))
    return [
        {
            "lang": lang,
            "titles": tally.titles,
            "target_tokens": tally.tokens,
            "vocabulary": len(tally.plain),
            "vocabulary_with_placeholders": len(tally.masked),
            "vocabulary_reduction": round(1 - len(tally.masked) / len(tally.plain), 3),
        }
        for lang, tally in tallies.items()
    ]
