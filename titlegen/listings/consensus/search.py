"""The generative step: each draft's best choices of words, from the fullest to the tersest."""

import numpy as np

from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS
from titlegen.listings.consensus.chain import Chain
from titlegen.listings.consensus.drafts import Drafts
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import DISPUTED, MODEL, OUTVOTED, VITAL, Array, so_far

USUAL_LENGTH = 80  # characters that the strictest marketplace allows, and that a shopper reads
# Some of a draft's candidates. Those before `FITTED` have only its own listing's words.
WHOLE, FITTED, FULLEST = 0, 7, 8

# These only spread the candidates, among which the re-scorer chooses. The unit is one word that is surely wanted.
PRICES = np.array([0.04, 0.12, 0.22, 0.35, 0.55, 0.8, 1.2, 1.7], np.float32)  # what a word must be worth to stay
NEED, ADDING = 2.0, 0.1  # what a needed word gains, and what one from another listing loses
CUT, RAGGED, TIE = 0.15, 0.3, 2.0  # what it costs to part neighbours: by its surprise, in a phrase, in a sure one
MUST, BARRED, CANNOT = 1e3, 1e4, 1e5  # a vital word yields to a barred one, and both to a bond
HIGHEST_PRICE, HALVINGS = 16.0, 6


def search(drafts: Drafts, beliefs: Beliefs, limit: int | None) -> Array:
    """[candidates, places]: whether each candidate of a place's draft has it. No choice breaks a bond."""
    longest = min(limit or USUAL_LENGTH, USUAL_LENGTH)
    is_tight = longest < USUAL_LENGTH
    forced = _forced(drafts, beliefs, is_tight)
    merged = _worth(drafts, beliefs, is_tight) + forced
    own = merged - CANNOT * drafts.is_added
    chain, bulk = _chain(drafts, beliefs, is_tight), 0.5 + drafts.lengths / np.float32(14)  # about 1 for a word

    # With and without what was put in, the lowest price at which each draft fits.
    both = np.array([own, merged], np.float32)
    low, high = (np.full((2, len(drafts.bases)), price, np.float32) for price in (PRICES[0], HIGHEST_PRICE))
    for _ in range(HALVINGS + 2 * is_tight):
        middle = np.sqrt(low * high)
        fits = drafts.total(chain.best(both - middle[:, drafts.draft_of] * bulk) * drafts.lengths) <= longest
        low, high = np.where(fits, low, middle), np.where(fits, middle, high)

    whole = np.where(drafts.repeats_brand, -0.9, 1) + forced - CANNOT * drafts.is_added
    start = np.where(so_far(drafts.starts, drafts.lengths * (own > 0)) <= longest, own, whole - MUST / 10)
    priced = [own - PRICES[1::2, None] * bulk, both - high[:, drafts.draft_of] * bulk, merged - PRICES[:, None] * bulk]
    return chain.best(np.vstack([whole, start, *priced], dtype=np.float32))


def _raggedness(drafts: Drafts, beliefs: Beliefs) -> tuple[Array, Array]:
    """For each place, how likely a phrase is broken by dropping it but not the one before, and by the reverse."""
    table, rows = drafts.table, drafts.rows
    # A quantity, a colour or a model number stands by itself. But it may need the next word: `1200 x 1200 DPI`.
    may_go_on = ~table.has("is_measure", "colour", "is_model_number", "INCLUSION")
    may_need = ~np.roll(table.has("colour", "is_model_number"), 1)
    is_inside = table.ties | (may_go_on & may_need & ~table.begins_part)
    is_sure = table.ties & (table.governed == 0)  # where a phrase with `for` or `with` ends is only a guess
    stops = np.where(table.has("LINK"), beliefs.stops / 2, beliefs.stops)  # titles often only reword these
    stopping, resuming = (np.where(is_sure, 1, is_inside * (1 - odds)) for odds in (stops, beliefs.resumes))
    # No phrase misses noise or a repeat, unless that is the noun which a new word describes: `IP Camera`.
    is_repeat = table.twins > 0
    is_described = table.is_plain & np.roll(table.is_plain & ~is_repeat, 1)
    stopping *= 1 - np.maximum(beliefs.noisy, is_repeat & ~is_described)
    resuming *= 1 - np.roll(np.maximum(beliefs.noisy, is_repeat), 1)
    return stopping[rows] * drafts.goes_on, resuming[rows] * drafts.goes_on


def _worth(drafts: Drafts, beliefs: Beliefs, is_tight: bool) -> Array:
    rows, added = drafts.rows, drafts.is_added
    needed = np.where(added, beliefs.missed[rows], beliefs.essential[rows])
    if is_tight:  # of all that is needed, the product's model number says most
        needed *= 1 + 2 * ((drafts.marks & MODEL > 0) & (drafts.table.governed[rows] == 0))
    return beliefs.wanted[rows] + NEED * needed - beliefs.noisy[rows] - ADDING * added


def _forced(drafts: Drafts, beliefs: Beliefs, is_tight: bool) -> Array:
    """What no belief can change. A title takes no side on a colour or a size, but must name some model."""
    table, rows, marks = drafts.table, drafts.rows, drafts.marks
    is_barred = (marks & OUTVOTED > 0) | ((marks & DISPUTED > 0) & ~table.has("is_code", "editions")[rows])
    must = _firsts(table.facts[rows] * len(drafts.bases) + drafts.draft_of, marks & VITAL > 0)
    if is_tight:  # however short, a title begins as its listing does, and is no mere `Black` or `ohne Akku`
        must |= _firsts(drafts.draft_of, (beliefs.wanted[rows] > 0.5) & ~drafts.is_added & ~is_barred)
    return MUST * must - BARRED * is_barred


def _firsts(keys: Array, among: Array) -> Array:
    """Whether each place is the first of these with its key."""
    places, found = np.flatnonzero(among), np.zeros(len(keys), bool)
    found[places[np.unique(keys[places], return_index=True)[1]]] = True
    return found


def _chain(drafts: Drafts, beliefs: Beliefs, is_tight: bool) -> Chain:
    """The high prices of a tight limit would make any phrase worth breaking, so there it costs more."""
    breaking = TIE * drafts.table.ties[drafts.rows] + (TIE if is_tight else RAGGED)

    def costs(chances: Array, ragged: Array, bond: int) -> Array:
        parting = breaking * ragged - CUT * np.log(chances[drafts.rows]) * drafts.goes_on
        return (parting + CANNOT * (drafts.bonds & bond > 0)).astype(np.float32)

    ends, starts = _raggedness(drafts, beliefs)
    return Chain(drafts.starts, costs(beliefs.stops, ends, NEEDS_NEXT), costs(beliefs.resumes, starts, NEEDS_PREVIOUS))
