"""From records to titles: search, re-score, meet the length limit, spell. The default takes the sets that are left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from operator import itemgetter

import numpy as np
import torch

from data_prep.records import Record
from nmt.batching import by_length
from titlegen.listings.consensus.system import hand_over
from titlegen.listings.fusion.batches import Batcher
from titlegen.listings.fusion.candidates import Candidates, gather
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.familiarity import Familiarity
from titlegen.listings.fusion.house_style import HouseStyle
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
SURE_OF_STRANGE_SET = 0.4  # the confidence needed where only the brand is known
PLAUSIBLE = 0.1  # of the best title's probability, for one that may stand in for it under a length limit


@dataclass
class Writer:
    decoder: Decoder
    rescorer: Rescorer
    style: HouseStyle
    batcher: Batcher
    beam_size: int

    @cached_property
    def familiarity(self) -> Familiarity:
        return Familiarity(self.style, self.decoder.vocabulary.tolist())

    def write(self, records: Sequence[Record], request: Request, familiarity: float | None = None) -> list[Title]:
        """`familiarity` is the least that a set needs for the model's own title. Without it, a known brand will do."""
        known, trust_brands = self.familiarity, familiarity is None
        least = float(self.rescorer.familiar) if familiarity is None else familiarity
        sets = {index: offers for index, offers in enumerate(map(read_offers, records)) if offers}
        strange = {index for index, offers in sets.items() if known.of(offers) < least}
        own = {
            index: offers
            for index, offers in sets.items()
            if (index not in strange or (trust_brands and known.has_brand(offers))) and not known.is_new_kind(offers)
        }
        titles = {
            index: title
            for index, title in self._write(own, replace(request, n_best=1)).items()
            if index not in strange or (title.confidence or 0.0) >= SURE_OF_STRANGE_SET
        }
        if request.n_best > 1:  # a wider search of their own, so that asking for alternatives changes no title
            for index, wider in self._write({index: sets[index] for index in titles}, request).items():
                others = [text for text in (wider.text, *wider.alternatives) if text != titles[index].text]
                titles[index].alternatives = others[: request.n_best - 1]
        if left := {index: offers for index, offers in sets.items() if index not in titles}:
            titles.update(zip(left, hand_over(list(left.values()), request), strict=True))
        return [titles.get(index) or Title("", 0.0, ["no-title"]) for index in range(len(records))]

    def propose(self, sets: Mapping[int, Offers], n_best: int = 1) -> Iterator[tuple[int, Proposals]]:
        """Each set's index with the decoder's proposals, in no order. A set that gets none is left out."""
        indices, gathered = list(sets), [gather(offers, self.batcher.forms) for offers in sets.values()]
        longest = min(self.style.longest + 2, LONGEST_TITLE)
        beam_size = max(self.beam_size, n_best + 1)  # two hypotheses often give one title
        margin = MARGIN if n_best == 1 else ALTERNATIVES_MARGIN
        for places in by_length([len(one.forms) ** 2 for one in gathered], MOST_SETS, MOST_PAIRS):
            some = [gathered[place] for place in places]
            parts = by_length([len(one.forms) for one in some], MOST_SETS, ENCODED_AT_ONCE)  # which keeps their order
            batches = (self.batcher.batch([some[place] for place in part]) for part in parts)
            for place, found in zip(places, search(self.decoder, batches, beam_size, margin, longest), strict=True):
                if found.hypotheses:
                    yield indices[place], Proposals(gathered[place], found, self.style.additions)

    @torch.no_grad()
    def _write(self, sets: Mapping[int, Offers], request: Request) -> dict[int, Title]:
        proposed, written = self.propose(sets, request.n_best), {}
        while some := dict(islice(proposed, RESCORED_AT_ONCE)):
            choices = {index: _choices(proposals, request.max_chars) for index, proposals in some.items()}
            features = np.array([row for index in some for row in some[index].features(choices[index])], np.float32)
            estimates = self.rescorer.estimate(torch.as_tensor(features, device=self.rescorer.shift.device))
            unread = iter(estimates.tolist())
            for index, titles in choices.items():
                ranked = sorted([(next(unread), title) for title in titles], key=itemgetter(0), reverse=True)
                if title := self._title(some[index], ranked, request):
                    written[index] = title
        return written

    def _title(self, proposals: Proposals, ranked: list[tuple[float, Tokens]], request: Request) -> Title | None:
        candidates, limit = proposals.candidates, request.max_chars
        fitting = (
            (score, title)
            for score, title in ranked
            if (not limit or _length(candidates, title) <= limit) and candidates.allow(title)
        )
        confidence, best = next(fitting, (0.0, ()))
        if not best:
            return None
        title = Title(self._spell(candidates, best, limit), confidence, suggestions=self._suggestions(proposals, best))
        candidates.offers.flag(title, {candidates.forms[one].word.key for one in best})
        if (limit and _length(candidates, ranked[0][1]) > limit) or best not in proposals.titles:
            title.flags.append("shortened")
        if request.n_best > 1:
            title.alternatives = list(dict.fromkeys(self._spell(candidates, other, limit) for _, other in fitting))
        return title

    def _spell(self, candidates: Candidates, title: Tokens, limit: int | None) -> str:
        texts, listed = [candidates.forms[one].text for one in title], candidates.as_listed(title)
        text = self.style.write(texts, listed)
        return self.style.write(texts, listed, plain=True) if limit and len(text) > limit else text

    def _suggestions(self, proposals: Proposals, title: Tokens) -> list[str]:
        """The hypotheses with added words that are expected to be nearer the reference than the title is."""
        first, candidates = self.batcher.first_candidate, proposals.candidates
        known = (tuple(filter(None, tokens)) for tokens, _, _ in proposals.beliefs)  # without the unknown word
        scores = {tokens: proposals.expected_bleu(tokens) for tokens in known if min(tokens) < first}
        suggestions = []
        for tokens in sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_SUGGESTIONS]:
            pointed = [token - first for token in tokens if token > first]
            if scores[tokens] > proposals.expected_bleu(proposals.tokens(title)) and candidates.allow(pointed):
                listed = iter(candidates.as_listed(pointed))
                as_listed = [next(listed) if token > first else None for token in tokens]
                suggestions.append(self.style.write(proposals.words(tokens), as_listed))
        return suggestions


def _length(candidates: Candidates, title: Tokens) -> int:
    return sum(len(candidates.forms[one].text) + 1 for one in title) - 1


def _choices(proposals: Proposals, limit: int | None) -> list[Tokens]:
    """The titles. If some are too long, the plausible ones, each also cut where the search would have let it end."""
    candidates, least = proposals.candidates, PLAUSIBLE * max(proposals.titles.values())
    if not limit or all(_length(candidates, title) <= limit for title in proposals.titles):
        return list(proposals.titles)
    titles = [title for title, probability in proposals.titles.items() if probability >= least]
    for title in titles.copy():
        is_vital = candidates.forms[title[-1]].word.sense in candidates.offers.vital
        ending = title[-1:] if is_vital and proposals.found.may_start[title[-1]] else ()  # it stays
        body = title[: len(title) - len(ending)]
        while body and _length(candidates, body + ending) > limit and not candidates.forms[body[-1]].word.is_code:
            body = body[:-1]
            while body and not proposals.found.may_end[body[-1]]:
                body = body[:-1]
        if body and body + ending not in titles:
            titles.append(body + ending)
    return titles
