"""What the re-scorer reads of each candidate: what it lacks, what it shouldn't say, and how it hangs together."""

import numpy as np

from titlegen.listings.consensus.drafts import Drafts
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.search import USUAL_LENGTH
from titlegen.listings.consensus.table import DISPUTED, VITAL, Array, mean_by

# The first features, which the choice also heeds by itself.
EXPECTED_BLEU, IS_LONG, LACKS_VITAL = range(3)
RECALL, UNNAMED = 6, slice(7, 13, 2)


def summarise(drafts: Drafts, beliefs: Beliefs, kept: Array) -> Array:
    """[candidates, drafts, features]"""
    table, rows, total = drafts.table, drafts.rows, drafts.total
    pairs, length = _pairs(drafts, kept), total(kept * drafts.lengths)
    cuts, is_novel = (kept != np.roll(kept, 1, 1)) & drafts.goes_on, kept & (pairs < 0)
    bleu, *of_bleu = _likeness(drafts, beliefs, kept, pairs)
    overshoot = (length / _expected(drafts, beliefs.wanted * table.lengths)).clip(max=3)
    is_vital = table.marks & VITAL > 0
    noisy, unwanted = beliefs.noisy[rows], 1 - beliefs.wanted[rows]
    counts = [
        *(kept * values for values in (_risk(noisy), noisy**2, unwanted**2 / 3, _risk(beliefs.miscased[rows]))),
        *(kept & _is_repeat(drafts, kept), kept & drafts.is_added, kept & (drafts.marks & DISPUTED > 0)),
        *(is_novel, is_novel & table.has("is_number")[rows]),
        *(cuts, cuts * np.where(kept, (1 - beliefs.resumes[rows]) ** 4, (1 - beliefs.stops[rows]) ** 4)),
    ]
    columns = [
        bleu,
        length > USUAL_LENGTH,
        # The search keeps the vital words that a draft has, but one from another listing may have found no place.
        (total(kept & (drafts.is_added & is_vital[table.facts[rows]])) < _unsaid(drafts, is_vital)) | (length == 0),
        *of_bleu,
        *_unnamed(drafts, beliefs, kept),
        *_lacking(drafts, beliefs, kept, pairs),
        *(_soft(total(values)) for values in counts),
        *(length / USUAL_LENGTH, 5 * (length / USUAL_LENGTH - 1).clip(0, 1), total(kept) / 10),
        *(overshoot, overshoot * (length > USUAL_LENGTH)),
        1 / np.diff(table.set_starts)[drafts.sets],
        _soft(_expected(drafts, beliefs.wanted * (1 - beliefs.wanted))),  # how unsure the word network is
    ]
    found = np.empty((len(columns), *length.shape), np.float32)
    for target, column in zip(found, columns, strict=True):
        target[:] = column
    return np.moveaxis(found, 0, 2)


def _likeness(drafts: Drafts, beliefs: Beliefs, kept: Array, pairs: Array) -> list[Array]:
    """BLEU-2 by the expected matches, and its parts."""
    pieces = drafts.table.hint("pieces") * 4
    own, wanted, total = pieces[drafts.rows], beliefs.wanted[drafts.rows], drafts.total
    size, matches = total(kept * own).clip(1), total(kept * (wanted * own))
    bigrams = total(kept * (drafts.table.by_pair(beliefs.follows)[pairs] + wanted * (own - 1))) / size
    curated = _expected(drafts, beliefs.wanted * pieces)
    brevity = np.exp(np.minimum(0, 1 - curated / size))
    return [np.sqrt(matches / size * bigrams) * brevity, matches / size, bigrams, brevity, matches / curated]


def _lacking(drafts: Drafts, beliefs: Beliefs, kept: Array, pairs: Array) -> list[Array]:
    """Needed words that it drops, that it doesn't take from the other listings, and that it has apart."""
    table, rows, added, total = drafts.table, drafts.rows, drafts.is_added, drafts.total
    missed = np.zeros(len(table.marks), np.float32)
    np.maximum.at(missed, table.facts, beliefs.missed)
    joined = table.by_pair(beliefs.joined * ~table.is_first)
    set_of_pair = table.set_of_fact[table.pairs[0] // (len(table.marks) + 1)]
    found = []
    for weigh in (_risk, np.square):
        found += [
            total(~kept * (weigh(beliefs.essential[rows]) * ~added)),
            _unsaid(drafts, weigh(missed)) - total(kept * (weigh(missed[table.facts[rows]]) * added)),
            np.bincount(set_of_pair, weigh(joined[:-1]))[drafts.sets] - total(kept * weigh(joined)[pairs]),
        ]
    return [*map(_soft, found), np.exp(-(found[0] + found[1]).clip(0))]


def _unnamed(drafts: Drafts, beliefs: Beliefs, kept: Array) -> list[Array]:
    """How far it falls short of the set's best word for the maker, for the kind and for the model."""
    table, found = drafts.table, []
    for names in table.names:
        wanted = names * beliefs.wanted
        best = np.maximum.reduceat(wanted, table.listing_starts[table.set_starts[:-1]])[drafts.sets]
        own = np.maximum.reduceat(kept * wanted[drafts.rows], drafts.starts[:-1], axis=1)
        found += [best - own, best * (own == 0)]
    return found


def _expected(drafts: Drafts, values: Array) -> Array:
    """For each draft, the sum of these over its set, where a fact counts once however many rows have it."""
    table = drafts.table
    return np.bincount(table.set_of_fact, mean_by(table.facts, values))[drafts.sets] + 0.1


def _unsaid(drafts: Drafts, values: Array) -> Array:
    """For each draft, the sum of these over the facts of its set that its own listing doesn't say."""
    table = drafts.table
    first_facts = np.searchsorted(table.set_of_fact, np.arange(len(table.sets)))
    return np.add.reduceat(~table.tells * values[:, None], first_facts)[drafts.sets, table.seats[drafts.bases]]


def _pairs(drafts: Drafts, kept: Array) -> Array:
    """For each kept place, its pair with the kept one before it as one of `Table.pairs`; -1 if no listing has it."""
    table, places = drafts.table, np.arange(len(drafts.rows), dtype=np.int32)
    found = np.where(np.roll(kept, 1, 1) & drafts.goes_on, table.pairs[1][drafts.rows], -1)
    last = np.maximum.accumulate(np.where(kept, places, -1), axis=1)
    candidates, later = np.nonzero(kept & (found < 0))
    earlier, facts = last[candidates, later - 1], table.facts[drafts.rows]
    has_earlier = (earlier >= drafts.starts[drafts.draft_of[later]]) & (earlier < later)
    found[candidates, later] = table.find_pairs(np.where(has_earlier, facts[earlier], -1), facts[later])
    return found


def _is_repeat(drafts: Drafts, kept: Array) -> Array:
    """Whether it keeps an earlier word that says the same. Nothing that was put in has such a twin."""
    own, twins = np.flatnonzero(~drafts.is_added), drafts.table.twins[drafts.rows]
    earlier = np.zeros(len(twins), np.int64)
    earlier[own] = own[np.arange(len(own)) - twins[own]]
    return kept[:, earlier] & ((twins > 0) & ~drafts.is_added)


def _risk(chances: Array) -> Array:
    """These add up where the chances that nothing goes wrong multiply."""
    return -np.log(1.02 - chances).clip(max=0)


def _soft(counts: Array) -> Array:
    return np.log1p(counts.clip(0))
