"""A line of text as its words and the gaps between them."""

import re
from dataclasses import dataclass

from data_prep.languages import lexicon
from data_prep.memo import memoized
from data_prep.text import quantities, tokenizer
from data_prep.text.words import Word, bind, read_word

REMOVED = " - "  # the gap that a removed phrase or a decoration leaves
# Any other gap ends a phrase.
TIGHT_GAPS = frozenset(("", " ", "/", " / ", "-", ". ", ".", "&", "+", "'", "' ", "!", "! ", "? "))

_ABBREVIATIONS = sorted((entry for entry in lexicon.ROLES if entry[-1] in "./" or "/" in entry), key=len, reverse=True)
_ABBREVIATION = rf"(?<![^\s(])(?i:{'|'.join(map(re.escape, _ABBREVIATIONS))})(?:(?<=/)|(?<=\w\w\.)|(?!\S))"
_SIGN = r"(?<!\S)[+&](?!\S)"
_DOTTED = r"[^\W\d_]\.\d(?![\w.,])"  # `M.2`
_COUNTING = "|".join(sorted({re.escape(entry.split()[0]) for entry in lexicon.entries("counted")}))
_PLAIN = rf"(?!(?i:{_COUNTING}) )[A-Za-z]++(?![^ ,])"  # most words, which the rest need not be tried on
_PIECE = re.compile(
    rf"({_PLAIN}|(?=\S)(?:{quantities.PATTERN}|{_ABBREVIATION}|{_SIGN}|{_DOTTED}|{tokenizer.WORD.pattern}))"
)
_DECORATION = re.compile(r"[^-–—\w\s,;:./()\[\]&+'’´\"“”„«»#°%×<>≤≥±~=、・،؛׳״]+")
_OPENING, _CLOSING = "([", ")]"


@dataclass(slots=True)
class Line:
    words: list[Word]
    gaps: list[str]  # what stands before each word, and last what follows them all
    is_cased: bool  # whether its capitals say anything
    governors: list[Word | None] | None = None  # for each word, the `for`, `with` or `without` that it depends on

    def merge(self, start: int, end: int, word: Word) -> None:
        self.words[start:end] = [word]
        del self.gaps[start + 1 : end]
        if self.governors:
            del self.governors[start + 1 : end]

    def remove(self, start: int, end: int) -> None:
        """Brackets stay, for the words that are left inside them."""
        brackets = "".join(mark for gap in self.gaps[start : end + 1] for mark in gap if mark in _OPENING + _CLOSING)
        brackets = brackets.replace("()", "").replace("[]", "")
        opening = brackets.lstrip(_CLOSING)
        del self.words[start:end]
        self.gaps[start : end + 1] = [f"{brackets.removesuffix(opening)} {opening}" if brackets else REMOVED]


def split_line(text: str) -> Line:
    """Words and quantities, and the lexicon's phrases as one word each. `meaning.mark_meaning` binds the rest."""
    pieces = _PIECE.split(text)
    line = Line(list(map(read_word, pieces[1::2])), list(map(_punctuation, pieces[::2])), is_cased(text))
    words = line.words
    for start, word in enumerate(words):  # a merge shortens them only from here on
        if word.phrases and start + 1 < len(words):
            _join_phrase(line, start, word.phrases)
    return line


def is_cased(text: str) -> bool:
    return not (text.islower() or text.isupper())


@memoized
def _punctuation(gap: str) -> str:
    if gap in TIGHT_GAPS or gap == "\\":  # `FRITZ!Box`, `ja! Joghurt`; `1\2` is not `12`
        return gap
    plain = _DECORATION.sub(lambda marks: marks[0].strip("®™©\\") and REMOVED, gap)
    return re.sub(r"(?: *[-–—] +| +[-–—] *){2,}", REMOVED, re.sub(" +", " ", plain))


def _join_phrase(line: Line, start: int, node: lexicon.Phrases) -> None:
    """The longest phrase that starts here. Punctuation may stand inside noise, but inside no other phrase."""
    words, found = line.words, None
    for last in range(start + 1, len(words)):
        longer = node.longer.get(words[last].pattern)
        if longer is None:
            break
        node = longer
        if node.groups & lexicon.NOISE or (node.groups and TIGHT_GAPS.issuperset(line.gaps[start + 1 : last + 1])):
            found = last + 1, node.groups
    if found:
        parts = [words[start]]
        for place in range(start + 1, found[0]):
            is_said = line.gaps[place] in ("+", "&")  # `Black+Decker`
            parts += [read_word(line.gaps[place]), words[place]] if is_said else [words[place]]
        line.merge(start, found[0], bind(*parts, groups=found[1]))
