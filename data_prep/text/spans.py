"""Where a line's words stand in its text, for those who cut the text itself."""

from collections.abc import Iterator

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
