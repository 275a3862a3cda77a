"""What the references show of how this catalogue writes: its capitals, punctuation and own words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from data_prep.languages.lexicon import ROLES, role_of
from data_prep.records import Record
from data_prep.text.capitals import by_rule
from data_prep.text.grounding import atoms, ground
from data_prep.text.words import COMPATIBILITIES, read_word
from titlegen.listings.fusion.features import masked, shape

SEPARATORS = frozenset((" ", "-", "/", " + ", " & ", ", ", " - ", " / "))  # no brackets, so none is left open
FEWEST_ADDITIONS = 3
CLEAR_HABIT = 0.6
RARELY = 0.005

PIECE = re.compile(r"[^\W_]+(?:(?<=\d)[.,](?=\d)[^\W_]+)*\+*")


@dataclass
class HouseStyle:
    spellings: dict[str, str] = field(default_factory=dict)  # each piece as references write it
    cases: dict[str, str] = field(default_factory=dict)  # for unseen pieces: a model to copy the capitals of
    separators: dict[str, str] = field(default_factory=dict)  # by the context of the gap
    figures: dict[str, list[str]] = field(default_factory=dict)  # `3.2ghz`: also written `3.20ghz`
    additions: list[str] = field(default_factory=list)  # the pieces that references most often add to listings
    names_purposes: bool = False  # whether references say what a product is for: `Case for iPhone 12`
    longest: int = 0  # pieces in a reference

    def learn(self, records: Iterable[Record], additions: int) -> None:
        """Take in these records' habits. Where they differ from those learned before, they win."""
        spellings, cases, separators = (defaultdict[str, Counter[str]](Counter) for _ in range(3))
        added: Counter[str] = Counter()
        purposes: Counter[bool] = Counter()
        for record in records:
            grounding = ground(record)
            for reference in record.references:
                written, keys = PIECE.findall(reference), pieces_of(reference)
                if len(written) != len(keys):
                    continue
                purposes[any(read_word(key).role in COMPATIBILITIES for key in keys)] += 1
                self.longest = max(self.longest, len(keys))
                added.update(key for key in dict.fromkeys(keys) if not (grounding.supports(key) or read_word(key).role))
                for index, (piece, gap) in enumerate(zip(written, PIECE.split(reference), strict=False)):
                    spellings[keys[index]][piece] += 1
                    for context in _case_contexts(keys, index):
                        cases[context][_case(piece)] += 1
                    for context in _gap_contexts(keys, index) if index else ():
                        separators[context][gap if gap in SEPARATORS else " "] += 1
        self.names_purposes |= purposes[True] > RARELY * purposes.total()
        self.spellings |= {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
        self.cases |= _habits(cases)
        self.separators |= _habits(separators)
        for key, counts in spellings.items():
            if counts.total() > 1 and read_word(key).quantity:
                known = self.figures.setdefault(figure_key(key), [])
                known += [] if key in known else [key]
        frequent = [
            key
            for key, count in added.most_common(additions)
            if count >= FEWEST_ADDITIONS and len(key) > 2 * key.isdecimal()
        ]
        self.additions += [key for key in frequent if key not in self.additions]

    def write(self, texts: Sequence[str], as_listed: Sequence[str | None], plain: bool = False) -> str:
        """A title from words in small letters. `as_listed` has each with a seller's capitals, where one gave any.

        With `plain`, there is one space between each two words.
        """
        split = [[text] if text.isalnum() else pieces_of(text) for text in texts]
        keys = [key for pieces in split for key in pieces]
        title, index = "", 0
        for text, listed, pieces in zip(texts, as_listed, split, strict=True):
            if title and not title.endswith(("'", "’")):
                is_between_pieces = index and title[-1].isalnum() and text[0].isalnum()
                title += self._separator(keys, index) if is_between_pieces and not plain else " "
            if text.isalnum() and text not in ROLES and (known := self.spellings.get(text, "")).lower() == text:
                title += known  # most words, for which the rules need not be asked
            else:
                title += self._word(listed or by_rule(text), keys, index, is_guess=listed is None)
            index += len(pieces)
        return title

    def _word(self, text: str, keys: list[str], index: int, is_guess: bool) -> str:
        """The word with each piece's capitals as the references have them."""
        if role_of(text):
            return text
        if text.isalnum() and index < len(keys):
            return self._piece(text, keys, index, is_guess)
        gaps, pieces = PIECE.split(text), PIECE.findall(text)
        if len(pieces) > 1 and not is_guess:
            return text
        for offset, piece in enumerate(pieces[: len(keys) - index]):
            pieces[offset] = self._piece(piece, keys, index + offset, is_guess, gaps[offset] in ("'", "’"))
        return gaps[0] + "".join(piece + gap for piece, gap in zip(pieces, gaps[1:], strict=True))

    def _piece(self, piece: str, keys: list[str], index: int, is_guess: bool, is_ending: bool = False) -> str:
        known = None if is_ending else self.spellings.get(keys[index])
        if known is None and is_guess and piece.isascii() and not (piece.isalpha() and read_word(keys[index]).language):
            known = _with_case(piece, next(filter(None, map(self.cases.get, _case_contexts(keys, index))), None))
        return known if known and known.lower() == piece.lower() else piece

    def _separator(self, keys: list[str], index: int) -> str:
        for context in _gap_contexts(keys, index):
            if context in self.separators:
                return self.separators[context]
        return " "


def figure_key(key: str) -> str:
    """What `3.2ghz` and `3.20ghz` share."""
    return "".join(atoms(key))


def pieces_of(text: str) -> list[str]:
    small = text.lower()
    return [small] if small.isalnum() else [piece.replace(",", ".") for piece in PIECE.findall(small)]


def _habits(counts: dict[str, Counter[str]]) -> dict[str, str]:
    """Each context's usual choice, where it was made at least twice and is clearly the usual one."""
    usual = ((context, *choices.most_common(1)[0], choices.total()) for context, choices in counts.items())
    return {context: choice for context, choice, count, total in usual if count > max(1, CLEAR_HABIT * total)}


def _case_contexts(keys: Sequence[str], index: int) -> Iterator[str]:
    """For a code its letters; for a word, whether it stands where the letters of a model number would."""
    key = keys[index]
    if not key.isalpha():
        yield masked(key)
        return
    before_number = index + 1 < len(keys) and keys[index + 1][0].isdecimal()
    after_code = index > 0 and not keys[index - 1].isalpha()
    if index and before_number:
        yield f"{keys[0]} {key[:3]} {len(key)}"
        yield f"{keys[0]} {key[-2:]} {len(key)} $"
    yield f"{min(len(key), 7)} {index == 0} {before_number} {after_code and len(key) <= 3}"


def _case(piece: str) -> str:
    """`U` for each capital and `l` for each other character, with the last repeated to any length."""
    pattern = "".join("U" if character.isupper() else "l" for character in piece)
    return pattern.rstrip(pattern[-1]) + pattern[-1]


def _with_case(piece: str, pattern: str | None) -> str | None:
    if pattern is None or not any(map(str.isupper, piece)):
        return None
    if pattern == "U":
        return piece.upper()
    marks = pattern.ljust(len(piece), pattern[-1])
    return "".join(one.upper() if mark == "U" else one.lower() for one, mark in zip(piece, marks, strict=False))


def _gap_contexts(keys: Sequence[str], index: int) -> Iterator[str]:
    """What stands around the gap before a piece, the most telling first."""
    left, right = masked(keys[index - 1]), masked(keys[index])
    yield f"{keys[index - 1]} {right}"
    if not right.isalpha():
        following = masked(keys[index + 1]) if index + 1 < len(keys) else "$"
        is_kit = following.endswith("mm") and not left.isalpha()  # any camera before its lens: `D3100 + 18-55mm`
        yield f"{'*' if is_kit else left} {right} {following}"
    yield f"{left} {right} *"
    if not (right[0] == "#" and read_word(keys[index]).quantity):  # `70-300mm` says nothing of `12 128GB`
        yield f"{left} ~{shape(right)}"
    yield f"~{shape(left)} {right}"
