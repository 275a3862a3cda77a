"""Where a line's words stand in its text, for those who cut the text itself."""

import re
from collections.abc import Iterable, Iterator

from data_prep.text.lines import Line
from data_prep.text.words import Word

Span = tuple[int, int]


def word_spans(line: Line, text: str) -> list[Span]:
    """For a line that has lost no word since it was read from the text."""
    spans, end = [], 0
    for word in line.words:
        starts = []
        for piece in _as_written(word):
            starts.append(text.index(piece, end))
            end = starts[-1] + len(piece)
        spans.append((starts[0], end))
    return spans


def _as_written(word: Word) -> Iterator[str]:
    if not word.parts:
        yield word.text
    for part in word.parts:
        yield from _as_written(part)


def without(text: str, spans: Iterable[Span]) -> str:
    """The text without these spans, which don't overlap."""
    for start, end in sorted(spans, reverse=True):
        text = closed_up(text[:start], text[end:])
    return text


def closed_up(before: str, after: str) -> str:
    """Join what stood around a gap, without the punctuation that it leaves hanging."""
    if brackets := re.match(r"\s*[)\]]", after) if re.search(r"[(\[]\s*$", before) else None:
        before, after = before.rstrip()[:-1], after[brackets.end() :]
    text = re.sub(r" ([,;:)\]])", r"\1", " ".join(f"{before} {after}".split()))
    text = re.sub(r"([,;|]| [-–—])(?: ?[,;|]| [-–—](?= ))+|(?<=\()[ ,]+|[ ,]+(?=\))", r"\1", text)
    return re.sub(r"^(?:[,;:|]|[-–—/] )\s*|(?:\s*[,;|]| [-–—/+&])+$", "", text)


def overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
