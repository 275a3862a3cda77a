"""Groups grow in rounds. Two merge if each is the other's likeliest match, and are then compared anew as one."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from titlegen.grouping import networks
from titlegen.grouping.comparison import Comparer, Comparison, search_weights, term_traits
from titlegen.grouping.context import HOPELESS, Links, best_at_ends, context, surroundings
from titlegen.grouping.corrections import corrections
from titlegen.grouping.groups import Groups
from titlegen.grouping.links import cosines, distinct, in_chunks, keys, nearest, unit_rows
from titlegen.grouping.siblings import are_siblings
from titlegen.grouping.terms import Array, Pile

SURE_ENOUGH = 0.33  # under a half, since the training piles have more siblings than real ones
CERTAIN = 0.97  # a group may take part in many such merges in one round
AS_GOOD = 0.03  # a link this near to the best of its ends needs no round of its own
ROUNDS = 25
SAME_SELLER = -3.0  # added to the log odds: a seller seldom lists a product twice
FITS = 0.3  # the share of an offer's terms that another may lack, and still be what it means


class Merger:
    """Training replaces the public steps, to watch what the networks are asked."""

    def __init__(
        self, pile: Pile, weights: networks.Weights, groups: Groups, sellers: csr_array | None = None, workers: int = 1
    ) -> None:
        self.groups = groups
        self._pile, self._weights, self._sellers, self._workers = pile, weights, sellers, workers
        self._comparer = Comparer(pile)
        self._fitting = np.zeros((0, 2), np.int32)  # an offer, and one that says nearly all that it does

    def run(self, sure_enough: float = SURE_ENOUGH) -> None:
        if not self._pile.says.nnz:
            return
        links = self._first_links()
        self._fitting = np.concatenate(
            [links.ends[links.lacking[:, 0, 0] < FITS], links.ends[links.lacking[:, 1, 0] < FITS, ::-1]]
        )
        links = links.where(links.likeness > HOPELESS)
        for number in range(ROUNDS):
            if not len(links.ends):
                return
            chances = self._chances(links)
            threshold = max(sure_enough, 0.9 - number / 10)  # the surest first, so that they inform the rest
            self._merge(links, chances, threshold)
            if (changed := self.groups.settle()).any():
                links = self._renewed(links, changed)
            elif threshold == sure_enough:
                self.groups.doubt_singles(links.ends, chances)
                return

    def fitted_groups(self) -> Array:
        """After `run`: for each offer, how many groups beside its own have an offer that says nearly all it does."""
        offers, others = self._fitting[:, 0], self.groups.of[self._fitting[:, 1]]
        pairs = np.unique(np.column_stack([offers, others])[self.groups.of[offers] != others], axis=0)
        return np.bincount(pairs[:, 0], minlength=self._pile.size)

    def learn_terms(self, traits: Array) -> None:
        self._channels = np.concatenate(
            [networks.term_weights(self._weights, some.astype(np.float32)) for some in in_chunks(traits)]
        )

    def likeness(self, comparison: Comparison, ends: Array) -> Array:
        said, missing = (np.array([side @ self._channels for side in both]) for both in comparison[:2])
        agreed = np.array([side.power(3) @ self._channels for side in comparison.missing])
        return expit(networks.likeness_logits(self._weights, said, missing, agreed, comparison.sides, comparison.pair))

    def verdict(self, features: Array, ends: Array) -> Array:
        """Log odds."""
        return np.concatenate([networks.verdict_logits(self._weights, some) for some in in_chunks(features)])

    def correction(self, links: Links, traits: Array) -> Array | float:
        return corrections(links, traits)

    def _first_links(self) -> Links:
        vectors = unit_rows(self._pile.says, search_weights(self._pile))
        pairs = nearest(vectors, self._workers)
        closeness, ends = cosines(vectors, pairs), self.groups.of[pairs]
        del vectors
        is_apart = (ends[:, 0] != ends[:, 1]) & ~self.groups.may_merge(ends)
        is_sibling = np.zeros_like(is_apart)
        is_sibling[~is_apart] = are_siblings(self._pile, pairs[~is_apart])
        self.groups.keep_apart(pairs[is_sibling])
        is_apart |= is_sibling
        self.learn_terms(term_traits(self._pile, pairs[~is_apart], closeness[~is_apart], pairs[is_sibling]))
        allowed = distinct(ends[~is_apart & (ends[:, 0] != ends[:, 1])])[0]
        links = self._scored(allowed[~np.isin(keys(allowed), keys(ends[is_sibling]))])

        matched = (self.groups.sizes > 1).astype(np.float32)
        np.maximum.at(matched, links.ends.ravel(), links.likeness.repeat(2))
        self._surroundings = surroundings(self._pile, pairs, closeness, is_apart, is_sibling, matched[self.groups.of])
        return links

    def _scored(self, ends: Array, support: Array | None = None) -> Links:
        members = self.groups.members()

        def score(some: Array) -> Array:
            found = self._comparer.compare(members, some)
            return np.column_stack([self.likeness(found, some), found.pair[:, :2], *found.sides[:, :, :5]])

        with ThreadPoolExecutor(self._workers) as threads:
            table = np.concatenate([np.zeros((0, 13), np.float32), *threads.map(score, in_chunks(ends))])
        likeness, cosine, codes = table[:, :3].T
        support = np.column_stack([np.ones_like(likeness), likeness, likeness]) if support is None else support
        return Links(ends, likeness, cosine, codes, table[:, 3:].reshape(-1, 2, 5), support)

    def _chances(self, links: Links) -> Array:
        members = self.groups.members()
        traits = members @ self._surroundings
        logits = self.verdict(context(links, self.groups.sizes, self.groups.cohesion, traits), links.ends)
        logits += self.correction(links, traits)
        if self._sellers is not None:
            sellers = (members @ self._sellers).sign()
            fewer = np.diff(sellers.indptr)[links.ends].min(axis=1)
            logits += SAME_SELLER * cosines(sellers, links.ends) / fewer.clip(min=1)
        return expit(logits)

    def _merge(self, links: Links, chances: Array, threshold: float) -> None:
        is_best = chances >= best_at_ends(links.ends, chances).max(axis=1) - AS_GOOD
        chosen = np.flatnonzero((chances >= threshold) & (is_best | (chances >= CERTAIN)))
        for some in in_chunks(chosen[np.argsort(-chances[chosen], kind="stable")]):
            columns = (links.ends[some].tolist(), chances[some].tolist(), links.likeness[some].tolist())
            for ends, sure, likeness in zip(*columns, strict=True):
                if not any(map(self.groups.has_merged, ends)):
                    self.groups.join(ends, sure, likeness)  # `may_merge` has allowed every link
                elif sure >= CERTAIN:
                    self.groups.merge(ends, sure, likeness)

    def _renewed(self, links: Links, changed: Array) -> Links:
        """With the links of merged groups joined, and scored again."""
        is_stale: Any = changed[links.ends].any(axis=1)
        stale = links.where(is_stale)
        ends, places = distinct(self.groups.of[stale.ends])
        support = np.zeros((len(ends), 3), np.float32)
        np.add.at(support[:, :2], places, stale.support[:, :2])
        np.maximum.at(support[:, 2], places, stale.support[:, 2])
        allowed = self.groups.may_merge(ends)
        fresh = self._scored(ends[allowed], support[allowed])
        return Links(
            *map(np.concatenate, zip(links.where(~is_stale), fresh.where(fresh.likeness > HOPELESS), strict=True))
        )
