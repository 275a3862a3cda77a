"""Where a candidate leaves a listing's own run of words: at a cut, a splice, or an early start or end."""

from dataclasses import dataclass

import numpy as np

from titlegen.listings.consensus.drafts import Drafts
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import MODEL, Array, Table, so_far

EDGE = -1  # in place of a row, before a title's first word and after its last


@dataclass
class Junctions:
    features: Array  # [distinct junctions, features]
    uses: Array  # each use's junction
    titles: Array  # and its title, as `candidate * drafts + draft`


def find_junctions(drafts: Drafts, beliefs: Beliefs, kept: Array) -> Junctions:
    table, count = drafts.table, len(drafts.table.words) + 1
    candidates, places = np.nonzero(kept)
    titles, rows = candidates * len(drafts.bases) + drafts.draft_of[places], drafts.rows[places]
    opens = np.diff(titles, prepend=-1) > 0
    inner = np.flatnonzero(np.where(table.is_first[rows], ~opens, opens | (np.diff(rows, prepend=0) != 1)))
    ends = np.flatnonzero(np.roll(opens, -1) & ~table.is_last[rows])
    before = np.concatenate([np.where(opens[inner], EDGE, rows[inner - 1]), rows[ends]])
    after = np.concatenate([rows[inner], np.full(len(ends), EDGE)])
    # Whether each side's own neighbour stands elsewhere in the title, so that their phrase is split and not cut.
    next_place, previous_place = _neighbours(drafts)
    uses, padded = np.concatenate([inner, ends]), np.pad(kept, ((0, 0), (0, 1)))
    has_next = padded[candidates[uses], next_place[places[np.concatenate([inner - 1, ends])]]] & (before != EDGE)
    has_previous = padded[candidates[uses], previous_place[places[uses]]] & (after != EDGE)
    keys = (((before + 1) * count + after + 1) * 2 + has_next) * 2 + has_previous
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    features = _features(table, beliefs, before[first], after[first], has_next[first], has_previous[first])
    return Junctions(features, numbers, titles[uses])


def _neighbours(drafts: Drafts) -> tuple[Array, Array]:
    """For each place of a draft's own listing, those of the next and the previous word there; else -1."""
    own, (following, previous) = np.flatnonzero(~drafts.is_added), np.full((2, len(drafts.rows)), -1)
    inside = ~drafts.table.is_last[drafts.rows[own[:-1]]]
    following[own[:-1][inside]], previous[own[1:][inside]] = own[1:][inside], own[:-1][inside]
    return following, previous


def _features(table: Table, beliefs: Beliefs, before: Array, after: Array, *is_split: Array) -> Array:
    """The words on both sides, the neighbours that they have lost, and how the two stand to each other."""
    is_inner, part = (before != EDGE) & (after != EDGE), np.cumsum(table.begins_part)
    lost_next = np.where((before == EDGE) | table.is_last[before], EDGE, before + 1)
    lost_previous = np.where((after == EDGE) | table.is_first[after], EDGE, after - 1)
    pairs = table.find_pairs(np.where(before == EDGE, -1, table.facts[before]), table.facts[after])
    is_known = (pairs >= 0) & (after != EDGE)
    together = [
        *(*is_split, is_known, is_known * table.by_pair(beliefs.follows)[pairs]),
        *(is_inner & (table.listing_of[before] == table.listing_of[after]), is_inner & (part[before] == part[after])),
        # A word that stands where a seller has one that says the same reads as that one does.
        *(is_inner & (table.facts[lost_next] == table.facts[lost_previous]), is_inner & (after - before == 2)),
    ]
    traits = _traits(table, beliefs)
    return np.hstack(
        [*(traits[rows] for rows in (before, lost_next, lost_previous, after)), np.array(together, np.float32).T]
    )


def _traits(table: Table, beliefs: Beliefs) -> Array:
    """[rows, traits], with a last row of zeros for the edge."""
    parts = np.append(np.flatnonzero(table.begins_part), len(table.words))
    heads = so_far(parts, table.is_head)
    heads_later = np.repeat(heads[parts[1:] - 1], np.diff(parts)) - heads
    language, words = table.languages[table.set_of], table.word_hints
    columns = [
        *(np.ones(len(heads)), table.is_plain, table.is_head, table.brand_places > 0, table.brand_places > 1),
        *(table.has(name) for name in ("is_link", "is_measure", "is_number", "is_model_number", "colour", "lower")),
        *(table.marks[table.facts] & MODEL > 0, table.twins > 0, table.governed > 0, table.ties),
        *(table.begins_part, table.is_first, heads > table.is_head, heads_later > 0),
        *((words["language"] > 0) & (words["language"] != language + 1), language == 0),
        words["frequencies"][np.arange(len(heads)), language] / 50,
        *(beliefs.wanted, beliefs.noisy, beliefs.follows, beliefs.joined, beliefs.stops, beliefs.resumes),
    ]
    return np.pad(np.array(columns, np.float32).T, ((0, 1), (0, 0)))
