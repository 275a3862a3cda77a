"""What two groups' words have in common and what each lacks. A single offer is a group of one."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from titlegen.grouping.links import in_chunks
from titlegen.grouping.reading import CODES, Kind
from titlegen.grouping.terms import SMALL_PILE, Array, Pile

LARGEST_PILE = 2000  # a term's rarity is judged as in a pile of at most this size, so that it means the same in any
TELLING = 0.8  # how like its nearest neighbour another must be to show which of an offer's terms last

_SEARCH_WEIGHTS = {Kind.DIGITS: 0.6, Kind.TRIGRAM: 0.35, Kind.PAIR: 0.25, Kind.SUFFIX: 0.25}


class Comparison(NamedTuple):
    """Each tuple has the links' first sides, then their second ones."""

    says: tuple[csr_array, ...]  # [links, terms]
    missing: tuple[csr_array, ...]  # [links, terms]: that part of `says` which the other side lacks
    sides: Array  # [2, links, features]; the first five are those of `Links.lacking`
    pair: Array  # [links, features]; first their cosine, and how much their codes have in common


def _counts(pile: Pile) -> Array:
    return np.bincount(pile.covers.indices, minlength=len(pile.kinds)).astype(np.float32)


def _rarity(pile: Pile) -> Array:
    """About 1 for a term of one offer, and near 0 for one that all have."""
    counts, size = _counts(pile), min(pile.size, LARGEST_PILE) + SMALL_PILE
    return (np.log((size + counts) / (counts + 1)) / np.float32(np.log(size))).clip(min=0.05)


def search_weights(pile: Pile) -> Array:
    """[terms]: how much each counts in a cosine."""
    return _rarity(pile) * np.array([_SEARCH_WEIGHTS.get(kind, 1) for kind in Kind], np.float32)[pile.kinds]


def term_traits(pile: Pile, links: Array, cosines: Array, siblings: Array) -> Array:
    """[terms, traits]: all that the network knows of a term. It never sees the text."""
    seen, kept = _lasting(pile, links, cosines)
    counts, terms, emphasis = _counts(pile), pile.says.indices, pile.says.data
    said = np.bincount(terms, minlength=len(counts)).clip(min=1)
    columns = (
        _rarity(pile),
        1 / counts,
        pile.everyday / 6,
        np.bincount(terms, emphasis, len(counts)) / said,
        np.bincount(terms, emphasis == 1, len(counts)) / said,
        said / counts,
        (kept + 1) / (seen + 2),
        -np.log((seen - kept + 1) / (seen + 2)) / 2,
        1 / np.sqrt(seen + 1),
        np.sqrt(_swapped(pile, siblings) / (said + 1)),
    )
    traits = np.zeros((len(counts), len(Kind) + len(columns)), np.float16)
    traits[np.arange(len(counts)), pile.kinds] = 1
    for place, column in enumerate(columns, len(Kind)):
        traits[:, place] = column
    return traits


def _lasting(pile: Pile, links: Array, cosines: Array) -> tuple[Array, Array]:
    """For each term, how many offers with a close neighbour have it, and for how many the neighbour has it too.

    A brand or a flavour lasts from seller to seller, and `Free Delivery` does not.
    """
    best = np.zeros(pile.size, np.float32)
    np.maximum.at(best, links.ravel(), cosines.repeat(2))
    close = links[(cosines > 0.3) & (cosines >= TELLING * best[links].max(axis=1))]
    degrees = np.bincount(close.ravel(), minlength=pile.size)
    kept = np.zeros(len(pile.kinds))
    for some in in_chunks(np.concatenate([close, close[:, ::-1]])):
        both = pile.says[some[:, 0]].multiply(pile.covers[some[:, 1]])
        np.add.at(kept, both.indices, (1 / degrees[some[:, 0]]).repeat(np.diff(both.indptr)))
    return np.bincount(pile.says[degrees > 0].indices, minlength=len(kept)), kept


def _swapped(pile: Pile, siblings: Array) -> Array:
    """For each term, how many offers have it where a sibling has another, as they would a flavour."""
    both_ways = np.concatenate([siblings, siblings[:, ::-1]])
    found = np.zeros(len(pile.kinds))
    for some in in_chunks(both_ways[np.unique(both_ways[:, 0], return_index=True)[1]]):
        own = pile.says[some[:, 0]]
        np.add.at(found, (own - own.multiply(pile.covers[some[:, 1]])).indices, 1)
    return found


class Comparer:
    def __init__(self, pile: Pile) -> None:
        self._pile = pile
        self._squares = search_weights(pile) ** 2
        self._code_squares = self._squares * np.isin(pile.kinds, [*CODES, Kind.DIGITS])
        self._word_squares = self._squares * (pile.kinds < Kind.DIGITS)
        self._heads = pile.is_head.astype(np.float32)
        self._first_words = pile.says.multiply(pile.says == 1)
        self._family_kinds = np.zeros(pile.families.max(initial=0) + 1, np.int32)
        self._family_kinds[pile.families] = (pile.kinds - Kind.MEASURE).clip(0, Kind.LONG_CODE - Kind.MEASURE)

    def compare(self, members: csr_array, links: Array) -> Comparison:
        """`members` is [groups, offers], and each of its rows sums to 1."""
        groups, places = np.unique(links, return_inverse=True)
        members = members[groups]
        all_say, all_cover = members @ self._pile.says, (members @ self._pile.covers).sqrt().minimum(1)
        all_say.sort_indices()
        all_cover.sort_indices()
        says = tuple(all_say[end] for end in places.T)
        missing = tuple(own - own.multiply(all_cover[end]) for own, end in zip(says, places.T[::-1], strict=True))

        totals, norms = all_say @ self._squares + 1e-6, np.sqrt(all_say.power(2) @ self._squares) + 1e-6
        sizes, codes, firsts = np.diff(members.indptr), all_say @ self._code_squares, members @ self._first_words
        heads = all_say @ self._heads + 1e-6
        sides = [
            np.column_stack(
                [
                    lacking @ self._squares / totals[end],
                    lacking @ self._code_squares / (codes[end] + 0.1),
                    firsts[end].multiply(lacking) @ self._squares / (firsts[end] @ self._squares + 1e-6),
                    lacking @ self._heads / heads[end],
                    lacking @ self._word_squares / totals[end],
                    np.log1p(totals[end]),
                    np.log1p(codes[end]),
                    1 / sizes[end],
                ]
            )
            for lacking, end in zip(missing, places.T, strict=True)
        ]
        shared = says[0].multiply(says[1])
        cosines = shared @ self._squares / norms[places].prod(axis=1)
        smallness = np.full(len(links), self._pile.smallness)
        pair = np.column_stack([cosines, np.sqrt(shared @ self._code_squares), smallness, self._rivals(*missing)])
        return Comparison(says, missing, np.array(sides, np.float32), pair.astype(np.float32))

    def _rivals(self, first: csr_array, second: csr_array) -> Array:
        """[links, kinds]: how far each side has a measure, a number or a code in the place of the other's."""
        both = self._by_family(first).multiply(self._by_family(second))
        shape = (both.shape[0], Kind.LONG_CODE - Kind.MEASURE + 1)
        return np.sqrt(csr_array((both.data, self._family_kinds[both.indices], both.indptr), shape).toarray())

    def _by_family(self, terms: csr_array) -> csr_array:
        families = self._pile.families[terms.indices]
        shape = (terms.shape[0], len(self._family_kinds))
        found = csr_array((terms.data * (families > 0), families, terms.indptr.copy()), shape)
        found.eliminate_zeros()
        found.sum_duplicates()
        return found
