"""When two offers cannot be of one product, however alike their words are.

A claim is an attribute with the values that an offer gives it. Two claims conflict unless one has all of the other's
values: `8GB 256GB` goes with `256GB`, but not with `8GB 512GB`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from sys import intern

from data_prep.text.quantities import SIZE
from titlegen.grouping.statements import PACKED, Statement

Values = frozenset[Hashable]
Claims = dict[str, tuple[Values, ...]]  # of a group: for each attribute, each set of values that a member gives

# Offers with one part number may differ in these: one gives a fridge's width, and another its height.
DETAILS = frozenset(
    ("length", "", "load", "power", "voltage", "number", "letters", "edition", "shade", "noun", "brand")
)
# Offers with one GTIN may not differ in these: sellers often give a multipack the GTIN of what is in it.
ESSENTIALS = PACKED | {"load", "storage", "multipack", SIZE, "purpose", "origin", "earlier"}


def as_claims(stated: Iterable[Statement]) -> Claims:
    values: dict[str, list[Hashable]] = {}
    for attribute, value in stated:
        values.setdefault(attribute, []).append(value)
    return {intern(attribute): claim(*found) for attribute, found in values.items()}


@lru_cache(maxsize=1 << 16)
def claim(*values: Hashable) -> tuple[Values]:
    """One object for all the offers that give these values."""
    return (frozenset(values),)


def add_absences(claims: Sequence[Claims], senses: Iterable[Sequence[str]]) -> None:
    """In a pile with an `iPhone 12 Pro`, an `iPhone 12` says that it is not the Pro, nor something for the phone."""
    editions: dict[str, list[tuple[str, str]]] = defaultdict(list)
    purposes = {}
    for attribute in {attribute for own in claims for attribute in own}:
        kind, _, subject = attribute.partition(":")
        if kind == "edition":
            anchor, _, edition = subject.rpartition(" ")
            editions[anchor].append((attribute, edition))
        elif kind == "purpose":
            purposes[subject] = attribute
    no = claim(False)
    for own, words in zip(claims, senses, strict=True):
        for sense in words:
            for attribute, edition in editions.get(sense, ()):
                if edition not in words:
                    own[attribute] = no
            if sense in purposes and own.get("accessory") == no:
                own[purposes[sense]] = no


def conflict(first: Claims, second: Claims, *, have_one_gtin: bool = False) -> bool:
    both = first.keys() & second.keys()
    for attribute in both:
        ours, theirs = first[attribute], second[attribute]
        if ours is theirs or all(one <= other or other <= one for one in ours for other in theirs):
            continue
        kind, _, subject = attribute.partition(":")
        if have_one_gtin:
            is_excused = kind not in ESSENTIALS
        elif kind in ("colour", "shade") and ("device" in first or "device" in second):
            is_excused = True  # catalogues list a phone or a camera once for all its colours
        else:  # the `Ti` of an `RTX3060 Ti` is no detail of that part
            parts = [other.removeprefix("part:") for other in both if other.startswith("part:")]
            is_excused = kind in DETAILS and bool(parts) and not subject.startswith(tuple(parts))
        if not is_excused:
            return True
    return False


def combined(first: Claims, second: Claims) -> Claims:
    differing = (attribute for attribute in first.keys() & second.keys() if first[attribute] is not second[attribute])
    return first | second | {attribute: tuple({*first[attribute], *second[attribute]}) for attribute in differing}
