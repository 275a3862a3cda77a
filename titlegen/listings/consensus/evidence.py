"""What the word network reads of each row: the word, its place, and how the other sellers stand to it."""

import numpy as np

from titlegen.listings.consensus import hints
from titlegen.listings.consensus.table import Array, Table, mean_by, so_far


def evidence(table: Table) -> dict[str, Array]:
    """`features` is [rows, features]. The others give each row's number in some table."""
    words, gaps, rows = table.word_hints, table.gap_hints["marks"], np.arange(len(table.words))
    fixed = np.hstack([words["hints"], gaps, np.roll(gaps, -1, 0) * ~table.is_last[:, None]])
    counted = [
        column for columns in (_votes, _rivals, _places, _languages, _marks, _names) for column in columns(table)
    ]
    return {
        "features": np.hstack([fixed * np.float32(1 / hints.SCALE), np.array(counted, np.float32).T]),
        "ending": words["ending"].astype(np.int64),
        "previous": rows - ~table.is_first,
        "next": rows + ~table.is_last,
        "fact": table.facts,
        "listing": table.listing_of,
        "set": table.set_of,
    }


def _votes(table: Table) -> list[Array]:
    """The shares of the sellers who write the word, say it in any words, and have its neighbours beside it."""
    listing, of_set, facts = table.listing_of, table.set_of_listing, table.facts
    weights = np.array([one.weight for one in table.listings])
    sellers, counts = np.bincount(of_set, weights), np.diff(table.set_starts)
    shares = weights / sellers[of_set]
    is_repeat = np.ones(len(listing), bool)
    is_repeat[np.unique(facts * len(shares) + listing, return_index=True)[1]] = False
    vote = shares[listing] * ~is_repeat
    by_seat = np.zeros((len(sellers), counts.max()))
    by_seat[of_set, table.seats] = shares
    written, told = np.bincount(facts, vote)[facts], (table.tells * by_seat[table.set_of_fact]).sum(1)[facts]
    tellers = table.tells.sum(1)[facts]
    pairs = np.bincount(table.pairs[1], shares[listing]).clip(max=1)[table.pairs[1]]
    next_pairs = np.roll(pairs, -1) * ~table.is_last
    # How much of a listing the sellers say, and how much of what they say it has.
    precision = mean_by(listing, told)
    recall = np.bincount(listing, told * ~is_repeat) / np.bincount(table.set_of, told * vote)[of_set]
    return [
        *(written, told, told > 0.999, told > 0.501, tellers == 1, tellers == 2, np.log(tellers) / 2),
        *(is_repeat, table.twins > 0, np.bincount(facts, is_repeat)[facts] > 0),
        *(pairs, pairs / written, next_pairs, next_pairs / written),
        *(precision[listing], recall[listing].clip(max=2), weights[listing]),
        *(1 / sellers[table.set_of], 1 / counts[table.set_of], counts[table.set_of] == 2),
    ]


def _rivals(table: Table) -> list[Array]:
    """Whether a listing that lacks the word has another beside the same neighbour, as `USB 3.2` has for `USB 3.1`."""
    tells, has_digits = table.tells[table.facts], table.has("digits")
    seats = table.seats[table.listing_of]
    found = []
    for shift, is_edge in ((1, table.is_first), (-1, table.is_last)):
        neighbours = np.where(is_edge, len(table.marks) + table.set_of, np.roll(table.facts, shift))
        slots = 2 * neighbours + has_digits
        # For each slot and listing, a bit for each listing that fills the slot with what that one doesn't say.
        others = np.zeros((slots.max() + 1, tells.shape[1]), np.int64)
        rows, silent = np.nonzero(table.silent)
        np.bitwise_or.at(others, (slots[rows], silent), 1 << seats[rows])
        rivals = np.bitwise_count(others[slots, seats] & ~table.tellers[table.facts])
        found += [rivals > 0, (rivals > 0) & has_digits, rivals / (rivals + tells.sum(1))]
    return [*found, found[0] & found[3]]


def _places(table: Table) -> list[Array]:
    listing, starts, of_set = table.listing_of, table.listing_starts, table.set_of
    place, count = np.arange(len(listing)) - starts[listing], np.diff(starts)[listing]
    earliest = np.full(len(table.marks), count.max())
    np.minimum.at(earliest, table.facts, place)
    parts = so_far(starts, table.gap_has("parts"))
    in_brackets = so_far(starts, table.gap_has("opens")) > so_far(starts, table.gap_has("closes"))
    sizes = np.bincount(listing, table.lengths)
    shortest = np.minimum.reduceat(sizes, table.set_starts[:-1])
    distinct = np.bincount(table.set_of_fact, mean_by(table.facts, table.lengths))  # all that the set says, once
    return [
        *(place == 0, place == 1, table.is_last, 2 / (2 + place), place / count, 2 / (1 + count - place)),
        *(2 / (2 + earliest[table.facts]), np.minimum(so_far(starts, table.lengths) / 80, 2.5)),
        *(parts.clip(max=4) / 2, parts == 0, in_brackets),
        *(np.log(sizes / 60)[listing], (sizes > 80)[listing], np.log(shortest / 40)[of_set]),
        *(np.log(distinct / 100)[of_set], (distinct <= 80)[of_set]),
        np.array([one.is_cased for one in table.listings])[listing],
    ]


def _languages(table: Table) -> list[Array]:
    """Only English and the set's own language are singled out, so that the weights serve one that is added."""
    language, words = table.languages[table.set_of], table.word_hints
    zipfs = words["frequencies"] / np.float32(50)
    own = zipfs[np.arange(len(words)), language]
    is_own = words["language"] == language + 1
    is_foreign, lead = (words["language"] > 0) & ~is_own, zipfs.max(1) - own
    return [
        *(own, own == 0, zipfs[:, 0], zipfs[:, -1], zipfs.max(1), np.sort(zipfs[:, :-1])[:, -3], 2 * lead),
        *(is_own, is_foreign, language == 0),
        *(3 * mean_by(table.listing_of, values)[table.listing_of] for values in (is_own, is_foreign, lead)),
    ]


def _marks(table: Table) -> list[Array]:
    marks = table.marks[table.facts]
    return [
        *(marks >> bit & 1 for bit in range(5)),
        *(table.governed == kind for kind in (1, 2, 3)),
        *(table.bonds & 1, table.bonds >> 1, table.ties),
    ]


def _names(table: Table) -> list[Array]:
    """Whether the word gives the maker, the kind or the model, and whether the listings that lack it give another."""
    listing, heads, silent = table.listing_of, table.word_hints["heads"], table.silent
    is_last_head = table.is_head & ~np.roll(table.is_head & ~table.begins_part, -1)
    found: list[Array] = [table.brand_places > 0, table.brand_places > 1, table.is_head, is_last_head]
    found += [heads[:, 0], heads.max(1)]
    for names in table.names:
        count, earlier = np.bincount(listing, names), so_far(table.listing_starts, names) - names
        has_none = np.zeros((len(table.sets), silent.shape[1]), bool)
        has_none[table.set_of_listing, table.seats] = count == 0
        at_a_loss = (silent & has_none[table.set_of]).sum(1) / silent.sum(1).clip(1)
        found += [count[listing] == 0, names & (count[listing] == 1), names & (earlier == 0), earlier > 0]
        found.append(names * at_a_loss)
    return found
