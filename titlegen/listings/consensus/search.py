"""The generative step: each draft's best choices of words, from the fullest to the tersest."""

import numpy as np

from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS
from titlegen.listings.consensus import hints
from titlegen.listings.consensus.drafts import Drafts
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import DISPUTED, MODEL, OUTVOTED, VITAL, Array

USUAL_LENGTH = 80  # characters that the strictest marketplace allows, and that a shopper reads
# What a word must be worth to stay. They only spread the candidates; the re-scorer chooses.
PRICES = np.array([0.04, 0.1, 0.18, 0.28, 0.4, 0.55, 0.75, 1.1], np.float32)
HALVINGS = 7
NEED, NOISE, CUT, TIE, RAGGED, ADDING = 2.0, 1.0, 0.15, 2.0, 0.3, 0.1
MUST, CANNOT = 1e2, 1e4  # what is vital yields only to what is bound or outvoted
WHOLE, TRIMMED = 0, 1  # the candidates that are a listing as it is, and within the length


def search(drafts: Drafts, beliefs: Beliefs, limit: int | None) -> Array:
    """[candidates, places]: whether each candidate of a place's draft has it. No choice breaks a bond."""
    table, rows, added = drafts.table, drafts.rows, drafts.is_added
    needed = np.where(added, beliefs.missed[rows], beliefs.essential[rows])
    is_barred = (drafts.marks & OUTVOTED > 0) | (drafts.marks & (DISPUTED | MODEL) == DISPUTED)
    forced = MUST * _is_first_vital(drafts) - 10 * MUST * is_barred
    worth = beliefs.wanted[rows] + NEED * needed - NOISE * beliefs.noisy[rows] - ADDING * added - RAGGED * drafts.seams + forced
    bulk = (0.5 + table.lengths[rows] / 14).astype(np.float32)
    chain = _Chain(drafts, beliefs)
    own, longest = worth - CANNOT * added, min(limit or USUAL_LENGTH, USUAL_LENGTH)

    # The lowest price at which a draft fits, with and without what was put in.
    worths = np.array([own, worth], np.float32)
    low, high = (
        np.full((2, len(drafts.bases)), PRICES[0], np.float32),
        np.full((2, len(drafts.bases)), 6 if limit else 3, np.float32),
    )
    for _ in range(HALVINGS + 3 * bool(limit)):
        middle = (low + high) / 2
        fits = lengths(drafts, chain.best(worths - middle[:, drafts.draft_of] * bulk)) <= longest
        low, high = np.where(fits, low, middle), np.where(fits, middle, high)
    fitting = worths - high[:, drafts.draft_of] * bulk
    whole = 1 + forced - CANNOT * added
    others = [worth - PRICES[:, None] * bulk, own - PRICES[1::2, None] * bulk]
    return chain.best(np.vstack([whole, fitting, *others], dtype=np.float32))


def lengths(drafts: Drafts, kept: Array) -> Array:
    """Each candidate's, in characters. Between words that were no neighbours there is about one."""
    table, rows = drafts.table, drafts.rows
    gaps = np.where(follows_in_listing(drafts, kept), table.gap_hints[rows, hints.GAP_LENGTH], np.uint8(1))
    return drafts.total(kept * (table.word_hints[rows, hints.LENGTH] + gaps.astype(np.int16))) - 1


def follows_in_listing(drafts: Drafts, kept: Array) -> Array:
    """Whether the place before is kept, and is the word before in their listing."""
    return np.roll(kept, 1, -1) & drafts.goes_on


def raggedness(drafts: Drafts, beliefs: Beliefs) -> tuple[Array, Array]:
    """For each place, how likely a phrase is broken by dropping it but not the one before, and by the reverse."""
    table, rows = drafts.table, drafts.rows
    is_inside = drafts.goes_on & (table.ties | (table.is_plain & np.roll(table.is_plain, 1) & ~table.begins_part))[rows]
    is_spare = np.maximum(beliefs.noisy, table.twins > 0)[rows]
    stopping = is_inside * (1 - is_spare) * (1 - beliefs.stops[rows])
    return stopping, is_inside * (1 - np.roll(is_spare, 1)) * (1 - beliefs.resumes[rows])


def _is_first_vital(drafts: Drafts) -> Array:
    places = np.flatnonzero(drafts.marks & VITAL)
    keys = drafts.table.facts[drafts.rows[places]] * len(drafts.bases) + drafts.draft_of[places]
    found = np.zeros(len(drafts.rows), bool)
    found[places[np.unique(keys, return_index=True)[1]]] = True
    return found


class _Chain:
    """Viterbi's algorithm over kept and dropped, for all drafts at once. It costs to part words that go together."""

    def __init__(self, drafts: Drafts, beliefs: Beliefs) -> None:
        rows, sizes = drafts.rows, np.diff(drafts.starts)
        tied = TIE * drafts.table.ties[rows]
        starts = drafts.starts[np.argsort(-sizes, kind="stable")]
        # For each position, the places of the drafts that reach it. Those are always the first ones.
        self._steps = [starts[: np.count_nonzero(sizes > step)] + step for step in range(sizes.max())]
        sides = zip((beliefs.stops, beliefs.resumes), raggedness(drafts, beliefs), (NEEDS_NEXT, NEEDS_PREVIOUS), strict=True)
        self._stopping, self._resuming = (
            ((tied - CUT * np.log(chances[rows])) * drafts.goes_on + RAGGED * ragged + CANNOT * (drafts.bonds & bond > 0)).astype("f4")
            for chances, ragged, bond in sides
        )

    def best(self, gains: Array) -> Array:
        """From what keeping each place gains, [candidates, places]."""
        # How much better the best choice up to here is if it keeps this word than if it drops it.
        leads = [gains[:, self._steps[0]]]
        for places in self._steps[1:]:
            lead = leads[-1][:, : len(places)]
            leads.append(gains[:, places] + lead.clip(-self._resuming[places], self._stopping[places]))
        kept, later = np.empty(gains.shape, bool), np.empty((len(gains), 0), np.float32)
        for places, lead in zip(self._steps[::-1], leads[::-1], strict=True):
            lead[:, : later.shape[1]] += later
            kept[:, places] = keeps = lead > 0
            later = np.where(keeps, self._resuming[places], -self._stopping[places])
        return kept
