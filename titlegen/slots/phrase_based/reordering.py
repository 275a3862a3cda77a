"""Other orders of a title's slot values, for `hybrid` to choose from."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from data_prep.corpora.subwords import Subwords
from data_prep.records import Record
from data_prep.text.grounding import SHORTEST_STEM
from data_prep.text.spellings import word_key
from data_prep.text.tokenizer import words

MOST_PARTS = 10  # there are about as many moves as the square of the parts


def moves(tokens: Sequence[str], record: Record) -> Iterator[list[str]]:
    """The title with one value, and the words that lead up to it, in another place."""
    parts = _parts(tokens, record)
    if len(parts) > MOST_PARTS:
        return
    for origin, place in product(range(len(parts)), repeat=2):
        if place not in (origin, origin - 1):  # one step back is the neighbour's step forward
            others = parts[:origin] + parts[origin + 1 :]
            yield list(chain(*others[:place], parts[origin], *others[place:]))


def _parts(tokens: Sequence[str], record: Record) -> list[list[str]]:
    stems = [{_stem(word) for word in words(value)} for value in record.texts]
    parts: list[list[str]] = []
    current: set[int] = set()  # the values that the last part may be of
    waiting: list[str] = []
    for token in tokens:
        waiting.append(token)
        stem = _stem(Subwords.join([token]))
        if owners := {index for index, own in enumerate(stems) if stem and stem in own}:
            if not current & owners:
                parts.append([])
            current = (current & owners) or owners
            parts[-1] += waiting
            waiting = []
    return [*parts[:-1], [*chain(*parts[-1:]), *waiting]]


def _stem(word: str) -> str:
    return word_key(word)[:SHORTEST_STEM]
