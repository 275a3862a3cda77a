"""The default with no model: what most sellers agree on, in their order and best spelling."""

from collections.abc import Iterator, Sequence
from itertools import islice

from data_prep.records import Record
from data_prep.settings import Settings
from titlegen.listings.cleaning import Listing
from titlegen.listings.draft import Draft, Entry, Need, entries_of, weigh, without_repeats
from titlegen.listings.listing_set import read_listings
from titlegen.listings.spelling import best_spellings, write
from titlegen.listings.vote import Vote
from titlegen.system import Request, System, Title

MOST_LISTINGS = 200  # a larger sample would hardly change a vote
BRIEF_TITLE = 65  # characters; a title that has no more keeps its details
UNIQUE_MODEL_LENGTH = 4  # characters of a model number that names one product by itself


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
    vote = Vote(listings, record.lang)
    agreed = vote.entries() if len(listings) > 1 else []
    is_agreed = len(agreed) > 1
    full = _draft(vote, agreed) if is_agreed else _quote(vote, vote.ranked[0])
    model_number = full.model_number
    draft = _essentials(vote, full, model_number) if is_agreed and model_number and not details else full

    title = Title(_spelled(vote, full, draft).text(), _confidence(vote, draft))
    if vote.variants.is_unclear or (
        vote.variants.disputed and any(entry.word.key in vote.variants.disputed for entry in draft.entries)
    ):
        title.flags.append("conflict")
    if len(listings) > 1 and not is_agreed:
        title.flags.append("fallback")
    if request.max_chars and len(title.text) > request.max_chars:
        title.text = draft.text_within(request.max_chars)
        title.flags.append("shortened")
    if request.n_best > 1:
        texts = dict.fromkeys(other.text_within(request.max_chars) for other in _alternatives(vote, full, request))
        title.alternatives = list(islice((text for text in texts if text and text != title.text), request.n_best - 1))
    return title


def _draft(vote: Vote, entries: list[Entry], ending: str | None = None) -> Draft:
    weigh(entries, vote.model, vote.language)
    return Draft(entries, ending)


def _spelled(vote: Vote, full: Draft, part: Draft) -> Draft:
    """A part of a draft, with a text for each entry."""
    if entries := [entry for entry in part.entries if not entry.text]:
        title_case = full.ending is None and vote.language in (None, "en")
        spellings = best_spellings(vote.listings, {entry.word.key for entry in entries})
        for entry in entries:
            word, is_cased = spellings[entry.word.key]
            entry.text = write(word, is_cased, title_case or entry is full.entries[0])
    return part


def _quote(vote: Vote, listing: Listing) -> Draft:
    """One whole listing, with its punctuation."""
    entries = [entry for entry in entries_of(listing) if entry.word.key not in vote.variants.outvoted]
    return _draft(vote, without_repeats(entries), listing.gaps[-1].strip("-–—,;:./+& "))


def _essentials(vote: Vote, draft: Draft, model_number: str) -> Draft:
    """A model number settles the details, so the title needs only the name, the kind of product and the variant."""
    if vote.is_cased and len(_spelled(vote, draft, draft).text()) <= BRIEF_TITLE:
        return draft
    if vote.is_cased:
        return draft.keeping(Need.QUALIFIER)
    kept = draft.keeping(Need.COLOUR).entries
    if len(model_number) < UNIQUE_MODEL_LENGTH:
        return Draft(kept)
    # With no capitals or punctuation, the noun is hard to tell from a detail: only unanimity vouches for it.
    nouns = [entry for entry in kept if Need.ATTRIBUTE < entry.need <= Need.NOUN]
    doubted = [entry for entry in nouns if not vote.is_unanimous(entry.word.key)]
    dropped = nouns if any(entry.need == Need.NOUN for entry in doubted) else doubted
    return Draft([entry for entry in kept if entry not in dropped])


def _alternatives(vote: Vote, full: Draft, request: Request) -> Iterator[Draft]:
    """Every agreed word; then the name alone; then whole listings, the most typical first."""
    yield _spelled(vote, full, full)
    if full.model_number:
        yield full.keeping(Need.NAME)
    for listing in vote.ranked[: request.n_best]:
        quote = _quote(vote, listing)
        yield _spelled(vote, quote, quote)


def _confidence(vote: Vote, draft: Draft) -> float:
    """The sellers' support for the title's words. Few sellers, no model number or a conflict lower it."""
    shares = [vote.votes[entry.word.key] / (vote.sellers + 0.5) for entry in draft.entries]
    support = sum(shares) / max(len(shares), 1)
    return support * (1.0 if draft.model_number else 0.7) * (0.6 if vote.variants.is_unclear else 1.0)
