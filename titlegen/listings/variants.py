"""Where a set's listings describe different variants: in colour, a quantity, the audience, the model or the bundle."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from data_prep.languages.lexicon import Role
from data_prep.text.lines import TIGHT_GAPS
from data_prep.text.words import COMPATIBILITIES, Word, read_word
from titlegen.listings.listing_set import Listing, stems_among, total_weight

CLEAR_MAJORITY = 0.6  # of the listings that say anything on the matter; exactly this share is too little
SHORTEST_STEM = 5
LONG_MODEL = 7  # characters
# A dispute over these is one over which product it is, and is flagged even if the title takes no side.
IDENTIFYING = frozenset(
    ("model", "edition", "bundle", "purpose", "origin", "imitation", "audience", "storage", "volume", "weight", "count")
)

_KINDS = frozenset(("editions", "bundled", "bare", "genuine", "compatibility_alone"))
_ROUNDED = ("length", "inches")

Claim = tuple[frozenset[Hashable], list[Word]]  # values, and the words that state them


@dataclass(slots=True)
class Variants:
    """Each set holds word keys."""

    model: str | None = None
    outvoted: set[str] = field(default_factory=set)  # a clear majority says otherwise
    disputed: set[str] = field(default_factory=set)  # listings disagree, with no clear majority
    winners: set[str] = field(default_factory=set)  # the clear majority's side of a disagreement
    strays: set[int] = field(default_factory=set)  # the listings, by index, that are of another product
    disputes: list[tuple[str, list[list[Word]]]] = field(default_factory=list)  # an attribute, and each side's words

    @property
    def is_unclear(self) -> bool:
        """Which product the set is of."""
        return any(attribute in IDENTIFYING for attribute, _ in self.disputes)

    def without_strays(self, listings: list[Listing]) -> list[Listing]:
        """All, if each is outvoted on something."""
        return [listing for index, listing in enumerate(listings) if index not in self.strays] or listings

    def conflicts(self, stated: set[str]) -> list[str]:
        """What a person should settle before a title with these keys is published: `64GB / 128GB`."""
        return [
            _worded(attribute, sides)
            for attribute, sides in self.disputes
            if attribute in IDENTIFYING or any(word.key in stated & self.disputed for words in sides for word in words)
        ]


def _worded(attribute: str, sides: list[list[Word]]) -> str:
    if attribute == "purpose":
        return "the product itself / something for it"
    texts = [" ".join(word.text for word in words) for words in sides]
    return " / ".join(dict.fromkeys(text or f"no {max(texts)}" for text in texts))


def compare_variants(listings: Sequence[Listing], votes: dict[str, float]) -> Variants:
    variants = Variants(find_model(listings, votes))
    if len(listings) < 2:
        return variants
    claims: dict[str, dict[int, Claim]] = {}
    for index, listing in enumerate(listings):
        for attribute, claim in _claims(listing).items():
            claims.setdefault(attribute, {})[index] = claim
    _add_absent_editions(claims, listings)
    for sense in {
        word.qualifies for listing in listings for word in listing.words if word.qualifies and _is_stuff(word)
    }:
        claims[f"imitation:{sense}"] = dict(_imitation_claims(listings, sense))
    if model := variants.model:
        if [listing for listing in listings if model not in listing.keys]:
            claims["model"] = dict(_model_claims(listings, model))
        if [listing for listing in listings if listing.governors]:
            claims["purpose"] = dict(_purpose_claims(listings, model))
    for attribute, by_listing in claims.items():
        if len({values for values, _ in by_listing.values()}) > 1:
            _settle(variants, attribute.partition(":")[0], by_listing, listings)
    if len(listings) > 2:
        variants.outvoted.update(_minority_extras(listings, votes))
    return variants


def _minority_extras(listings: Sequence[Listing], votes: dict[str, float]) -> Iterator[str]:
    """The keys of `with case and strap`, unless most sellers have them: the other sellers don't include that."""
    half = total_weight(listings) / 2
    for listing in listings:
        for governor, phrase in groupby(zip(listing.words, listing.governors or (), strict=False), itemgetter(1)):
            if governor and governor.role is Role.INCLUSION:
                few = [word for word, _ in phrase if votes[word.key] <= half and not word.is_link]
                if any("accessories" in word.groups for word in few):
                    yield from (word.key for word in few)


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

    def strength(key: str) -> tuple[bool, float, bool, int]:
        """Of two that most sellers give, a long one is the model and a short one its series."""
        is_long = len(key) >= LONG_MODEL and places[key] <= 3 and votes[key] >= half
        return is_long, votes[key], len(key) >= SHORTEST_STEM, -places[key]

    return max(places, key=strength)


def _claims(listing: Listing) -> dict[str, Claim]:
    """What the listing says of each attribute."""
    stated: dict[str, Claim] = {}
    for position, word in enumerate(listing.words):
        may_state = word.quantity or word.colour or word.audience or (word.groups and word.groups & _KINDS)
        if may_state and (statement := _statement(listing, position)):
            attribute, value = statement
            values, stating = stated.get(attribute, (frozenset(), []))
            if word.colour and stating and _is_of_extra(listing, position):
                continue
            stated[attribute] = values | {value}, [*stating, word]
    return stated


def _is_of_extra(listing: Listing, position: int) -> bool:
    return any(word.role is Role.INCLUSION for word in listing.words[:position])


def _statement(listing: Listing, position: int) -> tuple[str, Hashable] | None:
    """An attribute, with after a colon what tells it from others of its kind, and a value."""
    word = listing.words[position]
    if word.colour or word.audience:
        return ("colour", word.colour) if word.colour else ("audience", word.audience)
    if quantity := word.quantity:
        governor = listing.governors[position] if listing.governors else None
        is_memory = any("memory" in other.groups for other in listing.words[position + 1 : position + 2])
        if is_memory or (governor and governor.role is Role.INCLUSION):
            return None  # the 8GB of a memory card is not the camera's
        # A length is no rival of three dimensions, nor a bottle of a crate. Sellers round 23.8 inches to 24.
        value = tuple(f"{size:.1e}" for size in quantity.amounts) if quantity.measures in _ROUNDED else word.sense
        return f"{quantity.measures}:{len(quantity.amounts)} {quantity.times > 1}", value
    if "genuine" in word.groups or word.role is Role.COMPATIBILITY_ALONE:
        return "origin", word.is_link
    if "editions" not in word.groups:
        return "bundle", "bundled" in word.groups
    anchor = _edition_anchor(listing, position)
    return (f"edition:{anchor}", word.key) if anchor else None


def _edition_anchor(listing: Listing, position: int) -> str | None:
    """The key of the name or number that it is an edition of."""
    words = listing.words
    if not position or listing.gaps[position] not in TIGHT_GAPS:
        return None
    anchor = next((at for at in range(position, -1, -1) if "editions" not in words[at].groups), 0)
    return words[anchor].key if words[anchor].is_code or (anchor <= 2 and not words[anchor].role) else None


def _add_absent_editions(claims: dict[str, dict[int, Claim]], listings: Sequence[Listing]) -> None:
    """`iPhone 12` with no `Pro` after it says that it is not the Pro."""
    for attribute, by_listing in claims.items():
        if attribute.startswith("edition:") and len(by_listing) < len(listings):
            anchor = attribute.removeprefix("edition:")
            stating = {word.key for _, words in by_listing.values() for word in words}
            for index, listing in enumerate(listings):
                if anchor in listing.keys and stating.isdisjoint(listing.keys):
                    by_listing.setdefault(index, (frozenset([None]), []))


def _model_claims(listings: Sequence[Listing], model: str) -> Iterator[tuple[int, Claim]]:
    """The model, or in a listing without it a number that begins alike or stands in its place."""
    before, others, sense = set(), [], read_word(model).sense
    for index, listing in enumerate(listings):
        for position, word in enumerate(listing.words):
            if word.is_code and (sense in word.sense or (len(word.sense) >= 3 and word.sense in sense)):
                before.add(listing.words[position - 1].key if position else "")
                yield index, (frozenset([model]), [word] if word.key == model else [])
                break
        else:
            others.append(index)
    for index in others:
        words = listings[index].words
        for position, word in enumerate(words):
            if word.is_code:
                in_its_place = position and words[position - 1].key in before
                is_alike = word.key[0].isalpha() == model[0].isalpha() and abs(len(word.key) - len(model)) <= 1
                if word.key[:SHORTEST_STEM] == model[:SHORTEST_STEM] or (in_its_place and is_alike):
                    yield index, (frozenset([word.key]), [word])
                    break


def _is_stuff(word: Word) -> bool:
    """A material can be real or not. `Retro Style` says no less than `Retro`."""
    return bool(word.colour) or any("materials" in part.groups for part in word.parts)


def _imitation_claims(listings: Sequence[Listing], sense: str) -> Iterator[tuple[int, Claim]]:
    """`Faux Leather` against `Leather`."""
    for index, listing in enumerate(listings):
        words = [word for word in listing.words if word.qualifies == sense]
        if words := words or [word for word in listing.words if word.sense == sense]:
            yield index, (frozenset([words[0].sense]), words)


def _purpose_claims(listings: Sequence[Listing], model: str) -> Iterator[tuple[int, Claim]]:
    """Whether each listing offers the model itself or something for it, if any says `for`."""
    claims, says_for = [], False
    for index, listing in enumerate(listings):
        if model in listing.keys:
            place = listing.keys.index(model)
            governor = listing.governors[place] if listing.governors else None
            is_for = governor is not None and governor.role in COMPATIBILITIES
            is_accessory = is_for or _names_accessory(listing)
            if not is_accessory and any(word.role in COMPATIBILITIES for word in listing.words[:place]):
                continue  # `for Samsung (Galaxy S20)` may mean either
            claims.append((index, (frozenset[Hashable]([is_accessory]), [governor] if governor and is_for else [])))
            says_for |= is_for
        elif _names_accessory(listing):
            claims.append((index, (frozenset[Hashable]([True]), [])))
    return iter(claims if says_for else ())


def _names_accessory(listing: Listing) -> bool:
    """In its first phrase; what follows a mark or a `with` comes with the product."""
    for place, word in enumerate(listing.words):
        if word.role is Role.INCLUSION or (place and listing.gaps[place] not in TIGHT_GAPS):
            break
        if "accessories" in word.groups:
            return True
    return False


def _settle(variants: Variants, attribute: str, claims: dict[int, Claim], listings: Sequence[Listing]) -> None:
    """A listing that says more than another, as `black, silver` does beside `black`, doesn't contradict it."""
    sides = dict(reversed(claims.values()))

    def supports(values: frozenset[Hashable], side: frozenset[Hashable]) -> bool:
        return values == side if attribute == "edition" else values >= side  # but `Pro Max` is not `Pro`

    votes = {
        side: total_weight(listings[index] for index, (values, _) in claims.items() if supports(values, side))
        for side in sides
    }
    best = max(sides, key=lambda side: (votes[side], len(side)))
    losers = {index for index, (values, _) in claims.items() if not (supports(values, best) or supports(best, values))}
    if not losers:
        return
    winning = {word.key for index, (_, words) in claims.items() if index not in losers for word in words}
    losing = {word.key for index in losers for word in claims[index][1] if not word.is_link}
    against = total_weight(listings[index] for index in losers)
    if attribute in IDENTIFYING and votes[best] > against + 1e-9:
        variants.strays |= losers
    if votes[best] <= CLEAR_MAJORITY * (votes[best] + against) + 1e-9:
        senses = [{word.sense for word in words} for _, words in claims.values()]
        common = set.intersection(*senses)
        stating = (word for _, words in claims.values() for word in words)
        variants.disputed.update(word.key for word in stating if word.sense not in common and not word.is_link)
        variants.disputes.append((attribute, list(sides.values())[::-1]))
        return
    variants.winners |= winning
    variants.outvoted |= losing - winning
