"""From sets of offers to titles: weigh the words, propose titles, choose one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from titlegen.listings.consensus import networks
from titlegen.listings.consensus.drafts import Drafts, make_drafts
from titlegen.listings.consensus.evidence import evidence
from titlegen.listings.consensus.junctions import Junctions, find_junctions
from titlegen.listings.consensus.networks import Beliefs, Weights, sigmoid
from titlegen.listings.consensus.search import FITTED, FULLEST, USUAL_LENGTH, WHOLE, search
from titlegen.listings.consensus.summaries import EXPECTED_BLEU, IS_LONG, LACKS_VITAL, RECALL, UNNAMED, summarise
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.wording import Spell, title_text
from titlegen.listings.offers import Offers
from titlegen.system import Request, Title

WEIGHTS = Path(__file__).with_name("weights.safetensors")
AT_ONCE = 512  # sets; their arrays then stay in the processor's cache
UNSURE = 0.5  # below this, a title is more likely unfit than fit
# A checklist cannot see a broken phrase, and forgives a long title, so those count against the estimates.
GARBLED, JUNCTION, LONG = 2.0, 0.015, 0.25
WORTHS = np.array([1, 0.5], np.float32)  # of the two estimates: that it can be published, and its BLEU-2
SAYING, NAMING = 2.0, 0.3  # under a tight limit: the share of the wanted words, and each of maker, kind and model
RULE = 10.0  # outweighs any estimate

Worded = tuple[str, list[int], float]  # a candidate's text, its rows, and the chance that it can be published


@dataclass
class Proposals:
    drafts: Drafts
    kept: Array  # [candidates, places]
    features: Array  # [candidates, drafts, features]
    junctions: Junctions

    def rows(self, candidate: int, draft: int) -> list[int]:
        start, end = self.drafts.starts[draft : draft + 2]
        return list(self.drafts.rows[start:end][self.kept[candidate, start:end]].tolist())


def propose(table: Table, beliefs: Beliefs, limit: int | None = None) -> Proposals:
    drafts = make_drafts(table, beliefs)
    kept = search(drafts, beliefs, limit)
    return Proposals(drafts, kept, summarise(drafts, beliefs, kept), find_junctions(drafts, beliefs, kept))


@dataclass(frozen=True)
class Writer:
    weights: Weights
    details: bool = False  # prefer the fullest title, however long
    # What a house style changes:
    restyle: Callable[[Table, Array, Array], Beliefs] | None = None  # from the rows' states and logits
    likeness: float = 0.0  # how much more the expected BLEU-2 counts
    spell: Spell | None = None

    def write(self, sets: Sequence[Offers], request: Request) -> list[Title]:
        parts = (sets[start : start + AT_ONCE] for start in range(0, len(sets), AT_ONCE))
        return [title for part in parts for title in self.titles(Table.of(part), request)]

    def read(self, table: Table) -> tuple[Array, Array]:
        """Each row's state, and the logits of its beliefs."""
        states = networks.word_states(self.weights, evidence(table), networks.numpy_pooling)
        return states, networks.word_logits(self.weights, states)

    def believe(self, table: Table) -> Beliefs:
        states, logits = self.read(table)
        return self.restyle(table, states, logits) if self.restyle else Beliefs(*sigmoid(logits.T.copy()))

    def titles(self, table: Table, request: Request) -> Iterator[Title]:
        proposals = propose(table, self.believe(table), request.max_chars)
        sets, logits = proposals.drafts.sets, networks.title_logits(self.weights, proposals.features)
        chances, merit = (
            sigmoid(networks.calibrated(self.weights, logits[..., 0])),
            self._merit(proposals, logits, request.max_chars),
        )
        bounds = sets.searchsorted(range(len(table.sets) + 1)) * len(merit)
        is_unsure = chances.T.ravel()[_ranked(merit, sets)[bounds[:-1]]] < UNSURE
        if not self.details:
            merit[:FITTED] += RULE * is_unsure[sets] * (1 - proposals.features[:FITTED, :, IS_LONG])
        ranked = _ranked(merit, sets)

        def worded(number: int) -> Iterator[Worded]:
            for place, choice in enumerate(ranked[bounds[number] : bounds[number + 1]].tolist()):
                draft, candidate = divmod(choice, len(merit))
                if not place or merit[candidate, draft] > -RULE:
                    rows = proposals.rows(candidate, draft)
                    yield title_text(table, number, rows, self.spell), rows, float(chances[candidate, draft])

        for number, unsure in enumerate(is_unsure.tolist()):
            yield _title(table, number, worded(number), unsure, request)

    def _merit(self, proposals: Proposals, logits: Array, limit: int | None) -> Array:
        """[candidates, drafts]: the chance that it can be published, and to a lesser degree its expected BLEU-2."""
        features, table = proposals.features, proposals.drafts.table
        merit = sigmoid(logits) @ WORTHS + self.likeness * features[..., EXPECTED_BLEU]
        junctions = proposals.junctions
        costs = JUNCTION + GARBLED * np.logaddexp(0, networks.junction_logits(self.weights, junctions.features))
        merit -= np.bincount(junctions.titles, costs[junctions.uses], merit.size).reshape(merit.shape)
        merit -= LONG * features[..., IS_LONG]
        merit -= 3 * RULE * features[..., LACKS_VITAL]
        if limit and limit < USUAL_LENGTH:  # where nothing that fits is complete, the estimates are all near zero
            merit += SAYING * features[..., RECALL] - NAMING * features[..., UNNAMED].sum(2)
        if self.details:
            merit[FULLEST] += RULE
        elif not self.restyle:  # one seller's word is all there is to go by
            is_alone = (np.diff(table.set_starts) == 1)[proposals.drafts.sets]
            merit[WHOLE] += RULE * is_alone * (1 - features[WHOLE, :, IS_LONG])
        return merit


def _ranked(merit: Array, sets: Array) -> Array:
    """Set by set, its choices from the best, each as `draft * candidates + candidate`."""
    return np.lexsort((-merit.T.ravel(), sets.repeat(len(merit))))


def _title(table: Table, number: int, worded: Iterable[Worded], is_unsure: bool, request: Request) -> Title:
    """The best that fits the limit, and the next ones as its alternatives."""
    title = Title("", 0.0)
    for text, rows, chance in worded:
        if request.max_chars and len(text) > request.max_chars:
            title.flags = title.flags if title.text else ["shortened"]
        elif text and not title.text:
            title.text, title.confidence = text, chance
            title.flags += ["unsure"] * is_unsure
            table.sets[number].flag(title, {table.words[row].key for row in rows})
        elif text and text != title.text and text not in title.alternatives:
            title.alternatives.append(text)
        if title.text and len(title.alternatives) == request.n_best - 1:
            break
    return title


@cache
def shipped_weights() -> Weights:
    return load_file(WEIGHTS)
