"""Which words of a set its sellers agree on, and in which order."""

from collections.abc import Hashable
from itertools import pairwise

from titlegen.listings import lexicon
from titlegen.listings.cleaning import Listing
from titlegen.listings.draft import LONGEST_AFFIX, LONGEST_NAME, Entry, entries_of, without_repeats
from titlegen.listings.lexicon import Role
from titlegen.listings.listing_set import count_votes, is_foreign, total_weight
from titlegen.listings.meaning import governed_words
from titlegen.listings.variants import CLEAR_MAJORITY, LONG_MODEL, compare_variants, find_model
from titlegen.listings.words import Word

_TIE = 1e-9
_BUNDLES = frozenset(lexicon.BUNDLES)


class Vote:
    def __init__(self, listings: list[Listing], language: str | None) -> None:
        self.votes = count_votes(listings)
        self.model = find_model(listings, self.votes)
        self.variants = compare_variants(listings, self.votes, self.model)
        self.sellers = sellers = total_weight(listings)
        if 0 < len(self.variants.strays) < len(listings):
            listings = [listing for index, listing in enumerate(listings) if index not in self.variants.strays]
            self.votes = count_votes(listings)
            self.model = find_model(listings, self.votes)
            sellers = total_weight(listings)
        self.listings = listings
        self.is_cased = any(listing.is_cased for listing in listings)
        self._half = sellers / 2

        # The listings that descriptive words come from.
        self._natives = [one for one in listings if not (one.language and is_foreign(one, language))]
        if not self._natives and (self.is_cased or any(listing.language == "en" for listing in listings)):
            self._natives = listings  # better these words than none; and English ones are used everywhere
        self._is_mixed = len(self._natives) < len(listings)
        if self._is_mixed:
            self._natives = [listing for listing in self._natives if listing.language] or self._natives
        self._native_votes = count_votes(self._natives) if self._is_mixed else self.votes
        self._native_sellers = total_weight(self._natives) if self._is_mixed else sellers

        self.agreed = self._agreed_keys()
        self.ranked = self._rank() if len(listings) > 1 else listings
        self.language = language or self.ranked[0].language

    def support(self, key: str) -> float:
        """The share of the listings in the record's language that have the word."""
        return self._native_votes.get(key, 0.0) / (self._native_sellers or 1)

    def is_unanimous(self, key: str) -> bool:
        """Whether every seller has the word, but for those who write another language, and at least two do."""
        return self.support(key) > 1 - _TIE and self.votes[key] > 2 - _TIE

    def _agreed_keys(self) -> set[str]:
        majority = self._half + _TIE
        agreed = {key for key, votes in self.votes.items() if votes > majority} | self._name_keys()
        if self._is_mixed:
            agreed = self._in_own_language(agreed)
        agreed = self._with_attributes(agreed)
        for key in lexicon.COMPATIBLE:
            if key in self.votes and self.votes[key] >= self._half:
                agreed.add(key)
        return agreed - self.variants.outvoted - (self.variants.disputed - {self.model})

    def _name_keys(self) -> set[str]:
        """Many listings give neither brand nor model number, so these need fewer votes."""
        keys: set[str] = set()
        if not self.model or self.votes[self.model] < self._half * (0.5 if len(self.model) >= LONG_MODEL else 1) - _TIE:
            return keys
        votes, model = self.votes, self.model
        for listing in self.listings:
            name = listing.keys[: LONGEST_NAME + 1]
            if model in name and listing.words[place := name.index(model)].is_model_number:
                keys.add(model)
                is_brand = place == 1 and votes[name[0]] >= self._half and name[0].isalpha()
                if is_brand or votes[name[0]] >= votes[model]:
                    keys.add(name[0])
                if place == 2 and votes[name[1]] >= votes[model]:
                    keys.add(name[1])
        return keys

    def _in_own_language(self, agreed: set[str]) -> set[str]:
        """The listings in the record's language vote alone on descriptive words. Names and numbers have no language."""
        own = agreed & self._native_votes.keys()
        if self._natives and self._natives[0].language:
            own.update(key for key in self._native_votes if key.isalpha() and self.support(key) > 0.5 + _TIE)
        for listing in self.listings:
            keys = listing.keys
            name_length = keys.index(self.model) if self.model in keys[:4] else 1
            for position, word in enumerate(listing.words):
                if word.key in agreed and not word.language:
                    is_affix = (
                        self.model in keys[max(position - 1, 0) : position + 2] and len(word.key) <= LONGEST_AFFIX
                    )
                    if position < name_length or is_affix or not word.key.isalpha():
                        own.add(word.key)
        return own if self._natives or self.model in own else agreed

    def _with_attributes(self, agreed: set[str]) -> set[str]:
        """`schwarz` and `black`, or `64GB` and `64 Go`, vote together. For these, two sellers in four will do."""
        spellings: dict[object, dict[str, Word]] = {}
        for listing in self.listings:
            for word in listing.words:
                if word.colour or word.quantity:
                    spellings.setdefault(word.colour or word.quantity, {})[word.key] = word
        for keys in spellings.values():
            if len(keys) > 1:
                stating = [(one, own[-1]) for one in self.listings if (own := [key for key in one.keys if key in keys])]
                votes, keys = total_weight(one for one, _ in stating), {key: keys[key] for _, key in stating}
            elif (key := next(iter(keys))) in agreed:
                continue
            else:
                votes = self.votes[key]
            if votes < self._half - _TIE:
                continue
            best = keys[max(keys, key=lambda key: (self.support(key), self.votes[key], " " in keys[key].text))]
            is_agreed = votes > self._half + _TIE or (votes >= 2 and best.names_variant)
            if is_agreed and (best.quantity or self.support(best.key)):
                agreed = (agreed - keys.keys()) | {best.key}
        return agreed

    def _rank(self) -> list[Listing]:
        """The listings by how many agreed words they have, in the order that others have them."""
        listings, agreed = self.listings, self.agreed
        orders = [("", *[key for key in listing.keys if key in agreed]) for listing in listings]
        if orders.count(orders[0]) == len(orders) and not self._is_mixed:
            return sorted(listings, key=lambda listing: len(listing.keys))
        pairs = [set(pairwise(order)) for order in orders]
        votes = dict.fromkeys(pairs[0], listings[0].weight)
        for index in range(1, len(listings)):
            weight = listings[index].weight
            for pair in pairs[index]:
                votes[pair] = votes.get(pair, 0.0) + weight
        natives = set(map(id, self._natives)) if self._is_mixed else ()
        scores = []
        for index, listing in enumerate(listings):
            is_native, typicality = self._is_mixed and id(listing) in natives, 0.0
            for pair in pairs[index]:
                typicality += votes[pair]
            scores.append((is_native, self.model in orders[index], round(1e6 * typicality), -len(listing.keys), -index))
        scores.sort(reverse=True)
        return [listings[-score[-1]] for score in scores]

    def entries(self) -> list[Entry]:
        """The most typical listing's agreed words, and each other one after the word that it follows in a listing."""
        entries: list[Entry] = []
        missing = set(self.agreed)
        for listing in self.ranked:
            if not missing:
                break
            if missing.isdisjoint(listing.keys):
                continue
            place = 0
            for entry in entries_of(listing, self.agreed):
                key = entry.word.key
                if entry.word.role and entry.is_governor:
                    continue
                if key in missing:
                    missing.remove(key)
                    entries.insert(place, entry)
                    place += 1
                else:
                    place = max(place, 1 + [other.word.key for other in entries].index(key))
            missing.difference_update(listing.keys)
        for entry in entries:
            if entry.links and not all(link.key in self.agreed for _, link in entry.links):
                entry.links, entry.gap = [], " "
        stray = [one for one, after in pairwise(entries) if len(one.word.key) == 1 and self._is_stray(one, after)]
        for entry in stray:
            entries.remove(entry)
        return self._with_governors(without_repeats(entries))

    def _is_stray(self, entry: Entry, after: Entry) -> bool:
        """A lone letter that only seems to begin the model number, as the words between the two were left out."""
        key, is_before_model = entry.word.key, after.word.key == self.model or len(after.word.key) <= LONGEST_AFFIX
        return key.isalpha() and after.follows != key and is_before_model

    def _is_doubtful_bundle(self, entry: Entry) -> bool:
        """A seller who names no extra may not send it, so it takes more than a bare majority."""
        is_extra = entry.word.key in lexicon.BUNDLES or (entry.governor and entry.governor.role is Role.INCLUSION)
        return bool(is_extra) and self.votes[entry.word.key] <= 2 * self._half * CLEAR_MAJORITY + _TIE

    def _with_governors(self, entries: list[Entry]) -> list[Entry]:
        """Words that depend on `for` or `with` go behind it: at the end, unless the sellers begin with it."""
        governed = governed_words(self.ranked, self.agreed)
        for entry in entries:
            entry.governor = governed.get(entry.word.key)
        if not governed and _BUNDLES.isdisjoint(self.agreed):
            return entries
        phrases: dict[Hashable, list[Entry]] = {}
        entries = [entry for entry in entries if not self._is_doubtful_bundle(entry)]
        for entry in entries:
            if governor := entry.governor:
                sense = governor.denies or governor.role is Role.INCLUSION
                phrase = phrases.setdefault(sense, [Entry(governor, None, [], " ", None)])
                entry.governor = phrase[0].word
                phrase.append(entry)
        if not phrases:
            return entries
        heads = {phrase[0].word.key for phrase in phrases.values()}
        result = [entry for entry in entries if not entry.governor and entry.word.key not in heads]
        for phrase in phrases.values():
            result = phrase + result if phrase[0].word.key == self.ranked[0].words[0].key else result + phrase
        return result
