"""From records to titles: search, re-score, meet the length limit, spell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import itemgetter

import numpy as np
import torch

from data_prep.languages.lexicon import key_of
from data_prep.records import Record
from nmt.batching import by_length
from titlegen.listings.consensus import writer as consensus
from titlegen.listings.fusion.batches import Batcher
from titlegen.listings.fusion.candidates import Candidates, Gatherer
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.kernels.tables import Trait
from titlegen.listings.fusion.rescorer import Proposals, Rescorer, Tokens
from titlegen.listings.fusion.search import search
from titlegen.listings.offers import Offers, read_offers
from titlegen.system import Request, Title

MOST_SETS, MOST_PAIRS = 1024, 600_000  # in a search; the pairs are of candidates
ENCODED_AT_ONCE = 3072  # candidates
RESCORED_AT_ONCE = 64  # sets
MARGIN, ALTERNATIVES_MARGIN = 2.5, 5.0  # how far below the best hypothesis the search looks, in log-probability
LONGEST_TITLE = 40
MOST_SUGGESTIONS = 3
SURE_OF_STRANGE_SET = 0.4  # the confidence needed for a known brand's product of an unfamiliar kind
PLAUSIBLE = 0.1  # of the best title's probability, for one that may stand in for it under a length limit
FALLBACK_CONFIDENCE = 0.5  # of consensus's own


@dataclass
class Writer:
    decoder: Decoder
    rescorer: Rescorer
    style: HouseStyle
    gather: Gatherer
    batcher: Batcher
    beam_size: int

    def propose(self, records: Sequence[Offers | None], n_best: int = 1) -> Iterator[tuple[int, Proposals]]:
        """Each record's index with the decoder's proposals, in no order. A record that gets none is left out."""
        gathered = {index: self.gather(offers) for index, offers in enumerate(records) if offers}
        indices = list(gathered)
        longest = min(self.style.longest + 2, LONGEST_TITLE)
        beam_size = max(self.beam_size, n_best + 1)  # two hypotheses often give one title
        margin = MARGIN if n_best == 1 else ALTERNATIVES_MARGIN
        for places in by_length([len(one.traits) ** 2 for one in gathered.values()], MOST_SETS, MOST_PAIRS):
            sets = [gathered[indices[place]] for place in places]
            parts = by_length([len(one.traits) for one in sets], MOST_SETS, ENCODED_AT_ONCE)  # which keeps their order
            batches = (self.batcher.batch([sets[place] for place in part]) for part in parts)
            results = search(self.decoder, batches, beam_size, margin, longest)
            sets.clear()  # so that each is freed once it has been used, while the processor's cache still has it
            for place, found in zip(places, results, strict=True):
                candidates = gathered.pop(indices[place])
                if found.hypotheses:
                    yield indices[place], Proposals(candidates, found, self.style.additions)

    def write(self, records: Sequence[Record], request: Request) -> list[Title]:
        """Alternatives come from a wider search of their own, so that asking for them changes no title."""
        sets = list(map(read_offers, records))
        titles = self._write(sets, replace(request, n_best=1))
        if request.n_best > 1:
            for title, wider in zip(titles, self._write(sets, request), strict=True):
                if title and wider:
                    others = [text for text in (wider.text, *wider.alternatives) if text != title.text]
                    title.alternatives = others[: request.n_best - 1]
        left = _fall_back([one for one, title in zip(sets, titles, strict=True) if one and not title], request)
        return [
            title or (next(left) if offers else Title("", 0.0, ["no-title"]))
            for title, offers in zip(titles, sets, strict=True)
        ]

    @torch.no_grad()
    def _write(self, records: Sequence[Offers | None], request: Request) -> list[Title | None]:
        # An accessory is left out if the model has never seen a title say what one is for.
        proposed = (
            (index, proposals)
            for index, proposals in self.propose(records, request.n_best)
            if self.style.names_purposes or not proposals.candidates.needs_governor
        )
        written: dict[int, Title | None] = {}
        while some := dict(islice(proposed, RESCORED_AT_ONCE)):
            written.update(zip(some, self._choose(list(some.values()), request), strict=True))
        return list(map(written.get, range(len(records))))

    def _choose(self, sets: list[Proposals], request: Request) -> Iterator[Title | None]:
        choices, features = [], []
        for proposals in sets:
            titles = list(proposals.titles)
            if request.max_chars and any(_length(proposals.candidates, one) > request.max_chars for one in titles):
                titles = _with_shorter(proposals, request.max_chars)
            choices.append(titles)
            features += proposals.features(titles)
        table = torch.as_tensor(np.array(features, np.float32), device=self.rescorer.shift.device)
        estimates, familiar = iter(self.rescorer.estimate(table).tolist()), float(self.rescorer.familiar)
        for proposals, titles in zip(sets, choices, strict=True):
            ranked = sorted(zip(islice(estimates, len(titles)), titles, strict=True), key=itemgetter(0), reverse=True)
            is_known = proposals.found.familiarity >= familiar or (
                ranked[0][0] >= SURE_OF_STRANGE_SET and self._knows_brand(proposals.candidates)
            )
            yield self._title(proposals, ranked, request) if is_known else None

    def _knows_brand(self, candidates: Candidates) -> bool:
        return all(piece in self.style.spellings for piece in candidates.brand.split())

    def _title(self, proposals: Proposals, ranked: list[tuple[float, Tokens]], request: Request) -> Title | None:
        candidates, limit = proposals.candidates, request.max_chars
        fitting = (
            (score, title)
            for score, title in ranked
            if (not limit or _length(candidates, title) <= limit) and candidates.supports(title)
        )
        confidence, best = next(fitting, (0.0, ()))
        if not best:
            return None
        title = Title(self._spell(proposals, best, limit), confidence)
        candidates.offers.flag(title, {key_of(candidates.texts[one]) for one in best})
        if (limit and _length(candidates, ranked[0][1]) > limit) or best not in proposals.titles:
            title.flags.append("shortened")
        if request.n_best > 1:
            others = dict.fromkeys(self._spell(proposals, other, limit) for _, other in fitting)
            title.alternatives = [text for text in others if text != title.text][: request.n_best - 1]
        title.suggestions = self._suggestions(proposals, best)
        return title

    def _spell(self, proposals: Proposals, title: Tokens, limit: int | None) -> str:
        texts = [proposals.candidates.texts[one] for one in title]
        listed = proposals.candidates.as_listed(title)
        text = self.style.write(texts, listed)
        return self.style.write(texts, listed, plain=True) if limit and len(text) > limit else text

    def _suggestions(self, proposals: Proposals, title: Tokens) -> list[str]:
        """The hypotheses with added words that are expected to be nearer the reference than the title is."""
        first, candidates = self.batcher.first_candidate, proposals.candidates
        fuller: dict[Tokens, None] = {}
        for tokens, _, _ in proposals.beliefs:
            known = tuple(filter(None, tokens))  # without the unknown word
            if min(known) < first:
                fuller[known] = None
        if not fuller:
            return []
        to_beat = proposals.expected_bleu(proposals.tokens(title))
        scores = {tokens: proposals.expected_bleu(tokens) for tokens in fuller}
        suggestions = []
        for tokens in sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_SUGGESTIONS]:
            pointed = [token - first for token in tokens if token > first]
            if scores[tokens] > to_beat and candidates.supports(pointed):
                listed = iter(candidates.as_listed(pointed))
                texts = [candidates.texts[t - first] if t > first else self.style.additions[t - 1] for t in tokens]
                suggestions.append(self.style.write(texts, [next(listed) if t > first else None for t in tokens]))
        return suggestions


def _length(candidates: Candidates, title: Tokens) -> int:
    return sum(len(candidates.texts[one]) + 1 for one in title) - 1


def _with_shorter(proposals: Proposals, limit: int) -> list[Tokens]:
    """The plausible titles, and of each that is too long the beginning that fits and that the search would let end."""
    candidates, least = proposals.candidates, PLAUSIBLE * max(proposals.titles.values())
    titles = [title for title, probability in proposals.titles.items() if probability >= least]
    for title in titles.copy():
        while _length(candidates, title) > limit:
            if candidates.traits[title[-1]] & (Trait.REQUIRED | Trait.CODE):
                break
            title = title[:-1]
            while title and not proposals.found.may_end[title[-1]]:
                title = title[:-1]
        if title and title not in titles:
            titles.append(title)
    return titles


def _fall_back(sets: Sequence[Offers], request: Request) -> Iterator[Title]:
    for title in consensus.Writer(consensus.shipped_weights()).write(sets, request):
        title.confidence = FALLBACK_CONFIDENCE * (title.confidence or 0.0)
        title.flags += ["fallback"] * bool(title.text)
        yield title
