"""Number the distinct forms that a set's listings offer, describe each, and note where it occurs."""

import numpy as np

from nmt.compiling import borrowed, compiled
from titlegen.listings.fusion.kernels.features import spelled_sense, write_features
from titlegen.listings.fusion.kernels.mentions import Mention, Offers, find_mentions
from titlegen.listings.fusion.kernels.tables import (
    CANDIDATE_COLUMNS,
    FORM,
    NONE,
    SENSE,
    SOURCE,
    TRAITS,
    VECTOR,
    WORD,
    Integers,
    Rows,
    Text,
    Trait,
)
from titlegen.listings.fusion.kernels.text import count_digits, find, fingerprint, is_digit, next_atom

BOUNDARY = "\n"  # candidate 0: it stands between listings, and a title starts and ends with it
SEPARATOR = b"\t"  # between their texts

_BOUNDARY, _SEPARATOR = np.frombuffer(BOUNDARY.encode(), np.uint8), ord(SEPARATOR)


@compiled
def number_forms(
    sizes: bytes,
    words: bytes,
    forms: bytes,
    texts: bytes,
    bare: bytes,
    bits: bytes,
    marks: bytes,
    spelled: Integers,
    links: Integers,
    lexicon: Integers,
) -> tuple[Integers, Integers, Text]:
    """The candidates' table, their occurrences, and their texts. See `Offers` and `find_mentions` for the arguments.

    `lexicon` has a row of hashes, then one of kinds, of traits and of senses. Its last two columns are for any
    other word, and for any code.
    """
    offers = Offers(
        borrowed(np.frombuffer(sizes, np.uint8)),
        borrowed(np.frombuffer(words, WORD)),
        borrowed(np.frombuffer(bits, np.uint8)),
        borrowed(np.frombuffer(marks, np.int16)),
        borrowed(np.frombuffer(forms, FORM)),
        borrowed(np.frombuffer(texts, np.uint8)),
        borrowed(np.frombuffer(bare, np.uint8)),
    )
    mentions = find_mentions(offers, _BOUNDARY, borrowed(spelled), borrowed(links))
    hashes, best = [fingerprint(_BOUNDARY)], [mentions[0]]
    occurrences = np.empty((len(mentions), 5), np.int32)
    for place, one in enumerate(mentions):
        hashes.append(fingerprint(one.key))
        number = hashes.index(hashes[-1])
        if number == len(best):
            best.append(one)
        else:
            hashes.pop()
            if best[number].form == NONE and one.form != NONE:
                best[number] = one  # more is known of a word than of a split or join
        for column, value in enumerate((number, one.listing, one.start, one.end, one.bits)):
            occurrences[place, column] = value
    table = _describe(best, offers.forms, borrowed(lexicon))
    for place, one in enumerate(mentions):
        number = occurrences[place, 0]
        table[number, SOURCE] = max(table[number, SOURCE], one.source)
        table[number, TRAITS] |= one.marks if one.source != NONE else one.marks & ~Trait.REQUIRED
    return table, occurrences, _joined(best)


@compiled
def _describe(candidates: list[Mention], forms: Rows, lexicon: Integers) -> Integers:
    table = np.full((len(candidates), CANDIDATE_COLUMNS), NONE, np.int32)
    vectors = forms["has_vector"].cumsum() - 1
    for number, one in enumerate(candidates):
        row = borrowed(table)[number]
        if one.form == NONE:
            kind, traits, sense = _meaning(one.key, lexicon)
        else:
            form = forms[one.form]
            kind, traits, sense = form["kind"], form["traits"], form["sense"]
            row[VECTOR] = vectors[one.form] if form["has_vector"] else NONE
        is_code = traits & Trait.CODE > 0
        write_features(one.key, kind, is_code, row)
        row[TRAITS], row[SENSE] = traits, sense or spelled_sense(one.key, is_code)
    return table


@compiled
def _meaning(key: Text, lexicon: Integers) -> tuple[int, int, int]:
    """Of a split or join: its kind, traits and sense."""
    if count_digits(key):
        is_number = is_digit(key[0]) and next_atom(key, 0)[1] == len(key)
        return lexicon[1, -1], lexicon[2, -1] | Trait.NUMBER * is_number, 0
    column = find(lexicon[0, :-2], key)
    column = -2 if column == NONE else column
    return lexicon[1, column], lexicon[2, column], lexicon[3, column]


@compiled
def _joined(candidates: list[Mention]) -> Text:
    joined, end = np.full(sum([len(one.text) + 1 for one in candidates]) - 1, _SEPARATOR, np.uint8), 0
    for one in candidates:
        for byte in one.text:
            joined[end] = byte
            end += 1
        end += 1
    return joined
