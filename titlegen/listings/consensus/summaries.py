"""What the re-scorer reads of each candidate: what it lacks, what it shouldn't say, and how it hangs together."""

import numpy as np

from titlegen.listings.consensus import hints
from titlegen.listings.consensus.drafts import Drafts
from titlegen.listings.consensus.evidence import mean_by
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.search import USUAL_LENGTH, lengths, raggedness
from titlegen.listings.consensus.table import DISPUTED, VITAL, Array

EXPECTED_BLEU, ROUGHNESS, IS_LONG, LACKS_VITAL = range(4)  # the first features


def summarise(drafts: Drafts, beliefs: Beliefs, kept: Array) -> Array:
    """[candidates, drafts, features]"""
    table, rows, total = drafts.table, drafts.rows, drafts.total
    pairs = _pairs(drafts, kept)
    words = table.word_hints[rows]
    pieces = words[:, hints.PIECES] / np.float32(8)
    wanted, length, count = beliefs.wanted[rows], lengths(drafts, kept), total(kept).clip(1)

    def expected(values: Array) -> Array:
        """Of the curated title, for each draft's set."""
        return np.bincount(table.set_of_fact, mean_by(table.facts, beliefs.wanted * values))[drafts.sets] + 0.1

    follows = _by_pair(drafts, beliefs.follows)[pairs]
    size, matched = total(kept * pieces).clip(1), total(kept * (wanted * pieces))
    bigrams = total(kept * (follows + wanted * (pieces - 1))) / size
    recall = matched / expected(table.word_hints[:, hints.PIECES] / 8)
    brevity = np.exp(np.minimum(0, 1 - expected(table.word_hints[:, hints.PIECES] / 8) / size))
    is_novel, cuts = kept & (pairs < 0), kept != np.roll(kept, 1, 1)
    cuts &= drafts.goes_on
    stopping, resuming = raggedness(drafts, beliefs)
    sets, noisy = drafts.sets, beliefs.noisy[rows]
    columns = [
        np.sqrt(matched / size * bigrams) * brevity,
        total(cuts * np.where(kept, resuming, stopping) + kept * drafts.seams),
        length > USUAL_LENGTH,
        _lacks_vital(drafts, kept) | (length == 0),
        *(matched / size, bigrams, brevity, recall),
        *_lacking(drafts, beliefs, kept, pairs),
        *(
            _soft(total(kept * values))
            for values in (_risk(noisy), noisy**2, (1 - wanted) ** 2 / 3, _risk(beliefs.miscased[rows]))
        ),
        *(length / USUAL_LENGTH, (length / expected(table.lengths)).clip(max=3), count / 10),
        (length > USUAL_LENGTH) * (length / expected(table.lengths)).clip(max=3),
        (length / USUAL_LENGTH - 1).clip(0, 1) * 5,
        _soft(total(kept * _is_repeat(drafts, kept))),
        *(
            _soft(total(values))
            for values in (
                kept & drafts.is_added,
                is_novel,
                cuts,
                cuts * (1 - np.where(kept, beliefs.resumes[rows], beliefs.stops[rows])) ** 4,
            )
        ),
        _soft(total(is_novel & (words[:, hints.IS_NUMBER] > 0))),
        _soft(total(kept & (drafts.marks & DISPUTED > 0))),
        1 / np.diff(table.set_starts)[sets],
        _soft(np.bincount(table.set_of_fact, mean_by(table.facts, beliefs.wanted * (1 - beliefs.wanted))))[sets],
    ]
    found = np.empty((len(columns), *length.shape), np.float32)
    for target, column in zip(found, columns, strict=True):
        target[:] = column
    return np.moveaxis(found, 0, 2)


def _lacks_vital(drafts: Drafts, kept: Array) -> Array:
    """The search keeps those that a draft has, but its listing may lack one that could not be put in."""
    return drafts.total(kept * (drafts.is_added & (drafts.marks & VITAL > 0))) < _unsaid(
        drafts, drafts.table.marks & VITAL > 0
    )


def _unsaid(drafts: Drafts, values: Array) -> Array:
    """For each draft, the sum of these over the facts of its set that its own listing doesn't say."""
    table = drafts.table
    silent = ~table.tellers[:, None] >> np.arange(np.diff(table.set_starts).max()) & 1
    first_facts = np.searchsorted(table.set_of_fact, np.arange(len(table.sets)))
    sums = np.add.reduceat(silent * values[:, None], first_facts)
    return sums[drafts.sets, drafts.bases - table.set_starts[drafts.sets]]


def _lacking(drafts: Drafts, beliefs: Beliefs, kept: Array, pairs: Array) -> list[Array]:
    """Needed words that it drops, that it doesn't take from the other listings, and that it has apart."""
    table, rows, added = drafts.table, drafts.rows, drafts.is_added
    missed = np.zeros(len(table.marks), np.float32)
    np.maximum.at(missed, table.facts, beliefs.missed)
    joined = _by_pair(drafts, beliefs.joined * ~table.is_first)
    set_of_pair = table.set_of_fact[table.pairs[0] // (len(table.marks) + 1)]
    found = []
    for weigh in (_risk, np.square):
        found += [
            drafts.total(~kept * (weigh(beliefs.essential[rows]) * ~added)),
            _unsaid(drafts, weigh(missed)) - drafts.total(kept * (weigh(missed[table.facts[rows]]) * added)),
            np.bincount(set_of_pair, weigh(joined[:-1]))[drafts.sets] - drafts.total(kept * weigh(joined)[pairs]),
        ]
    return [*map(_soft, found), np.exp(-(found[0] + found[1]).clip(0))]


def _pairs(drafts: Drafts, kept: Array) -> Array:
    """For each kept place, its pair with the kept one before it as one of `Table.pairs`; -1 if no listing has it."""
    table, places = drafts.table, np.arange(len(drafts.rows), dtype=np.int32)
    found = np.where(np.roll(kept, 1, 1) & drafts.goes_on, table.pairs[1][drafts.rows], -1)
    last = np.maximum.accumulate(np.where(kept, places, -1), axis=1)
    candidates, later = np.nonzero(kept & (found < 0))
    earlier, facts = last[candidates, later - 1], table.facts[drafts.rows]
    has_earlier = (earlier >= drafts.starts[drafts.draft_of[later]]) & (earlier < later)
    keys = table.pair_key(np.where(has_earlier, facts[earlier], -1), facts[later])
    nearest = table.pairs[0].searchsorted(keys).clip(max=len(table.pairs[0]) - 1)
    found[candidates, later] = np.where(table.pairs[0][nearest] == keys, nearest, -1)
    return found


def _by_pair(drafts: Drafts, values: Array) -> Array:
    """With a last one, 0, for a pair that no listing has."""
    return np.append(mean_by(drafts.table.pairs[1], values), 0).astype(np.float32)


def _is_repeat(drafts: Drafts, kept: Array) -> Array:
    """Whether it keeps an earlier word that says the same. Nothing that was put in does."""
    own = np.flatnonzero(~drafts.is_added)
    distances, earlier = drafts.table.twins[drafts.rows[own]], np.zeros(len(drafts.rows), np.int64)
    earlier[own] = own[np.arange(len(own)) - distances]
    return kept[:, earlier] & ((drafts.table.twins[drafts.rows] > 0) & ~drafts.is_added)


def _risk(chances: Array) -> Array:
    """These add up where the chances that nothing goes wrong multiply."""
    return -np.log(1.02 - chances).clip(max=0)


def _soft(counts: Array) -> Array:
    return np.log1p(counts.clip(0))
