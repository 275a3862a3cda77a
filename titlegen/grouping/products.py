"""Each offer's product: the steps of grouping in their order, and the ids."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from titlegen.grouping.identifiers import settled_groups, without_junk
from titlegen.grouping.merging import Merger
from titlegen.grouping.networks import Weights, shipped_weights
from titlegen.grouping.offers import Offer
from titlegen.grouping.reading import Kind
from titlegen.grouping.terms import Array, Pile, read_pile

VAGUE_CONFIDENCE = 0.5


class Listed(NamedTuple):
    """One row."""

    offer: Offer
    seller: str = ""
    digest: int = 0  # of the whole row, which tells apart those with one vague title


def find_products(
    rows: Iterable[Listed], split_colours: bool = False, weights: Weights | None = None, workers: int = 1
) -> Iterator[tuple[str, float]]:
    """For each row, its product's id and how sure that is. Every row is read before the first is answered."""
    numbers: dict[Offer, int] = {}
    seller_numbers = {"": 0}
    given, sellers, digests = array("i"), array("i"), array("q")
    for offer, seller, digest in rows:
        given.append(numbers.setdefault(offer, len(numbers)))
        sellers.append(seller_numbers.setdefault(seller, len(seller_numbers)))
        digests.append(digest)
    if not numbers:
        return iter(())
    offers, places = in_order(_as_earlier(without_junk(list(numbers))))
    del numbers
    of_rows = places[np.array(given)]

    pile = read_pile(offers, split_colours, workers)
    groups = settled_groups(offers, pile.claims)
    merger = Merger(pile, weights or shipped_weights(), groups, _sellers(of_rows, np.array(sellers)), workers)
    with threadpool_limits(1, "blas"):  # the products are small, and its idle threads would spin
        merger.run()

    is_vague = _is_vague(pile, merger.fitted_groups(), np.bincount(of_rows))
    ids = _ids(offers, groups.of.tolist(), is_vague.tolist(), of_rows.tolist(), digests)
    confidences = np.where(is_vague, VAGUE_CONFIDENCE, groups.confidence.astype(float).round(3))
    return zip(ids, confidences[of_rows].tolist(), strict=True)


def _as_earlier(offers: list[Offer]) -> list[Offer]:
    """A new offer that repeats an earlier one is that one, unless its copies were kept apart."""
    twins: dict[Offer, Offer] = {}
    for offer in offers:
        if offer.earlier:
            new = offer._replace(earlier="")
            twins[new] = offer if twins.get(new, offer) == offer else new
    return [twins.get(offer, offer) for offer in offers]


def in_order(offers: Sequence[Offer]) -> tuple[list[Offer], Array]:
    """The distinct offers sorted, so that the rows' order changes nothing, and where each given one is among them."""
    ordered = sorted(set(offers), key=lambda offer: (offer.title.lower(), offer))
    places = {offer: place for place, offer in enumerate(ordered)}
    return ordered, np.array([places[offer] for offer in offers], np.int32)


def _sellers(offers: Array, sellers: Array) -> csr_array | None:
    """[offers, sellers]"""
    if not sellers.any():
        return None
    return csr_array((np.float32(sellers > 0), (offers, sellers))).sign()


def _is_vague(pile: Pile, fitted_groups: Array, rows: Array) -> Array:
    """Rows that all say `Washing Machine` are not one product: the title has no number, and fits several."""
    is_identified = np.array(["gtin" in claims or "earlier" in claims for claims in pile.claims])
    has_no_words = np.diff(pile.says.indptr) == 0
    has_number = pile.has_code | (pile.says @ (pile.kinds == Kind.MEASURE).astype(np.float32) > 0)
    return ~is_identified & (has_no_words | (~has_number & (fitted_groups > 1) & (rows > 1)))


def _ids(
    offers: Sequence[Offer], groups: list[int], is_vague: list[bool], of_rows: list[int], digests: Sequence[int]
) -> list[str]:
    """A group keeps the id that a member had, and else takes one from its first offer."""
    ids = {group: offer.earlier for group, offer in zip(groups, offers, strict=True) if offer.earlier}
    taken = set(ids.values())
    attempts = Counter[str]()

    def new_id(*key: object) -> str:
        text = repr(key)
        while (found := "p" + hashlib.blake2b(f"{text}{attempts[text]}".encode(), digest_size=7).hexdigest()) in taken:
            attempts[text] += 1
        taken.add(found)
        return found

    for group in sorted(set(groups) - ids.keys()):
        ids[group] = new_id(*offers[group])
    rows = zip(of_rows, digests, strict=True)
    return [new_id(*offers[offer], digest) if is_vague[offer] else ids[groups[offer]] for offer, digest in rows]
