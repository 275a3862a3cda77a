"""A title as words that remember their place in a listing, so that any of them can be left out without harm."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.lexicon import Role
from titlegen.listings.meaning import COMPATIBILITIES
from titlegen.listings.spelling import close_brackets, with_capital
from titlegen.listings.words import Word

LONGEST_NAME = 5  # words before a model number that can all be its name
LONGEST_AFFIX = 3  # characters of a word that reads as part of the model number beside it

_LOOSE_ROLES = (Role.LINK, Role.CONJUNCTION)
_GOVERNING_ROLES = (Role.COMPATIBILITY, Role.INCLUSION)


class Need:
    """How much a title needs a word. Shortening drops the lowest first."""

    EXTRA = 1  # what comes with the product
    MEASURE = 2
    DETAIL = 3
    QUALIFIER = 4
    COLOUR = 5
    ATTRIBUTE = 6
    NOUN = 7
    CAPACITY = 7.5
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
    def is_governor(self) -> bool:
        """Whether it is written only with what it governs."""
        return self.word.role in _GOVERNING_ROLES


@dataclass(slots=True)
class Draft:
    entries: list[Entry]
    ending: str | None = None  # if given, the draft is one listing, and keeps that listing's punctuation

    @property
    def model_number(self) -> str | None:
        for entry in self.entries:
            if entry.word.is_model_number and entry.need == Need.MODEL:
                return entry.word.key
        return None

    def keeping(self, need: float) -> "Draft":
        return Draft([entry for entry in self.entries if entry.need >= need or entry.is_governor])

    def text(self) -> str:
        """Links and punctuation stand only between words that they stood between in the listing."""
        entries, is_punctuated = self.entries, self.ending is not None
        pieces: list[str] = []
        previous = None
        for index, entry in enumerate(entries):
            if entry.is_governor and (index + 1 == len(entries) or entries[index + 1].governor is not entry.word):
                continue
            if entry.follows == previous:
                for gap, link in entry.links:
                    pieces += _gap(gap, is_punctuated), link.text.lower() if link.text.isupper() else link.text
                pieces.append(_gap(entry.gap, is_punctuated))
            else:
                pieces.append(" (" if is_punctuated and "(" in entry.gap else " ")
            pieces.append(entry.text)
            previous = entry.word.key
        text = with_capital("".join(pieces).lstrip(" -–—,;:./+&°%×)]"))
        return close_brackets(text + self.ending) if text and self.ending is not None else text

    def text_within(self, max_chars: int | None) -> str:
        """The text of the most needed entries that fits. It is empty where not even one does."""
        draft = Draft(self.entries, self.ending)
        tied = [pair for pair in pairwise(self.entries) if _are_tied(*pair)]
        droppable = iter(
            sorted((one for one in reversed(self.entries) if not one.is_governor), key=lambda one: one.need)
        )
        while len(text := draft.text()) > (max_chars or len(text)):
            entry = next(droppable)
            if entry.need == Need.ACCESSORY:
                return ""
            # Two words that a link ties go together: `Eau de Parfum` is neither `Eau` nor `Parfum`.
            gone = {entry} | {one for pair in tied if entry in pair for one in pair if one.need < Need.NAME}
            draft.entries = [one for one in draft.entries if one not in gone and one.governor is not entry.word]
            draft.ending = draft.ending and ")"
        return text


def entries_of(listing: Listing, wanted: Container[str] | None = None) -> Iterator[Entry]:
    follows, links = None, []
    for place, word in enumerate(listing.words):
        if word.role and word.role in _LOOSE_ROLES:
            links.append((listing.gaps[place], word))
            continue
        if wanted is None or word.key in wanted:
            yield Entry(
                word, follows, links, listing.gaps[place], listing.governors[place] if listing.governors else None
            )
        follows, links = word.key, []


def without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """Each word, colour, quantity and model number once, however it is spelled. `4 x 4` is no repeat."""
    kept, senses, codes = [], set(), list[str]()
    for entry in entries:
        word = entry.word
        sense = word.colour or word.quantity or word.key
        if (
            sense in senses
            and not entry.is_governor
            and not (word.key == "x" or (word.is_number and len(word.key) < 3))
        ):
            continue
        if word.is_code and len(word.key) > LONGEST_AFFIX:
            if codes and any(code in word.key or word.key in code for code in codes):
                continue
            codes.append(word.key)
        senses.add(sense)
        kept.append(entry)
    return kept


def weigh(entries: Sequence[Entry], model: str | None, language: str | None) -> None:
    """Set each entry's need."""
    own, targets = [], []
    for entry in entries:
        entry.need = _own_need(entry)
        if not entry.governor and not entry.word.is_link:
            own.append(entry)
        elif entry.governor and entry.governor.role in COMPATIBILITIES:
            targets.append(entry)
    if targets:
        _weigh_name(targets, model)
    name_length = _weigh_name(own, model)
    nouns = _first_phrase(own[name_length or 1 :]) or _first_phrase(own[1:name_length])
    if language != "fr":
        nouns.reverse()  # French puts the noun first, and the others last
    for entry, need in zip(nouns, (Need.NOUN, Need.NOUN - 0.5, *[Need.QUALIFIER] * 2), strict=False):
        entry.need = max(entry.need, need)
    if own and not own[0].word.is_measure:
        own[0].need = max(own[0].need, Need.BRAND)
    if not name_length and len(own) > 1 and _is_plain(own[1].word) and own[1].follows == own[0].word.key:
        own[1].need = max(own[1].need, Need.NOUN - 0.25)  # a name seldom ends after one word
    if own and targets:
        (nouns[0] if nouns and language != "fr" else own[0]).need = Need.ACCESSORY


def _own_need(entry: Entry) -> float:
    word, governor = entry.word, entry.governor
    if word.role and word.role is Role.COMPATIBILITY_ALONE:
        return Need.ACCESSORY
    if governor and governor.role is Role.INCLUSION:
        return Need.EXTRA
    if word.colour:
        return Need.COLOUR
    if word.denies:
        return Need.ATTRIBUTE if word.role else Need.QUALIFIER  # `ohne Akku` is a variant, `frost free` a detail
    if governor or word.key in lexicon.BUNDLES:
        return Need.ATTRIBUTE - 0.5
    if word.names_variant:
        return Need.CAPACITY
    return Need.MEASURE if word.is_measure else Need.DETAIL


def _weigh_name(entries: Sequence[Entry], model: str | None) -> int:
    """Mark the model number, the words that lead up to it and what completes it. Returns how many words that is."""
    keys = [entry.word.key for entry in entries]
    if model not in keys:
        return 0
    place = keys.index(model)
    entries[place].need = Need.MODEL
    end = place + 1
    while end < len(entries) and _completes_model(entries[end], entries[end - 1]):
        entries[end].need = Need.MODEL - 0.1 * (end - place)
        end += 1
    if place and not entries[place - 1].word.is_measure and _leans_on(entries[place].word, entries[place - 1].word):
        entries[place - 1].need = Need.FAMILY
    if place > LONGEST_NAME:
        return 0
    for entry in entries[:place]:
        if entry.need == Need.DETAIL or entry.governor:
            entry.need = max(entry.need, Need.NAME)
    return end


def _leans_on(model: Word, before: Word) -> bool:
    """Whether the model number says little without the word before it: `iPhone 12`, `GSR 12V-15`."""
    is_prefix = model.key[0].isdecimal() and len(before.key) <= LONGEST_AFFIX + 1
    return model.is_number or is_prefix or len(model.key) <= LONGEST_AFFIX


def _completes_model(entry: Entry, before: Entry) -> bool:
    word = entry.word
    if entry.follows != before.word.key or entry.links or entry.gap not in TIGHT_GAPS:
        return False
    if word.is_code:
        return len(before.word.key) <= 4 or (len(word.key) == 2 and not word.is_number)
    is_affix = len(word.key) <= LONGEST_AFFIX and _is_plain(word) and word.key not in lexicon.SPELLINGS
    return word.key in lexicon.EDITIONS or (is_affix and not word.language and word.key != "a")


def _are_tied(first: Entry, second: Entry) -> bool:
    is_linked = len(second.links) == 1 and second.links[0][1].role is Role.LINK and second.follows == first.word.key
    return is_linked and _is_plain(first.word) and _is_plain(second.word)


def _is_plain(word: Word) -> bool:
    return not (word.is_code or word.is_measure or word.colour or word.role or word.denies)


def _first_phrase(entries: Sequence[Entry]) -> list[Entry]:
    """The first plain words, up to punctuation, a colour or a negation: most often they say what the product is."""
    phrase: list[Entry] = []
    for entry in entries:
        if phrase and (entry.gap not in TIGHT_GAPS or entry.word.colour or entry.word.denies):
            break
        if _is_plain(entry.word) and len(entry.word.key) > 1 and entry.need == Need.DETAIL:
            phrase.append(entry)
    return phrase


def _gap(gap: str, is_punctuated: bool) -> str:
    """A run of marks becomes its brackets, or else its first mark: `) - - (` as `) (`."""
    if gap in TIGHT_GAPS:
        return gap
    if not is_punctuated:
        return " "
    if len(gap) <= 3:
        return gap
    closing, opening = ("".join(mark for mark in gap if mark in marks) for marks in (')]"', "(["))
    mark = next((mark for mark in gap if mark in ",;:-–—"), "")
    if opening or not mark:
        return f"{closing} {opening}"
    return f"{closing}{mark} " if mark in ",;:" else f"{closing} {mark} "
