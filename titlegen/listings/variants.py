"""Where a set's listings describe different variants: in colour, a quantity, the model or the bundle."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.lexicon import Role
from titlegen.listings.listing_set import stems_among, total_weight
from titlegen.listings.words import Word

CLEAR_MAJORITY = 0.6  # of the listings that say anything on the matter; exactly this share is too little
SHORTEST_STEM = 5
LONG_MODEL = 7  # characters
# A dispute over these is one over which product it is, and is flagged even if the title takes no side.
IDENTIFYING = frozenset(("model", "edition", "storage", "bundle"))

_KINDS = lexicon.EDITIONS.union(lexicon.BUNDLES)
_MEMORY = frozenset(("ram", "arbeitsspeicher", "ddr3", "ddr4", "ddr5"))

Claim = tuple[Hashable, list[Word]]  # a value, and the words that state it


@dataclass(slots=True)
class Variants:
    """Each set holds word keys."""

    outvoted: set[str] = field(default_factory=set)  # a clear majority says otherwise
    disputed: set[str] = field(default_factory=set)  # listings disagree, with no clear majority
    winners: set[str] = field(default_factory=set)  # the clear majority's side of a disagreement
    strays: set[int] = field(default_factory=set)  # the listings, by index, that are of another product
    is_unclear: bool = False  # which product the set is of


def compare_variants(listings: Sequence[Listing], votes: dict[str, float], model: str | None) -> Variants:
    variants = Variants()
    if len(listings) < 2:
        return variants
    if not _KINDS.isdisjoint(votes) or _may_differ(listings):
        claims: dict[str, dict[int, Claim]] = defaultdict(dict)
        for index, listing in enumerate(listings):
            for attribute, claim in _claims(listing).items():
                claims[attribute][index] = claim
        _add_absent_editions(claims, listings)
        for attribute, by_listing in claims.items():
            if len(by_listing) > 1:
                _settle(variants, attribute.partition(" ")[0], by_listing, listings)
    if model and [listing for listing in listings if model not in listing.keys]:
        _settle(variants, "model", dict(_model_claims(listings, model)), listings)
    return variants


def find_model(listings: Sequence[Listing], votes: dict[str, float]) -> str | None:
    """The key of the model number with most votes. One that others extend (`KGN33`, `KGN33UK`) gets their votes."""
    places: dict[str, int] = {}
    for listing in listings:
        for position, word in enumerate(listing.words):
            if word.is_code and (word.is_model_number or 0 < position <= 3):
                places[word.key] = min(position, places[word.key]) if word.key in places else position
    if len(places) < 2:
        return next(iter(places), None)
    for stem in stems_among(places):
        if len(stem) >= SHORTEST_STEM:
            votes[stem] = total_weight([one for one in listings if f"\n{stem}" in "\n".join(["", *one.keys])])
    half = total_weight(listings) / 2
    best, strongest = None, (False, 0.0, False, 0)
    for key, place in places.items():
        # Of two that most sellers give, a long one is the model and a short one its series.
        is_long = len(key) >= LONG_MODEL and place <= 3 and votes[key] >= half
        if (claim := (is_long, votes[key], len(key) >= SHORTEST_STEM, -place)) > strongest:
            best, strongest = key, claim
    return best


def shared_stem(one: str, other: str) -> int:
    """How many characters the two begin alike with."""
    return next(
        (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), min(len(one), len(other))
    )


def _may_differ(listings: Sequence[Listing]) -> bool:
    """A quick first look, for two colours or two amounts of one quantity."""
    stated: dict[str, Hashable] = {}
    for listing in listings:
        for word in listing.words:
            if word.colour and stated.setdefault("colour", word.colour) != word.colour:
                return True
            if word.quantity and stated.setdefault(*word.quantity) != word.quantity[1]:
                return True
    return False


def _claims(listing: Listing) -> dict[str, Claim]:
    """What the listing says of each attribute. A quantity that it gives twice is of two things, and so says nothing."""
    stated: dict[str, list[tuple[Hashable, list[Word]]]] = defaultdict(list)
    words = listing.words
    for position, word in enumerate(words):
        if not (word.colour or word.quantity or word.key in _KINDS):
            continue
        governor = listing.governors[position] if listing.governors else None
        if word.quantity and governor and governor.role is Role.INCLUSION:
            continue  # the 8GB of a memory card is not the camera's
        if word.colour:
            stated["colour"].append((word.colour, [word]))
        elif word.quantity:
            if position + 1 == len(words) or words[position + 1].key not in _MEMORY:
                stated[word.quantity[0]].append((word.quantity[1], [word]))
        elif word.key in lexicon.BUNDLES:
            stated["bundle"].append((lexicon.BUNDLES[word.key], [word]))
        elif word.key in lexicon.EDITIONS and position and listing.gaps[position] in TIGHT_GAPS:
            anchor = next((at for at in range(position, -1, -1) if words[at].key not in lexicon.EDITIONS), 0)
            if words[anchor].is_code or (anchor <= 2 and not words[anchor].role):
                stated[f"edition {words[anchor].key}"].append((word.key, [word]))
    claims: dict[str, Claim] = {}
    for attribute, statements in stated.items():
        if len(statements) == 1:
            claims[attribute] = statements[0]
        elif attribute == "storage":
            claims[attribute] = max(statements, key=lambda statement: statement[0])  # type: ignore[arg-type,return-value]
        elif len(values := {value for value, _ in statements}) == 1 or not statements[0][1][0].quantity:
            value = values.pop() if len(values) == 1 else frozenset(values)
            claims[attribute] = (value, [word for _, stating in statements for word in stating])
    return claims


def _add_absent_editions(claims: dict[str, dict[int, Claim]], listings: Sequence[Listing]) -> None:
    """`iPhone 12` with no `Pro` after it says that it is not the Pro."""
    for attribute, by_listing in claims.items():
        if attribute.startswith("edition "):
            anchor = attribute.removeprefix("edition ")
            stating = {word.key for _, words in by_listing.values() for word in words}
            for index, listing in enumerate(listings):
                if anchor in listing.keys and stating.isdisjoint(listing.keys):
                    by_listing.setdefault(index, (None, []))


def _model_claims(listings: Sequence[Listing], model: str) -> Iterator[tuple[int, Claim]]:
    """The model, or in a listing without it a number that begins alike or stands in its place."""
    before, others = set(), []
    for index, listing in enumerate(listings):
        for position, word in enumerate(listing.words):
            if word.is_code and (model in word.key or (len(word.key) >= 3 and word.key in model)):
                before.add(listing.words[position - 1].key if position else "")
                yield index, (model, [word] if word.key == model else [])
                break
        else:
            others.append(index)
    for index in others:
        words = listings[index].words
        for position, word in enumerate(words):
            if word.is_code:
                in_its_place = position and words[position - 1].key in before
                is_alike = word.key[0].isalpha() == model[0].isalpha() and abs(len(word.key) - len(model)) <= 1
                if shared_stem(word.key, model) >= SHORTEST_STEM or (in_its_place and is_alike):
                    yield index, (word.key, [word])
                    break


def _settle(variants: Variants, attribute: str, claims: dict[int, Claim], listings: Sequence[Listing]) -> None:
    votes: dict[Hashable, float] = defaultdict(float)
    for index, (value, _) in claims.items():
        votes[value] += listings[index].weight
    if len(votes) < 2:
        return
    best = max(votes, key=votes.__getitem__)
    everyone = {word.key for _, words in claims.values() for word in words}
    if votes[best] <= CLEAR_MAJORITY * sum(votes.values()) + 1e-9:
        common = set.intersection(*({word.key for word in words} for _, words in claims.values()))
        variants.disputed |= everyone - common
        variants.is_unclear |= attribute in IDENTIFYING
        return
    winners = {word.key for value, words in claims.values() if value == best for word in words}
    variants.winners |= winners
    variants.outvoted |= everyone - winners
    if attribute in IDENTIFYING:
        variants.strays.update(index for index, (value, _) in claims.items() if value != best)
