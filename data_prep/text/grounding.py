"""The one rule of grounding: what a record's input lets a title say, and what it obliges it to say.

Build `ground(record)` once, then ask it about any number of words or titles.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.lexicon import ADDED_NEGATIONS, CONNECTORS, CONVERTIBLE, is_dummy, is_no_brand, yes_or_no
from data_prep.records import Record
from data_prep.roles import known_roles
from data_prep.text.names import clean_name
from data_prep.text.tokenizer import LETTERS, PIECE

MOST_ATOMS_JOINED = 12
LONGEST_ENDING = 3
SHORTEST_STEM = 3
STYLE = "house style"  # the source of a template's or a model's own text

_ATOM = re.compile(rf"{LETTERS.pattern}|\d+(?:[.,]\d+)?")
_NEGATION_PREFIXES = lexicon.entries("negation_prefixes")

Quantity = tuple[float, str | None]  # an amount, with what it measures where its unit is convertible
Source = int | str  # a listing's index, or a slot's name


class Origin(NamedTuple):
    """A word of a title, and where it came from. A connecting word is supported, yet has no source."""

    word: str
    start: int  # in the title with its accents composed
    supported: bool
    sources: tuple[Source, ...]


class Fact(NamedTuple):
    """Something that a title has to say: a slot's value, or a yes/no slot's name."""

    slot: str
    text: str


class Grounding(ABC):
    brands: tuple[str, ...] = ()

    @abstractmethod
    def _verdicts(self, words: Sequence[str]) -> Iterable[bool]:
        """Whether each of these consecutive words is supported."""

    @abstractmethod
    def _sources(self, word: str, following: str) -> tuple[Source, ...]:
        """Where a supported word came from."""

    def supports(self, text: str) -> bool:
        """Whether the input supports all of a word, phrase or title. Give a number together with its unit."""
        return all(self._verdicts(_words(text)))

    def unsupported(self, title: str) -> list[str]:
        words = _words(title)
        return [word for word, supported in zip(words, self._verdicts(words), strict=True) if not supported]

    def omitted(self, title: str) -> list[Fact]:
        """The facts of which the title lacks a word or a number. Listings oblige it to none."""
        return []

    def brands_kept(self, title: str) -> int:
        return sum(brand in title for brand in self.brands)

    def trace(self, title: str) -> list[Origin]:
        matches = list(PIECE.finditer(unicodedata.normalize("NFC", title)))
        words = [match[0] for match in matches]
        return [
            Origin(word, match.start(), supported, self._sources(word, following) if supported else ())
            for match, (word, following), supported in zip(
                matches, pairwise([*words, ""]), self._verdicts(words), strict=True
            )
        ]


def ground(record: Record) -> Grounding:
    if record.kind != "slots":
        return ListingGrounding(record.listings)
    style = [Fact(STYLE, text) for text in record.fixed]
    if not record.product:
        return SlotGrounding(record.slots, style)
    # A product's title must keep its name. It may say any other attribute, in its own language.
    (name, (text, *_)), *others = {**record.slots, **record.product.facts}.items()
    allowed = [Fact(slot, word) for slot, values in others for value in values for word in _wordings(slot, value)]
    is_denied = any(yes_or_no(value) is False for _, values in others for value in values)
    return SlotGrounding({name: (clean_name(text),)}, [Fact(name, text), *allowed, *style], is_denied)


def _wordings(slot: str, value: str) -> Iterator[str]:
    yield from (value, unaccented(value), slot, *lexicon.entries("packs") * value.isdecimal())
    role = known_roles().look_up(slot)[0]
    colours = {lexicon.COLOURS.get(word) for word in _cached_atoms(value)} - {None}
    for lang, language in KNOWN.items():
        yield language.grammar.get("translations", {}).get(role, {}).get(value.lower(), "")
        yield known_roles().labels.get(known_roles().labelled(slot) or role, {}).get(lang, "")
        yield from (word for colour in colours for word in lexicon.listed(lang, "colours", colour))


class ListingGrounding(Grounding):
    """Supports a listing's words, neighbours joined, and splits between letters and digits, but no new number."""

    def __init__(self, listings: Sequence[str]) -> None:
        self._listings = listings
        self._atoms = {listing: atoms(listing) for listing in dict.fromkeys(listings)}
        self._vocabulary: set[str] = set().union(*self._atoms.values())
        self._known: dict[str, bool] = {}

    def _verdicts(self, words: Sequence[str]) -> Iterator[bool]:
        for word in words:
            if word not in self._known:
                self._known[word] = self._supports_word(word)
            yield self._known[word]

    def _supports_word(self, word: str) -> bool:
        parts = _cached_atoms(word)
        if any(_is_number(part) and part not in self._vocabulary for part in parts):
            return False
        joined = "".join(parts)
        return joined in self._vocabulary or any(self._listings_with(joined))

    def _sources(self, word: str, following: str) -> tuple[Source, ...]:
        holders = set(self._listings_with("".join(_cached_atoms(word))))
        return tuple(index for index, listing in enumerate(self._listings) if listing in holders)

    @cached_property
    def _joined(self) -> dict[str, str]:
        return {listing: "".join(parts) for listing, parts in self._atoms.items()}

    def _listings_with(self, joined: str) -> Iterator[str]:
        """The listings in which some neighbouring atoms spell this."""
        for listing, text in self._joined.items():
            if joined in text:
                rank = dict(zip(accumulate(map(len, self._atoms[listing]), initial=0), count()))
                start = text.find(joined)
                while start >= 0:
                    end = start + len(joined)
                    if start in rank and end in rank and rank[end] - rank[start] <= MOST_ATOMS_JOINED:
                        yield listing
                        break
                    start = text.find(joined, start + 1)


class SlotGrounding(Grounding):
    """Supports the facts' words with any ending, their quantities in any unit, and connecting words."""

    def __init__(self, slots: Mapping[str, Sequence[str]], allowed: Sequence[Fact] = (), negated: bool = False) -> None:
        """`allowed` is what a title may say beside the slots, and needn't."""
        self.facts: list[Fact] = []
        self.negated = negated  # whether a slot denies something, which allows `without` and `un-`
        for slot, values in slots.items():
            for value in values:
                if not is_dummy(value):
                    self._add(slot, value)
        self._known = [*self.facts, *allowed]
        self.facts = [fact._replace(text=fact.text.rpartition(" > ")[2]) for fact in self.facts]  # a path's last level
        self._atoms = [_cached_atoms(fact.text) for fact in self._known]
        self._letters = "".join(_cached_letters(fact.text) for fact in self._known)
        self._letters += "".join(
            _label_letters(slot) for slot, values in slots.items() if slot and _may_label(slot, values)
        )

    def _add(self, slot: str, value: str) -> None:
        is_brand = known_roles().look_up(slot)[0] == "brand"
        answer = None if is_brand else yes_or_no(value)
        self.facts.append(Fact(slot, value if answer is None else slot))
        self.negated |= answer is False or slot == "without"
        if is_brand and not is_no_brand(value):
            self.brands += (value,)

    @cached_property
    def _quantities(self) -> set[Quantity]:
        known: set[Quantity] = set().union(*map(_readings, self._atoms))
        # Two values may meet so that they read as a quantity: `iPhone 5` in size `L`.
        leading_units = [parts[0] for parts in self._atoms if parts and parts[0] in CONVERTIBLE]
        return known | {_quantity(amount, unit) for amount, base in known if not base for unit in leading_units}

    def _verdicts(self, words: Sequence[str]) -> Iterator[bool]:
        for word, following in pairwise([*words, ""]):
            yield all(self._supports_atom(atom, unit) for atom, unit in _atom_pairs(word, following))

    def _supports_atom(self, atom: str, following: str) -> bool:
        if _is_number(atom):
            return _quantity(float(atom), following) in self._quantities
        if atom in ADDED_NEGATIONS:
            return self.negated or any(atom in parts for parts in self._atoms)
        if atom in CONNECTORS or atom in CONVERTIBLE or _stem(atom) in self._letters:
            return True
        return self.negated and _stem(_affirmed(atom)) in self._letters

    def _sources(self, word: str, following: str) -> tuple[Source, ...]:
        slots = (slot for atom, unit in _atom_pairs(word, following) for slot in self._slots_with(atom, unit))
        return tuple(dict.fromkeys(slots))

    def _slots_with(self, atom: str, following: str) -> list[str]:
        facts = list(zip(self._known, self._atoms, strict=True))
        if _is_number(atom):
            return [fact.slot for fact, parts in facts if _quantity(float(atom), following) in _readings(parts)]
        exact = [fact.slot for fact, parts in facts if atom in parts]
        if exact or atom in CONNECTORS or atom in CONVERTIBLE or atom in ADDED_NEGATIONS:
            return exact
        stem = _stem(atom) if _stem(atom) in self._letters else _stem(_affirmed(atom))
        inflected = [fact.slot for fact, parts in facts if any(part.startswith(stem) for part in parts)]
        return inflected or [fact.slot for fact in self._known if stem in _cached_letters(fact.text)]

    def omitted(self, title: str) -> list[Fact]:
        letters, quantities = _letters(title), _readings(atoms(title))

        def is_said(atom: str, following: str) -> bool:
            if _is_number(atom):
                return _quantity(float(atom), following) in quantities
            return atom in CONVERTIBLE or _stem(atom) in letters

        return [
            fact for fact in self.facts if not all(map(is_said, parts := _cached_atoms(fact.text), (*parts[1:], "")))
        ]


def _may_label(slot: str, values: Sequence[str]) -> bool:
    """A size, a colour or a figure may be written with its slot's name: `Größe 42`, `Doors: 4`."""
    return bool(known_roles().labelled(slot)) or any(value[:1].isdecimal() for value in values)


def _label_letters(slot: str) -> str:
    roles = known_roles()
    return _cached_letters(" ".join([slot, *roles.labels.get(roles.labelled(slot) or "", {}).values()]))


def atoms(text: str) -> tuple[str, ...]:
    """Runs of letters and numbers, each in one spelling: `2,80GHz` gives `2.8` and `ghz`."""
    found = _ATOM.findall(_fold(text))
    if "." in text or "," in text:
        found = [atom if atom.isalnum() else atom.replace(",", ".").rstrip("0").removesuffix(".") for atom in found]
    return tuple(found)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _letters(text: str) -> str:
    """Letters and digits alone, so that spacing and hyphens don't count."""
    return "".join(PIECE.findall(_fold(text).replace(".", " ").replace(",", " ")))


_cached_atoms = lru_cache(maxsize=1 << 16)(atoms)
_cached_letters = lru_cache(maxsize=1 << 16)(_letters)


def _words(text: str) -> list[str]:
    return PIECE.findall(unicodedata.normalize("NFC", text))


def _atom_pairs(word: str, following: str) -> Iterator[tuple[str, str]]:
    """Each atom of a word with the next one, which may be its unit."""
    return pairwise(_cached_atoms(word) + (_cached_atoms(following)[:1] or ("",)))


def _is_number(atom: str) -> bool:
    return atom[0].isdecimal()


def _affirmed(atom: str) -> str:
    """`unsigned` as `signed`."""
    return next((atom.removeprefix(prefix) for prefix in _NEGATION_PREFIXES if atom.startswith(prefix)), atom)


def _stem(atom: str) -> str:
    """In a script with no capitals, or with vowel signs, the last characters are seldom a mere ending."""
    if not (atom.isalpha() and atom.islower()):
        return atom
    return atom[:-LONGEST_ENDING] if len(atom) > SHORTEST_STEM + LONGEST_ENDING else atom[:SHORTEST_STEM]


def _quantity(amount: float, unit: str) -> Quantity:
    base, factor = CONVERTIBLE.get(unit, (None, 1))
    return round(amount * factor, 6), base


def _readings(parts: Sequence[str]) -> set[Quantity]:
    """Each number, both with its unit and without."""
    numbers = [(float(atom), following) for atom, following in pairwise([*parts, ""]) if _is_number(atom)]
    return {_quantity(amount, unit) for amount, following in numbers for unit in (following, "")}
