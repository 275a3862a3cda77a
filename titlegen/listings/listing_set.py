"""A product's listings, ready to be compared: cleaned, spelled alike, and with one vote for each seller."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

from data_prep.text.spellings import join_keys
from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing, is_cased, read_listing, remove_noise
from titlegen.listings.meaning import mark_meaning
from titlegen.listings.words import Word, join

SELLERS_FOR_A_NAME = 3


def read_listings(texts: Sequence[str], most: int) -> list[Listing]:
    """The distinct listings that have words. Of more than `most`, a sample that their order doesn't change."""
    distinct = list({text.lower(): text for text in sorted(texts, key=is_cased)}.values())
    if len(distinct) > most:
        distinct = sorted(distinct, key=lambda text: zlib.crc32(text.lower().encode(errors="replace")))[:most]
    listings = list(map(read_listing, distinct))
    if len(listings) > 1:
        _share_votes(listings)
    names = _names(listings)
    for listing in listings:
        remove_noise(listing, names)
        mark_meaning(listing)
        listing.language = _language(listing.words)
    listings = [listing for listing in listings if listing.words]
    if len(listings) > 1:
        _join_known(listings)
    return listings


def count_votes(listings: Sequence[Listing]) -> dict[str, float]:
    """For each key, the weight of the listings that have it."""
    votes = dict.fromkeys(listings[0].keys, listings[0].weight) if listings else {}
    for listing in listings[1:]:
        weight = listing.weight
        for key in set(listing.keys):
            votes[key] = votes[key] + weight if key in votes else weight
    return votes


def total_weight(listings: Iterable[Listing]) -> float:
    total = 0.0
    for listing in listings:
        total += listing.weight
    return total


def is_foreign(listing: Listing, language: str | None) -> bool:
    return language in lexicon.LANGUAGES and listing.language not in (None, language)


def _share_votes(listings: list[Listing]) -> None:
    """Listings that differ only in punctuation, a colour or a closing stock number are taken as one seller's."""
    sellers = []
    for listing in listings:
        keys = [word.key for word in listing.words if not word.colour]
        is_numbered = len(keys) > 3 and listing.words[-1].is_code and (len(keys) > 5 or listing.gaps[-2] != " ")
        sellers.append(tuple(keys[:-1] if is_numbered else keys))
    if len(set(sellers)) < len(sellers):
        counts = Counter(sellers)
        for listing, seller in zip(listings, sellers, strict=True):
            listing.weight = 1 / counts[seller]


def _names(listings: list[Listing]) -> set[tuple[str, str]]:
    """`New` and the next word, where no seller writes that word without it, or shouts only the first."""
    if len(listings) < SELLERS_FOR_A_NAME or lexicon.NAME_STARTS.isdisjoint(listings[0].keys):
        return set()
    names = set()
    for first, second in pairwise(listings[0].words):
        if first.key in lexicon.NAME_STARTS and second.key.isalpha() and second.key not in lexicon.SPELLINGS:
            sellers = sum(
                listing.weight
                for listing in listings
                for (one, two), gap in zip(pairwise(listing.words), listing.gaps[1:], strict=False)
                if (one.key, two.key, gap) == (first.key, second.key, " ") and one.text.isupper() == two.text.isupper()
            )
            if not second.phrases and sellers >= max(SELLERS_FOR_A_NAME, count_votes(listings)[second.key]):
                names.add((first.key, second.key))
    return names


def _language(words: list[Word]) -> str | None:
    """The language with the most signs. German and French sellers borrow English words, so it loses a tie."""
    signs = [word.language for word in words if word.language]
    if not signs:
        return None
    return signs[0] if signs.count(signs[0]) == len(signs) else max(lexicon.LANGUAGES[::-1], key=signs.count)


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
            if end and not any(word.role for word in listing.words[start:end]):
                listing.merge(start, end, join(*listing.words[start:end]))


def stems_among(keys: Iterable[str]) -> set[str]:
    """Those of these distinct keys that another begins with."""
    ordered = sorted(keys)
    return set(compress(ordered, map(str.startswith, ordered[1:], ordered)))
