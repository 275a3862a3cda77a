"""What a product's name says already, however it spells it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from data_prep.languages import lexicon, unaccented
from data_prep.languages.lexicon import key_of
from data_prep.text.meaning import read_line
from data_prep.text.quantities import COUNT, SIZE
from data_prep.text.tokenizer import LETTERS, PIECE
from data_prep.text.words import Word
from titlegen.slots.products.facts import CONTENTS, Fact

SHORTEST_COMPOUND_PART = 4
LONGEST_ENDING = 2  # `rotes` for `rot`
LONG_NAME = 8  # words

_CLOSING = re.compile(r" [-–—|] [^\W\d_]+ [^\W\d_]")
_PARTS = re.compile(r", | [-–|/] |[()]")
_EDGE = " -–—|,/:"


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    words: Sequence[Word]
    senses: frozenset[str]
    measures: frozenset[str]
    has_colour: bool
    groups: frozenset[str]

    def says(self, fact: Fact) -> bool:
        if fact.role == "pack":
            return not self.senses.isdisjoint(
                (f"{COUNT} {(float(fact.plain),)}", fact.plain, f"{fact.plain}x", f"x{fact.plain}")
            )
        if fact.role == "condition" and self.groups & (_groups(fact.words) & {"caveats"} or {"condition", "grades"}):
            return True
        if key_of(fact.plain) in self.senses:
            return True
        if fact.role == "size" and _size(fact.plain) in (_size(word.text) for word in self.words):
            return True
        if (
            fact.role == "size"
            and fact.plain[-1].isdecimal()
            and re.search(rf"(?i)\b(?:t{re.escape(fact.plain)}\b|{re.escape(fact.plain)}x\d)", self.text)
        ):
            return True  # `T38`, `M8x40`
        words = [word for word in fact.words if not word.is_link]
        return bool(words) and all(map(self._has, words)) and self._has_links(fact)

    def _has(self, word: Word) -> bool:
        if word.sense in self.senses or word.says <= self.senses:
            return True
        if word.colour or word.audience:
            return any(_is_form_of(word, own) for own in self.words)
        return len(word.key) >= SHORTEST_COMPOUND_PART and word.language == "de" and word.key in self.text.lower()

    def _has_links(self, fact: Fact) -> bool:
        """`Logo Hoodie` says `with Logo`, but `Apple Case` doesn't say `for Apple`."""
        return fact.role != "for" or any(word.role for word in self.words)

    def speaks_of(self, fact: Fact) -> bool:
        """Whether it gives some colour, size or amount of the fact's kind. Another would then confuse."""
        if fact.role == "color":
            has_shade = key_of(fact.plain.rpartition(" ")[2]) in self.senses  # `marine` of `Bleu marine`
            is_compound = re.search(rf"(?i)\b{re.escape(fact.plain)}\w{{4}}", self.text)  # `Rotwein`
            return self.has_colour or has_shade or bool(is_compound)
        if fact.role == "pack":
            return COUNT in self.measures
        kinds = [word.quantity.measures for word in fact.words if word.quantity]
        kinds += CONTENTS * ("ounces" in (*kinds, *self.measures) and any(kind in CONTENTS for kind in kinds))
        return not self.measures.isdisjoint(kinds or [SIZE] * (fact.role == "size"))

    def is_finished_without(self, fact: Fact) -> bool:
        """A long name needs no colour. If it closes with a phrase of its own, any detail would seem to be of that."""
        return len(self.words) >= LONG_NAME and (fact.role == "color" or bool(_CLOSING.search(self.text)))

    def contradicts(self, fact: Fact) -> bool:
        own = measures(fact.words)
        return any(kind in own and kind in self.measures for kind in CONTENTS) and COUNT not in self.measures

    def sets_off(self, fact: Fact) -> bool:
        """Whether the fact is a part of its own after the name proper."""
        return any(
            part.casefold() in (fact.text.casefold(), fact.plain.casefold()) for part in _PARTS.split(self.text)[1:]
        )


@lru_cache(maxsize=1 << 12)
def read_name(text: str) -> Name:
    words = read_line(text).words
    senses: set[str] = set()
    for word in words:
        senses.update((word.key, word.sense))
        if "names" not in word.groups:  # `Red Wing` has no colour
            senses.update(word.says)
        if word.quantity:
            senses.update(re.findall(r"\d+(?:[.,]\d+)?", word.text))
    return Name(text, words, frozenset(senses), measures(words), any(word.colour for word in words), _groups(words))


def _groups(words: Iterable[Word]) -> frozenset[str]:
    return frozenset(group for word in words for group in word.groups)


def _size(text: str) -> str:
    return lexicon.SIZE_NAMES.get(text.lower(), text.lower())


def measures(words: Iterable[Word]) -> frozenset[str]:
    found = [word.quantity for word in words if word.quantity]
    return frozenset([one.measures for one in found] + [COUNT for one in found if one.times > 1])


def _is_form_of(word: Word, own: Word) -> bool:
    """`Rotes` of `Rot`, `Grey` of `Gray` and `Men's` of `Herren`, but not `Navy` of `Blue`."""
    if word.audience:
        return word.audience == own.audience
    if word.colour != own.colour or word.parts:
        return False
    first, second = unaccented(word.key), unaccented(own.key)
    is_inflected = first[:2] == second[:2] and abs(len(first) - len(second)) <= LONGEST_ENDING
    return is_inflected or word.language != own.language


def peeled(text: str, pieces: Iterable[str]) -> tuple[str, list[str], list[str]]:
    """The text without the pieces at its ends, and those that stood before and after it, each with its punctuation.

    A piece stays where it is part of a longer phrase: `Shirt in Red`, `Navy Blue`.
    """
    left = sorted({piece for piece in pieces if piece}, key=len, reverse=True)
    before: list[str] = []
    after: list[str] = []
    while found := next(filter(None, (_peel(text, piece) for piece in left)), None):
        start, text, end, piece = found
        before, after = before + [start] * bool(start), [end] * bool(end) + after
        left.remove(piece)
    return text, before, after


def _peel(text: str, piece: str) -> tuple[str, str, str, str] | None:
    small, sought = text.lower(), piece.lower()
    if len(small) != len(text) or sought not in small:
        return None
    for form in (f"({sought})", sought):
        rest = text[: -len(form)]
        core = rest.rstrip(_EDGE) if small.endswith(f" {form}") else ""
        if core and core.count("(") == core.count(")") and (rest != f"{core} " or not _binds(core, piece)):
            return "", core, text[len(core) :], piece
        rest = text[len(form) :]
        core = (
            rest.lstrip(_EDGE)
            if LETTERS.search(rest) and small.startswith((f"{form} ", f"{form},", f"{form}:"))
            else ""
        )
        if core and (rest != f" {core}" or not _binds(piece, core)):
            return text[: -len(core)], core, "", piece
    return None


def _binds(left: str, right: str) -> bool:
    """Whether the words on both sides of a space belong together."""
    if not (PIECE.search(left) and PIECE.search(right)):
        return False
    first, second = read_line(left).words[-1], read_line(right).words[0]
    is_one = len(read_line(f"{first.text} {second.text}").words) == 1
    return is_one or first.is_link or second.role is lexicon.Role.CONJUNCTION or bool(first.colour and second.colour)
