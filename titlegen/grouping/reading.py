"""Each offer's words and claims, read on all cores."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from data_prep.languages import KNOWN
from data_prep.languages.lexicon import Role
from data_prep.memo import memoized
from data_prep.text.goods import is_head
from data_prep.text.quantities import COUNT
from data_prep.text.words import Word, read_word
from titlegen.generation.batch import Batch
from titlegen.generation.workers import on_cores
from titlegen.grouping.claims import Claims, as_claims
from titlegen.grouping.offers import Offer, read_offer
from titlegen.grouping.statements import statements

LONGEST_CODE = 30  # characters of one that are compared
COMMON = 3.5  # the Zipf value from which a word is an everyday one
BATCH = 2000  # offers


class Kind(IntEnum):
    NAME = 0  # a word that is rare in every language
    WORD = auto()
    LETTERS = auto()  # one or two, as in a model's name
    LINK = auto()
    VARIANT = auto()  # an edition, an accessory, a caveat, a negation or an imitation
    COLOUR = auto()
    MEASURE = auto()
    NUMBER = auto()
    SHORT_CODE = auto()
    LONG_CODE = auto()
    DIGITS = auto()
    TRIGRAM = auto()
    PAIR = auto()  # two words side by side
    SUFFIX = auto()  # a code, and the word after it


CODES = frozenset((Kind.NUMBER, Kind.SHORT_CODE, Kind.LONG_CODE))
_VARIANT = frozenset(("editions", "accessories", "caveats", "bundled", "bare", "sizes", "compatibility_alone"))


class Term(NamedTuple):
    sense: str
    spelling: str  # with its marks and unit
    kind: int
    family: str  # terms of one family stand in each other's place
    everyday: float  # the Zipf value
    is_head: bool  # whether it says what a product is


class Read(NamedTuple):
    """Of a batch of offers."""

    senses: list[tuple[str, ...]]  # of each offer's words, in their order
    claims: list[Claims]
    terms: dict[str, Term]  # by sense, as first spelled


def read_offers(offers: Sequence[Offer], workers: int) -> Iterator[Read]:
    work: Any = _read  # `on_cores` is typed for records and their results
    pieces: Iterator[Any] = (offers[start : start + BATCH] for start in range(0, len(offers), BATCH))
    done: Iterator[Any] = on_cores(work, map(Batch, pieces), workers)
    return (batch.results for batch in done)


def _read(offers: Sequence[Offer]) -> Read:
    senses, claims, all_terms = [], [], []
    for line in map(read_offer, offers):
        terms = [term for word in line.words for term in _terms(word)]
        senses.append(tuple([term.sense for term in terms]))
        claims.append(as_claims(statements(line)))
        all_terms += terms
    return Read(senses, claims, {term.sense: term for term in reversed(all_terms)})


@memoized
def _terms(word: Word) -> tuple[Term, ...]:
    if word.role is Role.CONJUNCTION:  # sellers write `and`, `&` or nothing
        return ()
    if word.quantity and word.quantity.times > 1:  # `24 x 330ml` says what `330ml, 24 Pack` does
        measures, amounts, times = word.quantity
        parts = ((measures, amounts), (COUNT, (float(times),)))
        return tuple([_term(f"{kind} {sizes}", word, f"{sizes[0]:g}") for kind, sizes in parts])
    if word.quantity or word.denies or word.qualifies:
        return (_term(word.sense, word),)
    if word.colour:
        colour = _term(word.colour, word)
        return (colour, _term(word.sense, word)) if word.parts else (colour,)
    if word.is_code or word.is_measure or len(word.says) == 1:
        return (_term(word.sense, word),)
    pieces = sorted(word.says, key=lambda piece: (word.sense.find(piece), piece))
    return tuple([_term(piece, read_word(piece)) for piece in pieces])


def _term(sense: str, word: Word, spelling: str = "") -> Term:
    spelling = spelling or word.text.lower().replace(",", ".")[:LONGEST_CODE]
    kind = _kind(word)
    is_thing = kind in (Kind.NAME, Kind.WORD) and any(is_head(word.text, lang) for lang in KNOWN)
    return Term(sense, spelling, int(kind), _family(word), max(word.frequencies or [0.0]), is_thing)


def _kind(word: Word) -> Kind:
    if word.denies or word.qualifies or not _VARIANT.isdisjoint(word.groups):
        return Kind.VARIANT
    if word.colour:
        return Kind.COLOUR
    if word.is_measure:
        return Kind.MEASURE
    if word.is_code:
        return Kind.LONG_CODE if len(word.sense) > 5 else Kind.NUMBER if word.is_number else Kind.SHORT_CODE
    if word.is_link:
        return Kind.LINK
    if len(word.sense) < 3:
        return Kind.LETTERS
    return Kind.WORD if max(word.frequencies or [0.0]) >= COMMON else Kind.NAME


def _family(word: Word) -> str:
    if word.quantity:
        return f"{word.quantity.measures} "
    if word.is_code:
        return f"#{len(word.sense)}" if word.is_number else word.sense[: 1 + len(word.sense) // 4][:3]
    return ""
