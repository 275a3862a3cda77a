"""Placeholders for slot values (Mathur et al., sections 3.1 and 4), and the way back to the values."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from data_prep.corpora.linearization import COPIED, Part, Symbol, is_symbol, slot_label
from data_prep.corpora.subwords import JOINER, Subwords
from data_prep.languages.lexicon import yes_or_no
from data_prep.records import Record
from data_prep.text.grounding import LONGEST_ENDING, SHORTEST_STEM
from data_prep.text.tokenizer import IN_WORD, PIECE

_WORD_START, _WORD_END = re.compile(rf"(?<!{IN_WORD})(?<!\d[.,])"), re.compile(rf"(?!{IN_WORD}|[.,]\d)")


def frequent_slots(records: Iterable[Record], count: int) -> dict[str, list[str]]:
    """Each language's most frequent slot names. Records without a language count under ``."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        counts[record.lang or ""].update(slot_label(slot) for slot in record.slots if slot != COPIED)
    return {lang: [slot for slot, _ in slots.most_common(count)] for lang, slots in counts.items()}


def mask_source(source: list[Part], slots: Collection[str]) -> list[Part]:
    """`_brand ACME` becomes `_brand $brand`. A yes/no slot keeps its value, which the title depends on."""
    masked = source[:1]
    for name, part in pairwise(source):
        slot = name.name[1:] if isinstance(name, Symbol) and name.name.startswith("_") else None
        if slot in slots and isinstance(part, str) and yes_or_no(part.strip()) is None:
            part = Symbol(f"${slot}", part.strip())
        masked.append(part)
    return masked


def mask_pair(source: list[Part], title: str, slots: Collection[str]) -> tuple[list[Part], list[Part]]:
    """Placeholders on both sides. Where the title has no form of a value, both sides keep their words."""
    masked = mask_source(source, slots)
    waiting = {index: part for index, part in enumerate(masked) if isinstance(part, Symbol) and part.value}
    spans: dict[tuple[int, int], Symbol] = {}
    # Exact and long values choose first, so that the colour `Black` doesn't take the brand `Black Coffee`.
    for find in (_exact_spans, _inflected_spans):
        for index, symbol in sorted(waiting.items(), key=lambda item: -len(str(item[1].value))):
            for start, end in find(str(symbol.value), title):
                if all(end <= taken_start or start >= taken_end for taken_start, taken_end in spans):
                    spans[start, end] = waiting.pop(index)
                    break
    target: list[Part] = []
    position = 0
    for start, end in sorted(spans):
        target += [title[position:start], spans[start, end]]
        position = end
    unmatched_restored = [source[index] if index in waiting else part for index, part in enumerate(masked)]
    return unmatched_restored, [part for part in (*target, title[position:]) if part]


def is_placeholder(token: str) -> bool:
    return token.startswith(" $")


def restore(target: Sequence[str], source: Sequence[Part], attention: Sequence[Sequence[float]]) -> str:
    """The title, with each placeholder's value. `attention` is [target tokens, source pieces].

    Placeholders of one slot are paired one to one, the highest attention first. One without a partner is dropped.
    """
    offers = [
        (attention[place][origin], place, origin)
        for origin, piece in enumerate(source)
        if isinstance(piece, Symbol) and piece.value
        for place, token in enumerate(target)
        if token == piece.token
    ]
    origins: dict[int, int] = {}
    for _, place, origin in sorted(offers, key=lambda offer: -offer[0]):
        if place not in origins and origin not in origins.values():
            origins[place] = origin
    pieces: list[str] = []
    for place, token in enumerate(target):
        if place in origins and isinstance(symbol := source[origins[place]], Symbol):
            pieces.append(Subwords.whole(str(symbol.value)))
        elif not is_symbol(token):
            pieces.append(token)
        elif pieces[-1:] == [JOINER]:
            pieces.pop()
    return Subwords.join(pieces)


def _exact_spans(value: str, title: str) -> Iterator[tuple[int, int]]:
    """As a whole word. A pattern for each value would take far longer to compile than to use."""
    start = title.find(value)
    while start >= 0:
        if _WORD_START.match(title, start) and _WORD_END.match(title, start + len(value)):
            yield start, start + len(value)
        start = title.find(value, start + 1)


def _inflected_spans(value: str, title: str) -> Iterable[tuple[int, int]]:
    """Stretches of the title that are the value but for case, spacing and an ending."""
    wanted = "".join(PIECE.findall(value.lower()))
    runs = list(PIECE.finditer(title))
    found = []
    for first, opening in enumerate(runs):
        written = ""
        for run in runs[first:]:
            written += run[0].lower()
            stem = sum(takewhile(bool, map(str.__eq__, written, wanted)))
            endings = written[stem:], wanted[stem:]
            if len(endings[0]) > LONGEST_ENDING:
                break
            inflects = stem >= SHORTEST_STEM and len(endings[1]) <= LONGEST_ENDING and "".join(endings).isalpha()
            if written == wanted or inflects:
                found.append((len("".join(endings)), opening.start(), run.end()))
    return ((start, end) for _, start, end in sorted(found))
