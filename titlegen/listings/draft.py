"""A title as words that remember their place in a listing, so that any of them can be left out without harm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.lexicon import Role
from titlegen.listings.meaning import COMPATIBILITIES
from titlegen.listings.spelling import close_brackets
from titlegen.listings.words import Word

LONGEST_NAME = 5  # words before a model number that can all be its name


class Need:
    """How much a title needs a word. Shortening drops the lowest first."""

    EXTRA = 1  # what comes with the product
    MEASURE = 2
    DETAIL = 3
    QUALIFIER = 4
    COLOUR = 5
    ATTRIBUTE = 6
    NOUN = 7
    NAME = 8
    BRAND = 9
    MODEL = 10
    FAMILY = 11  # the `iPhone` of `iPhone 12`
    ACCESSORY = 12  # without it, the title would name what the product is for


@dataclass(slots=True, eq=False)
class Entry:
    word: Word
    follows: str | None  # the key of the entry before it in its listing
    links: list[tuple[str, Word]]  # the loose words between the two (`de`, `in`), each with the gap before it
    gap: str
    governor: Word | None
    need: float = Need.DETAIL
    text: str = ""

    @property
    def is_plain(self) -> bool:
        word = self.word
        return not (word.is_code or word.is_measure or word.colour or word.role or word.denies)


def entries_of(listing: Listing) -> Iterator[Entry]:
    follows, links = None, []
    governors = listing.governors or [None] * len(listing.words)
    for word, gap, governor in zip(listing.words, listing.gaps, governors, strict=False):
        if word.role is Role.LINK or word.role is Role.CONJUNCTION:
            links.append((gap, word))
        else:
            yield Entry(word, follows, links, gap, governor)
            follows, links = word.key, []


def without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """Each word, colour, quantity and model number once, however it is spelled."""
    kept, seen, codes = [], set(), []
    for entry in entries:
        word = entry.word
        sense = word.colour or word.quantity or word.key
        if sense in seen and not word.is_link and (len(word.key) > 2 or not (word.is_number or word.key == "x")):
            continue
        if word.is_code and len(word.key) > 3:
            if any(code in word.key or word.key in code for code in codes):
                continue
            codes.append(word.key)
        seen.add(sense)
        kept.append(entry)
    return kept


def weigh(entries: Sequence[Entry], model: str | None, language: str | None) -> None:
    """Set each entry's need."""
    own = [entry for entry in entries if not entry.governor and not entry.word.is_link]
    targets = [entry for entry in entries if entry.governor and entry.governor.role in COMPATIBILITIES]
    for entry in entries:
        word = entry.word
        if word.role is Role.COMPATIBILITY_ALONE:
            entry.need = Need.ACCESSORY
        elif entry.governor and entry.governor.role is Role.INCLUSION:
            entry.need = Need.EXTRA
        elif word.colour or word.key in lexicon.SHADES:
            entry.need = Need.COLOUR - 0.5 * (not word.colour)
        elif word.denies or entry.governor or word.key in lexicon.BUNDLES:
            entry.need = Need.ATTRIBUTE - 0.5 * bool(entry.governor and entry.governor.denies)
        elif word.is_measure:
            entry.need = Need.ATTRIBUTE if word.quantity and word.quantity[0] == "storage" else Need.MEASURE
    _weigh_name(targets, model)
    name_length = _weigh_name(own, model)
    nouns = _first_phrase(own[max(name_length, 1) :]) or _first_phrase(own[: name_length - 1] if targets else [])
    # French puts the noun first, and the others last.
    for entry, need in zip(nouns if language == "fr" else nouns[::-1], (0, -0.5, -3), strict=False):
        entry.need = max(entry.need, Need.NOUN + need)
    if own:
        own[0].need = max(own[0].need, Need.BRAND)
        if targets:
            (nouns[0 if language == "fr" else -1] if nouns and language != "fr" else own[0]).need = Need.ACCESSORY


def _weigh_name(entries: Sequence[Entry], model: str | None) -> int:
    """Mark the model number, the words that lead up to it and what completes it. Returns how many words that is."""
    place = next((index for index, entry in enumerate(entries) if entry.word.key == model), None)
    if place is None:
        return 0
    entries[place].need = Need.MODEL
    if place and len(entries[place].word.key) <= 4:
        entries[place - 1].need = Need.FAMILY
    end = place + 1
    while end < len(entries) and _completes_model(entries[end], entries[end - 1]):
        entries[end].need = Need.MODEL - 0.1 * (end - place)
        end += 1
    if place > LONGEST_NAME:
        return 0
    for entry in entries[:place]:
        entry.need = max(entry.need, Need.NAME)
    return end


def _completes_model(entry: Entry, before: Entry) -> bool:
    word = entry.word
    if entry.follows != before.word.key or entry.links or entry.gap not in TIGHT_GAPS:
        return False
    is_suffix = len(word.key) <= 3 and entry.is_plain and word.key not in lexicon.SPELLINGS and not word.language
    return word.key in lexicon.EDITIONS or is_suffix or (word.is_code and len(before.word.key) <= 4)


def _first_phrase(entries: Sequence[Entry]) -> list[Entry]:
    """The first plain words, up to punctuation, a colour or a negation: most often they say what the product is."""
    phrase: list[Entry] = []
    for entry in entries:
        if phrase and (entry.gap not in TIGHT_GAPS or entry.word.colour or entry.word.denies):
            break
        if entry.is_plain and len(entry.word.key) > 1 and entry.word.key not in lexicon.SHADES:
            phrase.append(entry)
    return phrase


def render(entries: Sequence[Entry], punctuated: bool, ending: str = "") -> str:
    """The entries as text. Links and punctuation stand only between words that they stood between in the listing."""
    governing = {entry.governor.key for entry in entries if entry.governor}
    pieces: list[str] = []
    previous = None
    for index, entry in enumerate(entries):
        word = entry.word
        if word.is_link and word.role is not Role.COMPATIBILITY_ALONE:
            after = entries[index + 1].governor if index + 1 < len(entries) else None
            if not after or after.key != word.key or word.key not in governing:
                continue
        if entry.follows == previous:
            for gap, link in entry.links:
                pieces += _gap(gap, punctuated), link.text
            pieces.append(_gap(entry.gap, punctuated))
        else:
            pieces.append(" (" if punctuated and "(" in entry.gap else " ")
        pieces.append(entry.text)
        previous = word.key
    text = "".join(pieces).lstrip(" -–—,;:./+&°%×)]")
    return close_brackets(text + ending) if punctuated else text


def shorten(entries: Sequence[Entry], max_chars: int, punctuated: bool) -> str:
    """The text of the most needed entries that fits. It is empty where not even one does."""
    kept = list(entries)
    for entry in sorted(reversed(entries), key=lambda entry: entry.need):
        if entry.word.is_link and entry.word.role is not Role.COMPATIBILITY_ALONE:
            continue
        kept = [other for other in kept if other is not entry and other.governor is not entry.word]
        if len(text := render(kept, punctuated)) <= max_chars:
            return text
    return ""


def _gap(gap: str, punctuated: bool) -> str:
    if not punctuated:
        return gap if gap in TIGHT_GAPS else " "
    return gap if len(gap) <= 3 else _tidy(gap)


def _tidy(gap: str) -> str:
    """A run of marks as its brackets, or else its first mark: `) - - (` as `) (`."""
    closing, opening = ("".join(mark for mark in gap if mark in marks) for marks in (')]"', "(["))
    mark = next((mark for mark in gap if mark in ",;:-–—"), "")
    if opening or not mark:
        return f"{closing} {opening}"
    return f"{closing}{mark} " if mark in ",;:" else f"{closing} {mark} "
