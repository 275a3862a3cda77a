"""A draft is one real listing with the phrases that it lacks put in from the others. A title has some of its words."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from titlegen.listings.consensus.merging import Merger
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import Array, Table, owners

DRAFTS = 3  # of a set


@dataclass
class Drafts:
    """A batch's drafts end to end. A place is a word's position there."""

    table: Table
    bases: Array  # each draft's listing
    starts: Array  # each draft's first place, and then the number of places
    rows: Array  # each place's row in the table
    bonds: Array  # each place's with the one before

    @cached_property
    def draft_of(self) -> Array:
        return owners(self.starts)

    @cached_property
    def sets(self) -> Array:
        return self.table.set_of_listing[self.bases]

    @cached_property
    def is_added(self) -> Array:
        return self.table.listing_of[self.rows] != self.bases[self.draft_of]

    @cached_property
    def goes_on(self) -> Array:
        """Whether the place before has the word before in their listing."""
        return (np.diff(self.rows, prepend=-1) == 1) & ~self.table.is_first[self.rows]

    @cached_property
    def marks(self) -> Array:
        return self.table.marks[self.table.facts[self.rows]]

    @cached_property
    def lengths(self) -> Array:
        return self.table.lengths[self.rows]

    @cached_property
    def repeats_brand(self) -> Array:
        """Whether a place has its listing's first word again."""
        table = self.table
        brands = table.facts[table.listing_starts[self.bases]]
        return (table.facts[self.rows] == brands[self.draft_of]) & (table.twins[self.rows] > 0)

    def total(self, values: Array) -> Array:
        """From [..., places] to [..., drafts]."""
        return np.add.reduceat(values, self.starts[:-1], axis=-1, dtype=np.float32)


def make_drafts(table: Table, beliefs: Beliefs) -> Drafts:
    """From the listings that have most of what the curated title is expected to have, and least else."""
    likeness = np.bincount(table.listing_of, beliefs.wanted - 0.1 - 0.3 * beliefs.noisy)
    ranked = np.lexsort((-likeness, table.set_of_listing)).tolist()
    merger = Merger(table, beliefs)
    bases, drafts = [], []
    for first, end in pairwise(table.set_starts.tolist()):
        order = ranked[first:end]
        for base in order[:DRAFTS]:
            bases.append(base)
            drafts.append(merger.draft(base, order, first))
    starts = np.cumsum([0, *[len(draft.rows) for draft in drafts]])
    rows, bonds = (np.fromiter(chain.from_iterable(column), np.int64) for column in zip(*drafts, strict=True))
    return Drafts(table, np.array(bases), starts, rows, bonds)
