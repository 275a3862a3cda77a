"""What GTINs, part numbers, brands and an earlier result settle before any title is compared."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TypeVar

from rapidfuzz import fuzz, utils

from data_prep.text.tokenizer import LETTERS
from data_prep.text.words import read_word
from titlegen.grouping.claims import Claims, claim, conflict
from titlegen.grouping.groups import Groups
from titlegen.grouping.offers import Offer

T = TypeVar("T")

MOST_TITLES = 60  # an identifier that more different titles have only fills the field
FEW_TITLES = 3  # so few cannot show that a GTIN is junk: they may be in different languages
ALIKE, RELATED = 60, 40  # out of 100: how alike many titles of one product are, and how alike a few
SURE, SURE_OF_UNLIKE = 0.99, 0.6


def without_junk(offers: Sequence[Offer]) -> list[Offer]:
    """The same offers, without a GTIN or a part number that very many or very unlike titles share."""
    cleared = list(offers)
    for field in ("gtin", "mpn"):
        for members in _sharing(getattr(offer, field) for offer in offers):
            titles = sorted({offers[member].title for member in members})
            least = ALIKE if len(titles) > FEW_TITLES else RELATED * (field == "mpn")
            if len(titles) > MOST_TITLES or (least and _similarity(titles) < least):
                for member in members:
                    cleared[member] = cleared[member]._replace(**{field: ""})
    return cleared


def settled_groups(offers: Sequence[Offer], claims: list[Claims]) -> Groups:
    """Offers with one earlier id, GTIN or part number are one group, and those with different ones never will be."""
    sets = {
        "earlier": _sharing(offer.earlier for offer in offers),
        "gtin": [one for one in _sharing(offer.gtin for offer in offers) if _agree(one, claims)],
        "mpn": [one for one in _sharing(offer.mpn for offer in offers) if _agree(one, claims)],
    }
    for kind, found in sets.items():
        for members in found:
            for member in members:
                claims[member][kind] = claim(members[0])
    for offer, own in zip(offers, claims, strict=True):
        if offer.brand:
            own["brand"] = claim(*(read_word(word).sense for word in LETTERS.findall(offer.brand)))

    groups = Groups(claims)
    for first, *others in sets.pop("earlier"):
        for other in others:
            groups.join([first, other], 1.0, SURE)
    for kind, found in sets.items():
        for members in found:
            sure = SURE if _similarity([offers[member].title for member in members]) >= RELATED else SURE_OF_UNLIKE
            firsts: list[int] = []  # of each product among them: a multipack often has the GTIN of what is in it
            for member in members:
                tried = firsts[:FEW_TITLES]
                if not any(groups.merge([first, member], sure, sure, have_one_gtin=kind == "gtin") for first in tried):
                    firsts.append(member)
    groups.settle()
    return groups


def _sharing(values: Iterable[str]) -> list[list[int]]:
    """For each value, the offers that have it."""
    members = defaultdict(list)
    for number, value in enumerate(values):
        if value:
            members[value].append(number)
    return list(members.values())


def _opposites(items: Sequence[T]) -> list[tuple[T, T]]:
    """Pairs that are far apart, since neighbours in sorted order are alike anyway."""
    return list(zip(items, items[len(items) // 2 :], strict=False)) if len(items) > 1 else []


def _similarity(titles: Sequence[str]) -> float:
    return fmean([fuzz.token_set_ratio(*pair, processor=utils.default_process) for pair in _opposites(titles)] or [100])


def _agree(members: list[int], claims: list[Claims]) -> bool:
    """A shop may give all sizes or models of a range one number."""
    if len(members) <= FEW_TITLES:
        return True
    return fmean(conflict(claims[one], claims[other]) for one, other in _opposites(members)) <= 0.5
