"""A trained network with its house style: from records to titles."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from data_prep.corpora.embeddings import Embeddings
from data_prep.errors import UserError
from data_prep.records import Record
from nmt.checkpoints import load_weights, save_weights
from nmt.hardware import default_device
from titlegen.slots.copy.connectors import SPACE, Piece, render
from titlegen.slots.copy.drafts import add_unknown, render_part
from titlegen.slots.copy.ensemble import Ensemble
from titlegen.slots.copy.features import Featurizer
from titlegen.slots.copy.fixed_phrases import FixedPhrase, with_phrases
from titlegen.slots.copy.rescorer import Candidate, Rescorer
from titlegen.slots.copy.search import Proposal, search
from titlegen.slots.copy.settings import CopySettings
from titlegen.slots.copy.style import MOST_VALUES, Style, role_of, slot_of
from titlegen.slots.page import Attribute, Page, PageReader
from titlegen.slots.rules.system import Rules
from titlegen.slots.shortening import Render
from titlegen.system import Title


class Written(NamedTuple):
    title: Title
    page: Page
    render: Render  # for shortening, in which the fixed phrases go first


class Writer:
    def __init__(
        self, settings: CopySettings, rules: Rules, embeddings: Embeddings, style: Style, vocabulary: Sequence[str]
    ) -> None:
        self.style = style
        self.featurizer = Featurizer(style, vocabulary, embeddings, rules.wordings)
        self.network = Ensemble(settings.network, len(vocabulary), style.connectors, embeddings.dimensions)
        self.rescorer = Rescorer()
        self._settings = settings
        self._rules = rules
        self._reader = PageReader(rules.grammars, style.shown, style.repeats, style.languages, style.browses)
        self._silent, self._roles = set(style.silent), set(style.roles)

    def write(self, records: Sequence[Record], n_best: int) -> list[Written]:
        pages = list(map(self.read, records))
        proposed = self.propose(pages, max(n_best, self._settings.beam_size if self._settings.rescore else 1))
        return [self._choose(page, proposals, n_best) for page, proposals in zip(pages, proposed, strict=True)]

    def read(self, record: Record) -> Page:
        page = self._reader.read(record)
        if self._silent:
            said = [item for item in page.attributes if slot_of(page.lang, item) not in self._silent]
            page.attributes = said or page.attributes
        return page

    def propose(self, pages: Sequence[Page], count: int) -> list[list[Proposal]]:
        """Each page's likeliest titles; none where it is too unlike the pages that the network learned from."""
        familiar = {}
        for index, page in enumerate(pages):
            known = [attribute for attribute in page.attributes if self._knows(page, attribute)]
            knows_most = 2 * len(known) >= len(page.attributes) and page.head in (None, *known)
            if knows_most and 0 < len(known) <= MOST_VALUES:
                familiar[index] = self.featurizer.values(page, known)
        found = search(self.network, self.featurizer, list(familiar.values()), self._settings.beam_size, count)
        by_index = dict(zip(familiar, found, strict=True))
        return [by_index.get(index, []) for index in range(len(pages))]

    def _knows(self, page: Page, attribute: Attribute) -> bool:
        return role_of(page.lang, attribute) in self._roles

    def _choose(self, page: Page, proposals: Sequence[Proposal], n_best: int) -> Written:
        phrases = self.style.phrases.get(page.lang, ())
        if not proposals:
            title = self._rules.write(page, n_best)
            if title.text:
                title.confidence = self.rescorer.confidence(0.0)
                title.flags.append("fallback")
                whole = page.head or page.attributes[0]
                title.text, *title.alternatives = (
                    render(with_phrases([Piece(whole, SPACE, text)], phrases))
                    for text in (title.text, *title.alternatives)
                )
            return Written(title, page, partial(self._rules.render, page))
        if unknown := [attribute for attribute in page.attributes if not self._knows(page, attribute)]:
            wording, doubt = self._rules.wordings.of(page), math.log(1 + len(unknown))
            proposals = [
                Proposal(add_unknown(pieces, unknown, page, wording), score - doubt) for pieces, score in proposals
            ]
        candidates = as_candidates(proposals, phrases)
        order = self.rescorer.rank(candidates) if self._settings.rescore else range(len(candidates))
        best, *others = dict.fromkeys(candidates[place][0] for place in order)
        confidence = self.rescorer.confidence(candidates[order[0]][1])
        flags = page.flags + self._rules.doubts(page) + ["unknown-slot"] * bool(unknown)
        title = Title(best, confidence, flags, others[: n_best - 1])
        return Written(title, page, partial(render_part, proposals[order[0]].pieces, capitalize=bool(phrases)))

    def save(self, path: Path) -> None:
        learned = {
            "style": asdict(self.style),
            "rescorer": asdict(self.rescorer),
            "features": self.featurizer.vocabulary,
        }
        path.with_suffix(".json").write_text(json.dumps(learned))
        save_weights(self.network, path.with_suffix(".safetensors"))

    @classmethod
    def load(cls, settings: CopySettings, rules: Rules, embeddings: Embeddings, path: Path) -> Self:
        learned = json.loads(path.with_suffix(".json").read_bytes())
        writer = cls(settings, rules, embeddings, Style(**learned["style"]), learned["features"])
        writer.rescorer = Rescorer(**learned["rescorer"])
        try:
            load_weights(writer.network, path.with_suffix(".safetensors"))
        except RuntimeError:
            raise UserError("network: a trained model keeps its sizes; leave those settings out") from None
        writer.network.to(default_device()).eval()
        return writer


def as_candidates(proposals: Sequence[Proposal], phrases: Sequence[FixedPhrase]) -> list[Candidate]:
    return [(render(with_phrases(pieces, phrases)), math.exp(log_probability)) for pieces, log_probability in proposals]
