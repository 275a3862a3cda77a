"""The default with no model: what most sellers agree on, in their order and best spelling."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, pairwise

from data_prep.records import Record
from data_prep.settings import Settings
from titlegen.listings import lexicon
from titlegen.listings.cleaning import Listing
from titlegen.listings.draft import Entry, Need, entries_of, render, shorten, weigh, without_repeats
from titlegen.listings.lexicon import Role
from titlegen.listings.listing_set import count_votes, is_foreign, read_listings
from titlegen.listings.meaning import governed_words
from titlegen.listings.spelling import best_spellings, write
from titlegen.listings.variants import Variants, compare_variants, find_model
from titlegen.listings.words import Word, read_word
from titlegen.system import Request, System, Title

MOST_LISTINGS = 200  # a larger sample would hardly change a vote
_TIE = 1e-9


class ConsensusSettings(Settings):
    details: bool = False  # keep every agreed word, also where a model number makes it needless


class Consensus(System[ConsensusSettings]):
    kinds = ("listings",)
    settings_type = ConsensusSettings
    needs_training = False

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        return [agree(record, request, self.settings.details) for record in records]


def agree(record: Record, request: Request, details: bool = False) -> Title:
    listings = read_listings(record.listings, MOST_LISTINGS)
    if not listings:
        return Title("", 0.0, ["no-title"])
    vote = _Vote(listings, record.lang)
    agreed = vote.agreed_entries() if len(listings) > 1 else []
    is_quoted = len(agreed) < 2
    full = vote.quote(vote.backbone) if is_quoted else agreed
    entries = full if is_quoted or details or not vote.is_identified(full) else _essential(full)

    ending = vote.backbone.gaps[-1].strip("-–—,;:./+& ") if is_quoted else ""
    title = Title(render(entries, is_quoted, ending), vote.confidence(entries))
    if vote.variants.is_unclear or any(entry.word.key in vote.variants.disputed for entry in entries):
        title.flags.append("conflict")
    if is_quoted and len(listings) > 1:
        title.flags.append("fallback")
    if request.max_chars and len(title.text) > request.max_chars:
        title.text = shorten(entries, request.max_chars, is_quoted)
        title.flags.append("shortened")
    if request.n_best > 1:
        others = (text for text in _alternatives(vote, full, is_quoted, request) if text and text != title.text)
        title.alternatives = list(islice(dict.fromkeys(others), request.n_best - 1))
    title.text = _with_capital(title.text)
    return title


def _essential(entries: list[Entry]) -> list[Entry]:
    """A model number settles the details, so the title keeps only the name, the kind of product and the variant."""
    return [entry for entry in entries if entry.need > Need.QUALIFIER or entry.word.is_link]


def _alternatives(vote: "_Vote", full: list[Entry], is_quoted: bool, request: Request) -> Iterator[str]:
    """Every agreed word; then the name alone; then whole listings, the most typical first."""
    name = [entry for entry in full if entry.need >= Need.NAME or entry.word.is_link]
    drafts = [(full, is_quoted), (name if vote.is_identified(full) else full, is_quoted)]
    drafts += [(vote.quote(listing), True) for listing in vote.ranked[: request.n_best]]
    for entries, punctuated in drafts:
        text = render(entries, punctuated, ")" if punctuated else "")
        too_long = request.max_chars is not None and len(text) > request.max_chars
        yield _with_capital(shorten(entries, request.max_chars or 0, punctuated) if too_long else text)


def _with_capital(text: str) -> str:
    first = text.partition(" ")[0]
    return (
        write(read_word(first), True, True)[0].upper() + text[1:]
        if first.isascii() and first.islower() and first.isalpha()
        else text
    )


class _Vote:
    """What one set's sellers agree on."""

    def __init__(self, listings: list[Listing], language: str | None) -> None:
        self.votes = count_votes(listings)
        self.model = find_model(listings, self.votes)
        self.variants: Variants = compare_variants(listings, self.model)
        self.sellers = sum(listing.weight for listing in listings)
        if 0 < len(self.variants.strays) < len(listings):
            listings = [listing for index, listing in enumerate(listings) if index not in self.variants.strays]
            self.votes = count_votes(listings)
            self.model = find_model(listings, self.votes)
        self.listings = listings
        self.half = sum(listing.weight for listing in listings) / 2
        self.natives = [listing for listing in listings if not is_foreign(listing, language)]
        self.is_mixed = len(self.natives) < len(listings)
        if self.is_mixed:
            self.natives = [listing for listing in self.natives if listing.language] or self.natives
        self.agreed = self._agreed_keys()
        self.ranked = self._rank()
        self.backbone = self.ranked[0]
        self.language = language or self.backbone.language

    def _agreed_keys(self) -> set[str]:
        agreed = {key for key, votes in self.votes.items() if votes > self.half + _TIE}
        senses: dict[Hashable, float] = defaultdict(float)
        varied: dict[str, Hashable] = {}
        for listing in self.listings:
            own = {word.key: word.colour or word.quantity for word in listing.words if word.colour or word.quantity}
            varied |= own
            for sense in set(own.values()):
                senses[sense] += listing.weight
        # `schwarz` and `black`, or `64GB` and `64 Go`, vote together; half is enough if two sellers say so.
        agreed.update(
            key
            for key, sense in varied.items()
            if senses[sense] > self.half + _TIE or senses[sense] >= max(self.half, 2)
        )
        agreed |= self._name_keys()
        if self.is_mixed:
            agreed = self._in_own_language(agreed)
        agreed.update(key for key in lexicon.COMPATIBLE if self.votes.get(key, 0) >= self.half)
        return agreed - self.variants.outvoted - (self.variants.disputed - {self.model})

    def _name_keys(self) -> set[str]:
        """A model number and the words before it need only half the votes: many listings give neither."""
        keys: set[str] = set()
        for listing in self.listings:
            order = [word.key for word in listing.words[:5]]
            if self.model in order and listing.words[order.index(self.model)].is_model_number:
                name = order[: order.index(self.model) + 1]
                if 1.5 * self.votes[name[-1]] >= self.half:
                    keys.update(key for key in name[:1] if self.votes[key] >= min(self.half, self.votes[name[-1]]))
                    keys.update(key for key in name[-2:] if self.votes[key] >= self.votes[name[-1]])
        return keys

    def _in_own_language(self, agreed: set[str]) -> set[str]:
        """Descriptive words come from the listings in the record's language, which vote on them alone."""
        if not self.natives and any(listing.language == "en" for listing in self.listings):
            return agreed  # German and French sellers use English words too
        votes, half = count_votes(self.natives), sum(listing.weight for listing in self.natives) / 2
        own = {key for key, count in votes.items() if key in agreed or (count > half + _TIE and key.isalpha())}
        for listing in self.listings:
            keys = [word.key for word in listing.words]
            name_length = keys.index(self.model) if self.model in keys[:4] else 1
            own.update(
                word.key
                for position, word in enumerate(listing.words)
                if word.key in agreed and not word.language and (position < name_length or not word.key.isalpha())
            )
        return own if self.natives or self.model in own else agreed

    def _rank(self) -> list[Listing]:
        """The listings by how many agreed words they have, in the order that others have them."""
        orders = [
            set(pairwise(["", *(word.key for word in listing.words if word.key in self.agreed)]))
            for listing in self.listings
        ]
        pairs: dict[tuple[str, str], float] = defaultdict(float)
        for listing, order in zip(self.listings, orders, strict=True):
            for pair in order:
                pairs[pair] += listing.weight
        natives = set(map(id, self.natives))
        scores = [
            (id(listing) in natives, sum(map(pairs.__getitem__, order)), -len(listing.words))
            for listing, order in zip(self.listings, orders, strict=True)
        ]
        return [self.listings[index] for index in sorted(range(len(scores)), key=scores.__getitem__, reverse=True)]

    def agreed_entries(self) -> list[Entry]:
        """The backbone's agreed words, and each other one after the word that it follows in a listing."""
        entries: list[Entry] = []
        missing = set(self.agreed)
        for listing in self.ranked:
            if missing.isdisjoint([word.key for word in listing.words if word.role is None or word.denies]):
                continue
            place = 0
            for entry in entries_of(listing):
                key = entry.word.key
                if key in missing and (not entry.word.is_link or entry.word.role is Role.COMPATIBILITY_ALONE):
                    missing.remove(key)
                    entries.insert(place, entry)
                    place += 1
                elif key in self.agreed and not entry.word.is_link:
                    place = max(place, 1 + next(at for at, other in enumerate(entries) if other.word.key == key))
        for entry in entries:
            if entry.links and not all(link.key in self.agreed for _, link in entry.links):
                entry.links, entry.gap = [], " "
        entries = self._with_governors(without_repeats(entries))
        self._finish(entries, title_case=self.language in (None, "en"))
        return entries

    def _with_governors(self, entries: list[Entry]) -> list[Entry]:
        """Words that depend on `for` or `with` go behind it, at the end unless the sellers begin with it."""
        governed = governed_words(self.ranked)
        for entry in entries:
            entry.governor = governed.get(entry.word.key)
        phrases: dict[Hashable, list[Entry]] = {}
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
            result = phrase + result if phrase[0].word.key == self.backbone.words[0].key else result + phrase
        return result

    def quote(self, listing: Listing) -> list[Entry]:
        """One whole listing."""
        entries = without_repeats([one for one in entries_of(listing) if one.word.key not in self.variants.outvoted])
        self._finish(entries, title_case=False)
        return entries

    def _finish(self, entries: list[Entry], title_case: bool) -> None:
        weigh(entries, self.model, self.language)
        spellings = best_spellings(self.listings, [entry.word.key for entry in entries])
        for entry in entries:
            word, is_cased = spellings[entry.word.key]
            entry.text = write(
                word, is_cased, title_case or entry.need in (Need.BRAND, Need.NAME) and not entry.word.language
            )
            entry.links = [(gap, _spelled_link(link)) for gap, link in entry.links]

    def is_identified(self, entries: list[Entry]) -> bool:
        return any(entry.need == Need.MODEL and entry.word.is_model_number for entry in entries)

    def confidence(self, entries: list[Entry]) -> float:
        """The sellers' support for the title's words. Few sellers, no model number or a conflict lower it."""
        shares = [self.votes[entry.word.key] / (self.sellers + 0.5) for entry in entries]
        support = sum(shares) / max(len(shares), 1)
        return support * (1.0 if self.is_identified(entries) else 0.7) * (0.6 if self.variants.is_unclear else 1.0)


def _spelled_link(link: Word) -> Word:
    return read_word(link.text.lower()) if link.text.isupper() and len(link.text) > 1 else link
