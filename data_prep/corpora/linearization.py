"""A record as one sequence, in the pseudo-language of Mathur et al., section 3: `<en> _brand ACME _color white`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from data_prep.corpora.subwords import JOINER, Subwords
from data_prep.formats.categories import last_level
from data_prep.records import Record

COPIED = "_copied"  # the slot that holds a monolingual line; it stands in the sequence without a name


@dataclass(frozen=True, slots=True)
class Symbol:
    """A token that is never split: a language tag, a slot's name, a separator or a placeholder."""

    name: str
    value: str | None = None  # what a placeholder stands for

    @property
    def token(self) -> str:
        return f" {self.name}"  # no subword holds a space, so no text can pass for a symbol


Part = str | Symbol  # text keeps the spaces that part it from symbols


def slot_label(slot: str) -> str:
    return "_".join(slot.lower().split())


def linearize(record: Record, max_listings: int | None = None) -> list[Part]:
    """Slots go in the order of their names, and distinct listings in the order of their frequency."""
    parts: list[Part] = [Symbol(f"<{record.lang}>")] if record.lang else []
    for listing, _ in Counter(record.listings).most_common(max_listings):
        parts += [Symbol("<listing>"), f" {listing} "]
    for slot in sorted(record.slots, key=slot_label):
        for value in record.slots[slot]:
            parts += [f" {value} "] if slot == COPIED else [Symbol(f"_{slot_label(slot)}"), f" {last_level(value)} "]
    return parts


def as_text(parts: Iterable[Part]) -> str:
    """The sequence as the paper prints it."""
    text, after_symbol = "", False
    for part in parts:
        text += part if isinstance(part, str) else " " * after_symbol + part.name
        after_symbol = isinstance(part, Symbol)
    return text.strip()


def as_pieces(parts: list[Part], subwords: Subwords) -> list[Part]:
    """Text split into subwords, with a joiner where it touches a symbol, as in `($brand)`."""
    pieces: list[Part] = []
    for index, part in enumerate(parts):
        if isinstance(part, Symbol):
            pieces.append(part)
        elif part:
            touches_before = index > 0 and not part.startswith(" ")
            touches_after = index < len(parts) - 1 and not part.endswith(" ")
            pieces += [JOINER] * touches_before + subwords.split(part) + [JOINER] * touches_after
    return pieces


def as_tokens(pieces: Iterable[Part]) -> list[str]:
    return [piece if isinstance(piece, str) else piece.token for piece in pieces]


def is_symbol(token: str) -> bool:
    return token.startswith(" ")
