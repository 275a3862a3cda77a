"""What the word network reads of each row: the word, its place, and how the other sellers stand to it."""

import numpy as np

from titlegen.listings.consensus import hints
from titlegen.listings.consensus.table import MOST_LISTINGS, Array, Table

Inputs = dict[str, Array]


def evidence(table: Table) -> Inputs:
    """`features` is [rows, features]. The others give each row's number in some table."""
    words, gaps = table.word_hints, table.gap_hints[:, 1:]
    is_last = np.roll(table.is_first, -1)
    fixed = np.hstack([words[:, : hints.WORD_HINTS], gaps, np.roll(gaps, -1, 0) * ~is_last[:, None]])
    counted = np.array(
        [*_votes(table), *_rivals(table), *_places(table), *_languages(table), *_marks(table), is_last], np.float32
    )
    rows = np.arange(len(words))
    return {
        "features": np.hstack([fixed * np.float32(1 / hints.SCALE), counted.T]),
        "ending": words[:, hints.ENDING].astype(np.int64) * 256 + words[:, hints.ENDING + 1],
        "previous": rows - ~table.is_first,
        "next": rows + ~is_last,
        "fact": table.facts,
        "listing": table.listing_of,
        "set": table.set_of,
    }


def mean_by(groups: Array, values: Array) -> Array:
    return np.bincount(groups, values) / np.bincount(groups).clip(1)


def _votes(table: Table) -> list[Array]:
    listing, of_set = table.listing_of, table.set_of_listing
    weights = np.array([one.weight for one in table.listings])
    sellers, counts = np.bincount(of_set, weights), np.diff(table.set_starts)
    shares = weights / sellers[of_set]
    is_repeat = np.ones(len(listing), bool)
    is_repeat[np.unique(table.facts * len(shares) + listing, return_index=True)[1]] = False
    vote = shares[listing] * ~is_repeat
    by_place = np.zeros((len(sellers), MOST_LISTINGS))
    by_place[of_set, np.arange(len(shares)) - table.set_starts[of_set]] = shares
    bits = table.tellers[:, None] >> np.arange(MOST_LISTINGS) & 1
    told = (bits * by_place[table.set_of_fact]).sum(1)[table.facts]
    written, holders = np.bincount(table.facts, vote)[table.facts], bits.sum(1)[table.facts]
    pairs = np.bincount(table.pairs[1], shares[listing]).clip(max=1)[table.pairs[1]]
    next_pairs = np.where(np.roll(table.is_first, -1), 0, np.roll(pairs, -1))
    # How much of what the sellers say a listing has, and how much of it they say.
    precision = mean_by(listing, told)
    recall = np.bincount(listing, told * ~is_repeat) / np.bincount(table.set_of, told * vote)[of_set]
    return [
        *(written, told, told > 0.999, told > 0.501, holders == 1, holders == 2, np.log(holders) / 2),
        *(is_repeat, table.twins > 0, np.bincount(table.facts, is_repeat)[table.facts] > 0),
        *(pairs, pairs / written, next_pairs, next_pairs / written),
        *(precision[listing], recall[listing].clip(max=2), weights[listing]),
        *(1 / sellers[table.set_of], 1 / counts[table.set_of], counts[table.set_of] == 2),
    ]


def _rivals(table: Table) -> list[Array]:
    """Whether a listing that lacks the word has another beside the same neighbour, as `USB 3.2` has for `USB 3.1`."""
    tellers, words = table.tellers[table.facts], table.word_hints
    own = 1 << table.listing_of - table.set_starts[table.set_of]
    has_digits = (words[:, hints.DIGITS] > 0).astype(np.int64)
    is_partial = tellers != (1 << np.diff(table.set_starts))[table.set_of] - 1
    found = []
    for shift, is_edge in ((1, table.is_first), (-1, np.roll(table.is_first, -1))):
        neighbours = np.where(is_edge, len(table.marks) + table.set_of, np.roll(table.facts, shift))
        slots = 2 * neighbours + has_digits
        # The listings that fill each slot with a word that this one doesn't say.
        others = np.zeros((MOST_LISTINGS, slots.max() + 1), np.int16)
        for bit, row in enumerate(others[: np.diff(table.set_starts).max()]):
            silent = is_partial & (tellers >> bit & 1 == 0)
            np.bitwise_or.at(row, slots[silent], own[silent].astype(np.int16))
        rivals = others[table.listing_of - table.set_starts[table.set_of], slots] & ~tellers
        found += [rivals > 0, (rivals > 0) * has_digits, np.bitwise_count(rivals) / np.bitwise_count(tellers | rivals)]
    return [*found, found[0] & found[3]]


def _places(table: Table) -> list[Array]:
    listing, start = table.listing_of, table.listing_starts[table.listing_of]
    place, count = np.arange(len(listing)) - start, np.diff(table.listing_starts)[listing]

    def so_far(values: Array) -> Array:
        """The sum up to each row, within its listing."""
        sums = np.cumsum(values, dtype=np.int64)
        return sums - (sums - values)[start]

    gaps, sizes = table.gap_hints > 0, np.bincount(listing, table.lengths)
    earliest = np.full(len(table.marks), 1 << 10)
    np.minimum.at(earliest, table.facts, place)
    shortest = np.minimum.reduceat(sizes, table.set_starts[:-1])
    distinct = np.bincount(table.set_of_fact, mean_by(table.facts, table.lengths))
    is_cased = np.array([one.is_cased for one in table.listings])
    return [
        *(
            place == 0,
            place == 1,
            2 / (2 + place),
            place / count,
            2 / (1 + count - place),
            2 / (2 + earliest[table.facts]),
        ),
        *(
            np.minimum(so_far(table.lengths) / 80, 2.5),
            so_far(gaps[:, hints.PARTS]).clip(max=4) / 2,
            so_far(gaps[:, hints.PARTS]) == 0,
        ),
        so_far(gaps[:, hints.OPENS].astype(int) - gaps[:, hints.CLOSES]) > 0,  # in brackets
        *(np.log(sizes / 60)[listing], (sizes > 80)[listing], np.log(shortest / 40)[table.set_of]),
        *(np.log(distinct / 100)[table.set_of], (distinct <= 80)[table.set_of], is_cased[listing]),
    ]


def _languages(table: Table) -> list[Array]:
    language, words = table.languages[table.set_of], table.word_hints
    zipfs = words[:, hints.FREQUENCIES :] / np.float32(50)
    own = zipfs[np.arange(len(words)), language]
    is_own = words[:, hints.LANGUAGE] == language + 1
    is_foreign = (words[:, hints.LANGUAGE] > 0) & ~is_own
    lead = zipfs.max(1) - own
    return [
        *(own, own == 0, zipfs[:, 0], zipfs[:, -1], zipfs.max(1), zipfs[:, :3].min(1), 2 * lead, is_own, is_foreign),
        *(3 * mean_by(table.listing_of, values)[table.listing_of] for values in (is_own, is_foreign, lead)),
        language == 0,
    ]


def _marks(table: Table) -> list[Array]:
    marks, governed = table.marks[table.facts], table.governed
    return [
        *(marks >> bit & 1 for bit in range(5)),
        *(governed == kind for kind in (1, 2, 3)),
        *(table.bonds & 1, table.bonds >> 1, table.ties),
    ]
