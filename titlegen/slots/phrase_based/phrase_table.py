"""Phrase pairs that agree with the word alignment, scored by their relative frequency in both directions."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from data_prep.corpora.linearization import is_symbol
from titlegen.slots.phrase_based.alignment import Links, Sentence, align

Phrase = tuple[str, ...]


class Translation(NamedTuple):
    target: Phrase
    direct: float  # log p(target | source)
    inverse: float  # log p(source | target)
    rarity: float  # 1 / count: relative frequencies overrate pairs that were seen once


class PhraseTable:
    def __init__(self, entries: dict[Phrase, list[Translation]]) -> None:
        self._entries = entries
        self.longest = max(map(len, entries), default=1)

    @classmethod
    def learn(cls, sources: Sequence[Sentence], targets: Sequence[Sentence], longest: int, options: int) -> Self:
        counts: Counter[tuple[Phrase, Phrase]] = Counter()
        for source, target, links in zip(sources, targets, align(sources, targets), strict=True):
            counts.update(extract(source, target, links, longest))
        source_counts: Counter[Phrase] = Counter()
        target_counts: Counter[Phrase] = Counter()
        for (source, target), count in counts.items():
            source_counts[source] += count
            target_counts[target] += count
        entries: dict[Phrase, list[Translation]] = defaultdict(list)
        for (source, target), count in counts.most_common():
            if len(entries[source]) < options:
                direct, inverse = (math.log(count / total) for total in (source_counts[source], target_counts[target]))
                entries[source].append(Translation(target, direct, inverse, 1 / count))
        return cls(dict(entries))

    def translations(self, source: Phrase) -> list[Translation]:
        """An unknown word is passed through and an unknown symbol dropped, so every source can be translated."""
        if source in self._entries or len(source) > 1:
            return self._entries.get(source, [])
        return [Translation(() if is_symbol(source[0]) else source, 0.0, 0.0, 1.0)]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps([(source, list(map(list, found))) for source, found in self._entries.items()]))

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = json.loads(path.read_bytes())
        return cls(
            {tuple(source): [Translation(tuple(t), *scores) for t, *scores in found] for source, found in stored}
        )


def extract(source: Sentence, target: Sentence, links: Links, longest: int) -> Iterator[tuple[Phrase, Phrase]]:
    """Pairs with no link to the outside, also with an unaligned word at either edge. A symbol may yield nothing."""
    places: dict[int, list[int]] = defaultdict(list)
    origins: dict[int, list[int]] = defaultdict(list)
    for origin, place in links:
        places[origin].append(place)
        origins[place].append(origin)
    for start in range(len(source)):
        if is_symbol(source[start]) and not places[start]:
            yield (source[start],), ()
        linked: list[int] = []
        for end in range(start + 1, min(start + longest, len(source)) + 1):
            linked += places[end - 1]
            if not linked:
                continue
            first, last = min(linked), max(linked)
            if all(start <= origin < end for place in range(first, last + 1) for origin in origins[place]):
                firsts = [first] + [first - 1] * (first > 0 and not origins[first - 1])
                lasts = [last] + [last + 1] * (last + 1 < len(target) and not origins[last + 1])
                spans = ((left, right + 1) for left in firsts for right in lasts if right - left < longest)
                yield from ((tuple(source[start:end]), tuple(target[left:right])) for left, right in spans)
