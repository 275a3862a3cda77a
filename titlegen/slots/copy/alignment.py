"""Find where and how a reference title says each of its page's values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from data_prep.languages import lexicon
from data_prep.text.tokenizer import IN_WORD, LETTERS, PIECE
from titlegen.slots.copy.connectors import CONNECTOR
from titlegen.slots.copy.edits import says_the_same
from titlegen.slots.page import Attribute

_SPAN_WORD = re.compile(rf"{PIECE.pattern}(?:['’]s\b)?")
_IN_WORD = re.compile(IN_WORD)
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?!\w)")
_ENDINGS = lexicon.any_of("negation_endings", "negation_suffixes")
_NEGATING_ENDING = re.compile(rf"[- ]?(?:{_ENDINGS})\w{{0,2}}\b", re.IGNORECASE)  # it may be inflected: `freies`
_PREFIX = re.compile(rf"(?:{LETTERS.pattern}(?: |['’]|-)){{0,3}}")

Span = tuple[int, int]


class Mention(NamedTuple):
    attribute: Attribute
    connector: str | None  # None where the title has something there that `copy` may not write
    prefix: str  # such as `pour `
    text: str


def align(title: str, bases: Mapping[Attribute, Mapping[str, str]]) -> list[Mention]:
    """The values that the title says, in its order. `bases` has the texts that each may be an edit of."""
    return list(_mentions(title, value_spans(title, bases)))


def value_spans(title: str, bases: Mapping[Attribute, Mapping[str, str]]) -> list[tuple[Attribute, Span]]:
    spans: dict[Attribute, Span] = {}
    longest_first = sorted(bases, key=lambda attribute: (not attribute.is_brand, -len(attribute.text)))
    for find in (_exact, _edited):
        for attribute in longest_first:
            if attribute not in spans:
                # The grammar's text is the longer where it holds the other: `nicht signiert`.
                texts = sorted(set(bases[attribute].values()), key=lambda text: (-len(text), text))
                free = (
                    span
                    for text in texts
                    for span in find(title, text, attribute)
                    if all(span[1] <= start or end <= span[0] for start, end in spans.values())
                )
                if span := next(free, None):
                    spans[attribute] = span
    return sorted(spans.items(), key=lambda item: item[1])


def _exact(title: str, text: str, attribute: Attribute) -> Iterator[Span]:
    for haystack, needle in ((title, text), (title.lower(), text.lower())):
        start = haystack.find(needle) if len(haystack) == len(title) else -1
        while start >= 0:
            end = start + len(needle)
            ending = (_NEGATING_ENDING if attribute.answer is False else _POSSESSIVE).match(title, end)
            end = ending.end() if ending and not attribute.is_brand else end
            if not _IN_WORD.search(title[start - 1 : start] + title[end : end + 1]):
                yield start, end
            start = haystack.find(needle, start + 1)


def _edited(title: str, text: str, attribute: Attribute) -> Iterator[Span]:
    words = list(_SPAN_WORD.finditer(title))
    size = len(_SPAN_WORD.findall(text))
    for index, first in enumerate(words):
        if first[0][0].lower() == text[0].lower() or (first[0][0].isdecimal() and text[0].isdecimal()):
            for last in words[index + max(size - 2, 0) : index + size + 2]:
                if says_the_same(text, title[first.start() : last.end()]):
                    yield first.start(), last.end()


def _mentions(title: str, spans: Sequence[tuple[Attribute, Span]]) -> Iterator[Mention]:
    position = 0
    for attribute, (start, end) in spans:
        gap = title[position:start]
        match = CONNECTOR.match(gap) if position else None
        prefix = gap[match.end() :] if match else gap
        is_understood = bool(_PREFIX.fullmatch(prefix))
        if not is_understood:
            prefix = ""
        yield Mention(attribute, match[0] if match and is_understood else None, prefix, title[start:end])
        position = end
