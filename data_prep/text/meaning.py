"""Which words of a line depend on which, so that no title keeps one without the other.

A negation or a qualifier and its word become one word. A longer phrase gets a governor.
"""

import re

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.text.lines import TIGHT_GAPS, Line, split_line
from data_prep.text.words import (
    COMPATIBILITIES,
    NEGATIONS,
    Word,
    bind_denial,
    bind_qualified,
    bind_size,
    join,
    read_word,
)

LONGEST_DENIAL = 2  # words after the first that `without` still denies
LONGEST_PHRASE = 4  # words with no code or link among them that `for` or `with` governs; stuffed titles have no commas
NEEDS_NEXT, NEEDS_PREVIOUS = 1, 2  # the bits of a bond

_GOVERNING = (Role.WIDE_NEGATION, Role.INCLUSION, *COMPATIBILITIES)
_SIZE = re.compile(r"\d?x*[sml]|[\d.-]+")
_SHOE_SIZE = re.compile(r"(?:[3-9]|[1-4]\d)(?:\.5)?")
_GLUE = frozenset(("", *".'’´!&+_-:\\"))  # gaps inside a name: `FRITZ!Box`, `d'encre`


def read_line(text: str) -> Line:
    """The whole analysis of a text that has no noise to lose."""
    line = split_line(text)
    mark_meaning(line)
    return line


def mark_meaning(line: Line) -> None:
    words = line.words
    for cue in words:  # many lines have none, and this loop is the quickest way to tell
        if cue.is_cue:
            break
    else:
        return
    position, may_govern = max(words.index(cue) - 1, 0), False
    while position < len(words):
        word, position = words[position], position + 1
        may_govern = may_govern or word.role in _GOVERNING
        if position < len(words) and (word.is_cue or words[position].is_cue):
            _bind(line, position - 1)
    if may_govern:
        line.governors = _governors(line)


def _bind(line: Line, position: int) -> None:
    """Join the word with those after it, if they belong together."""
    word, following, gap = line.words[position], line.words[position + 1], line.gaps[position + 1]
    bound = None
    if ("size_labels" in word.groups or "size_regions" in word.groups) and gap in (" ", ".", ". ", ": "):
        _bind_size(line, position)
    elif gap not in (" ", "", "-"):
        pass
    elif word.role in NEGATIONS and not word.denies:
        _bind_negation(line, position)
    elif word.role or following.role:
        pass
    elif "negation_endings" in following.groups and not (
        position == 0 and line.is_cased and word.key in lexicon.SPELLINGS
    ):
        bound = bind_denial(word, following, denied=word)
    elif "qualifiers" in word.groups and following.key.isalpha():
        bound = bind_qualified(word, following, qualified=following)
    elif "qualifier_endings" in following.groups and word.key.isalpha():
        bound = bind_qualified(word, following, qualified=word)
    elif (word.colour and "shades_after" in following.groups) or (following.colour and "shades_before" in word.groups):
        bound = join(word, following)
    if bound:
        line.merge(position, position + 2, bound)


def _bind_size(line: Line, start: int) -> None:
    """`Gr. M`, `Size 10`, `Size UK 10`."""
    words, last = line.words, start + 1
    if "size_regions" in words[last].groups and last + 1 < len(words):
        last += 1
    pattern = _SHOE_SIZE if "size_regions" in words[start].groups else _SIZE
    if pattern.fullmatch(words[last].key):
        label = read_word(f"{words[start].text}.") if "." in line.gaps[start + 1] else words[start]
        line.merge(start, last + 1, bind_size(label, *words[start + 1 : last + 1]))


def _bind_negation(line: Line, start: int) -> None:
    words, last = line.words, start + 1
    if words[start].role is Role.NEGATION and (words[last].is_measure or words[last].is_code):
        return  # `Coke Zero 330ml`
    while last + 1 < len(words) and (words[last].is_link or "negation_fillers" in words[last].groups):
        last += 1
    if any(word.role in COMPATIBILITIES for word in words[start:last]):  # `not for iPhone 12 Pro`
        while last + 1 < len(words) and line.gaps[last + 1] == " " and not words[last + 1].role:
            last += 1
    parts = words[start : last + 1]
    role = Role.NEGATION if join(*parts).key in lexicon.IDIOMS else words[start].role
    line.merge(start, last + 1, bind_denial(*parts, denied=parts[-1], role=role))


def _governors(line: Line) -> list[Word | None] | None:
    words = line.words
    governors: list[Word | None] = []
    governor, length = None, 0
    for position, word in enumerate(words):
        if governor and not _goes_on(governor, length, word, words[position - 1], line.gaps[position]):
            governor = None
        if word.role in _GOVERNING and not (governor and word.text == "+" and governor.role is not Role.INCLUSION):
            governors.append(None)
            governor, length = word, 0
        else:
            governors.append(governor)
            length = 0 if word.role else 1 if word.is_code else length + 1
    return governors if any(governors) else None


def _goes_on(governor: Word, length: int, word: Word, previous: Word, gap: str) -> bool:
    """Whether the governor's phrase, `length` words since its last link or code, takes in this word."""
    if previous is governor and not governor.denies:
        return governor.role is not Role.COMPATIBILITY_ALONE or gap in TIGHT_GAPS
    if gap not in TIGHT_GAPS:
        return gap == ", " and word.is_code and previous.is_code  # a list: `for 5D, 6D`
    if governor.denies:
        return length < LONGEST_DENIAL and not (word.is_code or word.is_measure or word.colour)
    return not (word.colour and length) and (length < LONGEST_PHRASE or word.is_code)


def _is_unreadable(word: Word) -> bool:
    """In a script that no language's folder has, any word may be a negation or a unit."""
    return not lexicon.is_known_script(word.text)


def bonds(line: Line) -> list[int]:
    """For the gap before each word: whether the word before it needs the next one, and whether that needs the previous.

    Any choice of words that heeds these is as true as the line.
    """
    words, gaps, governors = line.words, line.gaps, line.governors
    found = [0] * len(words)
    for place in range(1, len(words)):
        before, word, gap = words[place - 1], words[place], gaps[place]
        if governors and (governor := governors[place]):
            # `for Galaxy S21` is not `for Galaxy`, and `without battery` is not `without battery charger`.
            found[place] = NEEDS_PREVIOUS | NEEDS_NEXT * bool(governor.denies and not word.is_link)
            for earlier in range(place, 0, -1) if word.is_code and governor.role in COMPATIBILITIES else ():
                if words[earlier].is_link or found[earlier] & NEEDS_NEXT:
                    break
                found[earlier] |= NEEDS_NEXT
        if not word.text.isascii() and _is_unreadable(word) and (before.is_number or _is_unreadable(before)):
            found[place] = NEEDS_PREVIOUS | NEEDS_NEXT
        elif gap != " ":
            is_glued = gap in _GLUE or (gap == "- " and word.role is Role.CONJUNCTION)  # `Damen- und Herrenschuhe`
            if is_glued or before.is_link:
                found[place] |= NEEDS_PREVIOUS * is_glued | NEEDS_NEXT
        elif before.is_link:
            is_free = before.role is Role.COMPATIBILITY_ALONE and not (governors and governors[place])
            found[place] |= NEEDS_NEXT * (not is_free) | NEEDS_PREVIOUS * (before.role is Role.CONJUNCTION)
        elif word.role:
            found[place] |= NEEDS_PREVIOUS * (word.role is not Role.COMPATIBILITY_ALONE)  # `Case for` is not `Acme for`
        elif "x" in (before.key, word.key) and (before.is_measure or word.is_measure):
            found[place] = NEEDS_PREVIOUS | NEEDS_NEXT  # `180-200 cm x 200-220 cm`
        elif "editions" in word.groups and (before.is_code or "editions" in before.groups):
            found[place] = NEEDS_PREVIOUS | NEEDS_NEXT  # `iPhone 12` is not the `12 Pro`
        elif word.is_number or (word.is_measure and not word.quantity and word.key[-1] == "x"):
            found[place] |= NEEDS_PREVIOUS * (not word.is_model_number)  # `Pegasus 33`, `Zoom 3x`
        elif before.is_number and len(before.key) <= 3 and (place == 1 or gaps[place - 1] != " "):
            found[place] |= NEEDS_NEXT  # `144 Sprays`
    return found
