"""From sets of offers to titles: weigh the words, propose titles, choose one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from titlegen.listings.consensus import networks
from titlegen.listings.consensus.drafts import Drafts, make_drafts
from titlegen.listings.consensus.evidence import evidence
from titlegen.listings.consensus.networks import Beliefs, Weights
from titlegen.listings.consensus.search import TRIMMED, USUAL_LENGTH, WHOLE, lengths, search
from titlegen.listings.consensus.summaries import summarise
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.wording import title_text
from titlegen.listings.offers import Offers
from titlegen.system import Request, Title

WEIGHTS = Path(__file__).with_name("weights.safetensors")
AT_ONCE = 256  # sets; their arrays then stay in the processor's cache
UNSURE = 0.3

Restyle = Callable[[Table, Array, Beliefs], Beliefs]  # from the rows' states and beliefs


@dataclass
class Proposals:
    drafts: Drafts
    beliefs: Beliefs
    kept: Array  # [candidates, places]
    features: Array  # [candidates, drafts, features]

    def rows(self, candidate: int, draft: int) -> list[int]:
        start, end = self.drafts.starts[draft : draft + 2]
        return self.drafts.rows[start:end][self.kept[candidate, start:end]].tolist()  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Writer:
    weights: Weights
    restyle: Restyle | None = None

    def believe(self, table: Table) -> tuple[Array, Beliefs]:
        states = networks.word_states(self.weights, evidence(table), networks.numpy_pooling)
        return states, Beliefs(*networks.sigmoid(networks.word_logits(self.weights, states).T.copy()))

    def propose(self, table: Table, limit: int | None = None) -> Proposals:
        states, beliefs = self.believe(table)
        beliefs = self.restyle(table, states, beliefs) if self.restyle else beliefs
        drafts = make_drafts(table, beliefs)
        kept = search(drafts, beliefs, limit)
        return Proposals(drafts, beliefs, kept, summarise(drafts, beliefs, kept))

    def write(self, sets: Sequence[Offers], request: Request) -> list[Title]:
        parts = (sets[start : start + AT_ONCE] for start in range(0, len(sets), AT_ONCE))
        return [title for part in parts for title in self._write(Table.of(part), request)]

    def _write(self, table: Table, request: Request) -> Iterator[Title]:
        proposals = self.propose(table, request.max_chars)
        drafts = proposals.drafts
        chances, bleus = np.moveaxis(networks.sigmoid(networks.title_logits(self.weights, proposals.features)), 2, 0)
        length = lengths(drafts, proposals.kept)
        merit = np.where(length > 0, chances + bleus, -np.inf)
        firsts = drafts.sets.searchsorted(np.arange(len(table.sets) + 1))
        is_unsure = (np.maximum.reduceat(chances.max(0), firsts[:-1]) < UNSURE)[drafts.sets]
        is_alone = (np.diff(table.set_starts) == 1)[drafts.sets] & (length[WHOLE] <= USUAL_LENGTH)
        merit[WHOLE] += 10 * is_alone
        merit[: TRIMMED + 1] += 5 * is_unsure
        order = np.lexsort((-merit.T.ravel(), drafts.sets.repeat(len(merit))))
        for number, offers in enumerate(table.sets):
            ranked = order[firsts[number] * len(merit) : firsts[number + 1] * len(merit)]
            title, seen = Title("", 0.0), set()
            for one in ranked:
                draft, candidate = divmod(int(one), len(merit))
                rows = proposals.rows(candidate, draft)
                text = title_text(table, number, rows, offers.language) if rows else ""
                if not text or text in seen:
                    continue
                seen.add(text)
                if request.max_chars and len(text) > request.max_chars:
                    title.flags = title.flags if title.text else ["shortened"]
                elif title.text:
                    title.alternatives.append(text)
                else:
                    title.text, title.confidence = text, float(chances[candidate, draft])
                    title.flags += ["unsure"] * bool(is_unsure[draft])
                    offers.flag(title, {table.words[row].key for row in rows})
                if title.text and len(title.alternatives) == request.n_best - 1:
                    break
            yield title


@cache
def shipped_weights() -> Weights:
    return load_file(WEIGHTS)
