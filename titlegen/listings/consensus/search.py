"""The generative step: each draft's best choices of words, from the fullest to the tersest."""

import numpy as np

from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS
from titlegen.listings.consensus import hints
from titlegen.listings.consensus.drafts import Drafts
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import DISPUTED, OUTVOTED, VITAL, Array

USUAL_LENGTH = 80  # characters that the strictest marketplace allows, and that a shopper reads
# The candidates of a draft, by number. The first three have only its own listing's words.
WHOLE, START, TRIMMED, FITTED, FULLEST = range(5)

# These only spread the candidates, among which the re-scorer chooses. The unit is one word that is surely wanted.
PRICES = np.array([0.04, 0.1, 0.18, 0.28, 0.4, 0.55, 0.75, 1.1], np.float32)  # what a word must be worth to stay
NEED, ADDING = 2.0, 0.1  # what a needed word gains, and one from another listing loses
CUT, RAGGED, TIE = 0.15, 0.3, 2.0  # what it costs to part neighbours: by its surprise, in a phrase, in a sure one
MUST, BARRED, CANNOT = 1e3, 1e4, 1e5  # a vital word yields to a barred one, and both to a bond
HIGHEST_PRICE, HALVINGS = 8.0, 6


def search(drafts: Drafts, beliefs: Beliefs, limit: int | None) -> Array:
    """[candidates, places]: whether each candidate of a place's draft has it. No choice breaks a bond."""
    rows, added, marks = drafts.rows, drafts.is_added, drafts.marks
    # A title takes no side on a colour or a size, but must name some model.
    is_name = drafts.table.word_hints[:, [hints.IS_CODE, hints.IS_EDITION]].any(1)[rows]
    is_barred = (marks & OUTVOTED > 0) | ((marks & DISPUTED > 0) & ~is_name)
    forced = MUST * _firsts(drafts.table.facts[rows] * len(drafts.bases) + drafts.draft_of, marks & VITAL > 0) - BARRED * is_barred
    if limit:  # however short, a title begins as its listing does, and is no mere `Black` or `ohne Akku`
        forced += MUST * _firsts(drafts.draft_of, (beliefs.wanted[rows] > 0.5) & ~added & ~is_barred)
    needed = np.where(added, beliefs.missed[rows], beliefs.essential[rows])
    worth = beliefs.wanted[rows] + NEED * needed - beliefs.noisy[rows] - ADDING * added - RAGGED * drafts.seams
    worths = np.array([worth + forced - CANNOT * added, worth + forced], np.float32)  # without and with what was put in
    bulk = (0.5 + drafts.table.lengths[rows] / 14).astype(np.float32)  # about 1
    chain, longest = _Chain(drafts, beliefs), min(limit or USUAL_LENGTH, USUAL_LENGTH)

    def gains(prices: Array) -> Array:
        """However high the price, a phrase is no cheaper to break."""
        return (worths - prices * bulk) / np.maximum(1, 2 * prices)

    # The lowest prices at which each draft fits.
    low, high = (np.full((2, len(drafts.bases)), price, np.float32) for price in (PRICES[0], HIGHEST_PRICE))
    for _ in range(HALVINGS + 2 * bool(limit)):
        middle = np.sqrt(low * high)
        fits = lengths(drafts, chain.best(gains(middle[:, drafts.draft_of]))) <= longest
        low, high = np.where(fits, low, middle), np.where(fits, middle, high)
    priced = [worths[1] - PRICES[:, None] * bulk, worths[0] - PRICES[1::2, None] * bulk]
    whole = 1 + forced - CANNOT * added
    sizes = drafts.table.lengths[rows] * (worths[0] > 0)
    ends = np.cumsum(sizes)
    is_early = ends - (ends - sizes)[drafts.starts[drafts.draft_of]] <= longest
    start = np.where(is_early, worths[0], whole - MUST / 10)
    return chain.best(np.vstack([whole, start, gains(high[:, drafts.draft_of]), *priced], dtype=np.float32))


def lengths(drafts: Drafts, kept: Array) -> Array:
    """Each candidate's, in characters."""
    return drafts.total(kept * drafts.table.lengths[drafts.rows].astype(np.int16))


def raggedness(drafts: Drafts, beliefs: Beliefs) -> tuple[Array, Array]:
    """For each place, how likely a phrase is broken by dropping it but not the one before, and by the reverse."""
    table, rows = drafts.table, drafts.rows
    is_inside = table.is_plain & np.roll(table.is_plain, 1) & ~table.begins_part
    stopping, resuming = (np.where(table.ties, 1, is_inside * (1 - odds)) for odds in (beliefs.stops, beliefs.resumes))
    matters = 1 - np.maximum(beliefs.noisy, table.twins > 0)  # no phrase misses noise or a repeat
    return (stopping * matters)[rows] * drafts.goes_on, (resuming * np.roll(matters, 1))[rows] * drafts.goes_on


def _firsts(keys: Array, among: Array) -> Array:
    """Whether each place is the first of these with its key."""
    places, found = np.flatnonzero(among), np.zeros(len(keys), bool)
    found[places[np.unique(keys[places], return_index=True)[1]]] = True
    return found


class _Chain:
    """Viterbi's algorithm over kept and dropped, for all drafts at once. It costs to part words that go together."""

    def __init__(self, drafts: Drafts, beliefs: Beliefs) -> None:
        def costs(chances: Array, ragged: Array, bond: int) -> Array:
            parting = (TIE * drafts.table.ties[drafts.rows] + RAGGED) * ragged - CUT * np.log(chances[drafts.rows])
            return (parting * drafts.goes_on + CANNOT * (drafts.bonds & bond > 0)).astype(np.float32)

        ragged_ends, ragged_starts = raggedness(drafts, beliefs)
        stopping = costs(beliefs.stops, ragged_ends, NEEDS_NEXT)
        resuming = costs(beliefs.resumes, ragged_starts, NEEDS_PREVIOUS)
        sizes = np.diff(drafts.starts)
        starts = drafts.starts[np.argsort(-sizes, kind="stable")]
        # For each position, the places of the drafts that reach it. Those are always the first ones.
        steps = [starts[: np.count_nonzero(sizes > step)] + step for step in range(sizes.max())]
        self._steps = [(places, -resuming[places], stopping[places]) for places in steps]

    def best(self, gains: Array) -> Array:
        """From what keeping each place gains, [candidates, places]."""
        # How much better the best choice up to here is if it keeps this word than if it drops it.
        leads = [gains[:, self._steps[0][0]]]
        for places, least, most in self._steps[1:]:
            leads.append(gains[:, places] + np.minimum(np.maximum(leads[-1][:, : len(places)], least), most))
        kept, needed = np.empty(gains.shape, bool), np.empty((len(gains), 0), np.float32)
        for (places, least, most), lead in zip(self._steps[::-1], leads[::-1], strict=True):
            lead[:, : needed.shape[1]] -= needed  # the lead that this word needs to stay, given the next one's fate
            kept[:, places] = keeps = lead > 0
            needed = np.where(keeps, least, most)
        return kept
