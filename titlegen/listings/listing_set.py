"""A product's listings, ready to be compared: cleaned, spelled alike, and with one vote for each seller."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress, pairwise

from data_prep.languages import KNOWN, lexicon
from data_prep.text.goods import doubled_brand
from data_prep.text.lines import TIGHT_GAPS, Line, is_cased, split_line
from data_prep.text.meaning import mark_meaning
from data_prep.text.noise import remove_noise, without_extras
from data_prep.text.spellings import join_keys
from data_prep.text.words import Word, join

MOST_LISTINGS = 100  # a larger sample would hardly change a vote
SELLERS_FOR_A_NAME = 3


@dataclass(slots=True)
class Listing(Line):
    keys: list[str] = field(default_factory=list)  # the words'
    weight: float = 1.0
    signs: list[str] = field(default_factory=list)  # a language for each word that gives one away

    @property
    def language(self) -> str | None:
        """The one with the most signs. German and French sellers borrow English words, so it loses a tie."""
        return max(lexicon.CODES[::-1], key=self.signs.count) if self.signs else None

    def is_foreign(self, language: str | None) -> bool:
        return language in KNOWN and bool(self.signs) and self.language != language


def read_listings(texts: Sequence[str]) -> list[Listing]:
    """The distinct listings that have words, or a sample of very many. The order of the texts changes nothing."""
    distinct = {text.lower(): text for text in sorted(sorted(texts), key=is_cased)}
    sample = sorted(distinct, key=lambda text: zlib.crc32(text.encode(errors="replace")))[:MOST_LISTINGS]
    lines = [split_line(without_extras(distinct[text])) for text in sample]
    listings = [Listing(line.words, line.gaps, line.is_cased) for line in lines]
    _share_votes(listings)
    names, doubled = _names(listings), [doubled_brand(listing.words) for listing in listings]
    for listing, length in zip(listings, doubled, strict=True):
        if length and not all(doubled):  # `Bora Bora` is a name if every seller says so
            listing.remove(0, length)
        remove_noise(listing, names)
        mark_meaning(listing)
        listing.keys = [word.key for word in listing.words]
        listing.signs = [word.language for word in listing.words if word.language]
    listings = [listing for listing in listings if listing.words]
    if len(listings) > 1:
        _join_known(listings)
    return listings


def count_votes(listings: Sequence[Listing]) -> dict[str, float]:
    """For each key, the weight of the listings that have it."""
    votes = dict.fromkeys(listings[0].keys, listings[0].weight)
    for listing in listings[1:]:
        weight = listing.weight
        for key in set(listing.keys):
            votes[key] = votes[key] + weight if key in votes else weight
    return votes


def total_weight(listings: Iterable[Listing]) -> float:
    return sum([listing.weight for listing in listings])


def _share_votes(listings: list[Listing]) -> None:
    """Listings that differ only in punctuation, a colour, extras or a closing stock number are one seller's."""
    sellers = []
    for listing in listings:
        keys = [word.key for word in listing.words if not word.colour]
        keys = keys[: keys.index("+", 2)] if "+" in keys[2:] else keys
        is_numbered = len(keys) > 3 and listing.words[-1].is_code and (len(keys) > 5 or listing.gaps[-2] != " ")
        sellers.append(tuple(keys[:-1] if is_numbered else keys))
    if len(set(sellers)) < len(sellers):
        counts = Counter(sellers)
        for listing, seller in zip(listings, sellers, strict=True):
            listing.weight = 1 / counts[seller]


def _names(listings: list[Listing]) -> set[tuple[str, str]]:
    """`New` and the next word, where no seller writes that word without it, or shouts only the first."""
    names = set()
    for first, second in pairwise(listings[0].words) if len(listings) >= SELLERS_FOR_A_NAME else ():
        if "name_starts" in first.groups and second.key.isalpha() and second.key not in lexicon.SPELLINGS:
            sellers = sum(
                listing.weight
                for listing in listings
                for (one, two), gap in zip(pairwise(listing.words), listing.gaps[1:], strict=False)
                if (one.key, two.key, gap) == (first.key, second.key, " ") and one.text.isupper() == two.text.isupper()
            )
            everyone = total_weight(one for one in listings if any(word.key == second.key for word in one.words))
            if not second.groups and sellers >= max(SELLERS_FOR_A_NAME, everyone):
                names.add((first.key, second.key))
    return names


def _join_known(listings: list[Listing]) -> None:
    """Make neighbours one word where any listing writes them as one."""
    known = set().union(*[listing.keys for listing in listings])
    if not (beginnings := stems_among(known)):
        return
    lines = "\n" + "\n".join(known)  # searched for a key's beginning
    for listing in listings:
        keys = listing.keys
        if beginnings.isdisjoint(keys):
            continue
        for start, key in enumerate(keys):  # a merge shortens them only from here on
            if key not in beginnings:
                continue
            end = 0
            for last in range(start + 1, len(keys)):
                key = join_keys(key, keys[last])
                if listing.gaps[last] not in TIGHT_GAPS or "\n" + key not in lines:
                    break
                end = last + 1 if key in known else end
            if end and not any(map(_binds, listing.words[start:end])):
                listing.merge(start, end, joined := join(*listing.words[start:end]))
                keys[start:end] = [joined.key]


def _binds(word: Word) -> bool:
    return bool(word.role or word.denies or word.qualifies)


def stems_among(keys: Iterable[str]) -> set[str]:
    """Those of these distinct keys that another begins with."""
    ordered = sorted(keys)
    return set(compress(ordered, map(str.startswith, ordered[1:], ordered)))
