"""`copy`, the default trained system for slots."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import torch
from pydantic import Field, PositiveInt

from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings
from nmt.batching import Examples, by_length
from nmt.checkpoints import load_weights, save_weights
from nmt.hardware import default_device, use_all_cores
from nmt.training import TrainingSettings, train
from titlegen.slots.copy.connectors import SPACE, Piece, joins, render
from titlegen.slots.copy.features import Featurizer, frequent_features
from titlegen.slots.copy.network import Network, NetworkSettings
from titlegen.slots.copy.rescorer import Rescorer
from titlegen.slots.copy.search import BATCH_SIZE, Proposal, search
from titlegen.slots.copy.style import MOST_VALUES, Style, slot_of
from titlegen.slots.grammar import GrammarSettings
from titlegen.slots.page import Attribute, Page, PageReader
from titlegen.slots.rules.system import Rules, RulesSettings
from titlegen.slots.shortening import Render, Selection, shorten_titles
from titlegen.system import Request, System, Title, Training


class CopySettings(Settings):
    network: NetworkSettings = NetworkSettings()
    training: TrainingSettings = TrainingSettings(
        epochs=8, min_steps=200, batch_size=128, learning_rate=0.004, evaluations=4
    )
    balance: float = Field(0.5, ge=0, le=1)  # 1 draws each language equally often, 0 each title
    min_feature_count: PositiveInt = 3
    max_features: PositiveInt = 50_000
    beam_size: PositiveInt = 4
    rescore: bool = False
    grammar: GrammarSettings = GrammarSettings()


class Copy(System[CopySettings]):
    kinds = ("slots",)
    settings_type = CopySettings
    needs_shared = True
    can_adapt = True

    def __init__(self, settings: CopySettings) -> None:
        super().__init__(settings)
        self._rules = Rules(RulesSettings(grammar=settings.grammar))
        self._rescorer = Rescorer()

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        pages = list(map(self._read, records))
        titles: list[Title] = []
        renders: list[Render] = []
        for page, proposals in zip(pages, self._propose(pages, request.n_best), strict=True):
            title, render_part = self._choose(page, proposals, request.n_best)
            titles.append(title)
            renders.append(render_part)
        if request.max_chars is not None:
            shorten_titles(titles, pages, renders, request.max_chars)
        return titles

    def _read(self, record: Record) -> Page:
        page = self._reader.read(record)
        if self._silent:
            said = [item for item in page.attributes if slot_of(page.lang, item) not in self._silent]
            page.attributes = said or page.attributes
        return page

    def _is_known(self, page: Page, attribute: Attribute) -> bool:
        return (page.lang, attribute.role) in self._roles

    def _propose(self, pages: Sequence[Page], n_best: int) -> list[list[Proposal]]:
        """None for a page that is too unlike those that the network learned from."""
        known = [[item for item in page.attributes if self._is_known(page, item)] for page in pages]
        fitting = [
            index
            for index, page in enumerate(pages)
            if len(page.attributes) < 2 * len(known[index]) + 1 <= 2 * MOST_VALUES + 1 and known[index]
        ]
        values = [self._featurizer.values(pages[index], known[index]) for index in fitting]
        beam_size = self.settings.beam_size
        count = max(n_best, beam_size if self.settings.rescore else 1)
        found = dict(zip(fitting, search(self._network, self._featurizer, values, beam_size, count), strict=True))
        return [found.get(index, []) for index in range(len(pages))]

    def _choose(self, page: Page, proposals: Sequence[Proposal], n_best: int) -> tuple[Title, Render]:
        if not proposals:
            title = self._rules.write(page, n_best)
            title.confidence = self._rescorer.confidence(0.0) if title.text else None
            title.flags += ["fallback"] * bool(title.text)
            return title, partial(self._rules.render, page)
        unknown = [item for item in page.attributes if not self._is_known(page, item)]
        drafts = [self._add_unknown(page, pieces, unknown) if unknown else pieces for pieces, _ in proposals]
        candidates = [
            (render(pieces), math.exp(proposal.log_probability))
            for pieces, proposal in zip(drafts, proposals, strict=True)
        ]
        order = self._rescorer.rank(candidates) if self.settings.rescore else range(len(candidates))
        best, *others = dict.fromkeys(candidates[place][0] for place in order)
        confidence = self._rescorer.confidence(candidates[order[0]][1] / (1 + len(unknown)))
        title = Title(best, confidence, page.flags + ["unknown-slot"] * bool(unknown), others[: n_best - 1])
        return title, partial(_render_part, drafts[order[0]])

    def _add_unknown(self, page: Page, pieces: Sequence[Piece], unknown: Sequence[Attribute]) -> list[Piece]:
        """Slots that no title showed get the grammar's wording: before the category if it puts them there, else last."""
        wording = self._rules.wordings.of(page)
        pieces = list(pieces)
        for attribute in sorted(unknown, key=lambda item: wording.rank(wording.phrase(item, None).place)):
            phrase = wording.phrase(attribute, None)
            piece = Piece(attribute, SPACE, f"{phrase.prefix} {phrase.text}".lstrip())
            heads = [place for place, other in enumerate(pieces) if other.attribute == page.head]
            if wording.rank(phrase.place) < wording.rank("category") and (heads or attribute.is_brand):
                pieces.insert(0 if attribute.is_brand else heads[0], piece)
            else:
                pieces.append(piece if phrase.prefix else piece._replace(connector=", "))
        return pieces

    def fit(self, training: Training) -> None:
        from titlegen.slots.copy.examples import AlignedTitles, reading_habits, write_examples

        settings, scratch, wordings = self.settings, training.scratch, self._rules.wordings
        earlier = self._featurizer.style if training.adapting else Style()
        shown, repeats = reading_habits(training.train, self._rules.grammars)
        reader = PageReader(self._rules.grammars, {*earlier.shown, *shown}, repeats)
        titles = AlignedTitles(training.train, reader, wordings, scratch / "aligned.arrow")
        if not len(titles):
            raise UserError("no training title holds a value of its own slots; check which column is the `title`")
        style = earlier.extended(titles.counter.style(shown, repeats))
        fewest = min(settings.min_feature_count, 1 + len(titles) // 1000)
        known = self._featurizer.vocabulary if training.adapting else []
        vocabulary = frequent_features(titles.feature_counts(style), known, fewest, settings.max_features)

        weights = self._network.state_dict() if training.adapting else None
        torch.manual_seed(settings.training.seed)
        self._build(style, vocabulary)
        if weights:
            self._network.start_from(weights)
        examples = write_examples(titles, self._featurizer, settings.balance, scratch / "examples.arrow")
        dev_titles = AlignedTitles(training.dev, reader, wordings, scratch / "aligned-dev.arrow")
        dev = write_examples(
            dev_titles if len(dev_titles) else titles, self._featurizer, 0, scratch / "examples-dev.arrow"
        )
        train(self._network, examples, partial(self._dev_score, dev), settings.training, training.checkpoints / "copy")
        self._rescorer = self._learn_rescorer(training.dev)

    def _dev_score(self, dev: Examples) -> float:
        """The mean probability of a reference. Unlike BLEU, it tells checkpoints apart on a handful of titles."""
        device, total = self._network.start.device, 0.0
        for indices in by_length(dev.lengths, BATCH_SIZE):
            batch = {name: tensor.to(device) for name, tensor in dev.collate(np.array(indices)).items()}
            total += self._network.log_likelihoods(**batch).exp().sum().item()
        return total / len(dev.lengths)

    def _learn_rescorer(self, dev: Sequence[Record]) -> Rescorer:
        records = list(dev)
        proposed = self._propose(list(map(self._read, records)), self.settings.beam_size)
        pages = [
            [(render(pieces), math.exp(score)) for pieces, score in proposals] for proposals in proposed if proposals
        ]
        return Rescorer.learn(
            pages, [record.references for record, proposals in zip(records, proposed, strict=True) if proposals]
        )

    def _build(self, style: Style, vocabulary: Sequence[str]) -> None:
        embeddings = self.shared.embeddings
        self._reader = PageReader(self._rules.grammars, style.shown, style.repeats)
        self._featurizer = Featurizer(style, vocabulary, embeddings, self._rules.wordings)
        self._network = Network(self.settings.network, len(vocabulary), style.connectors, embeddings.dimensions)
        self._silent = set(style.silent)
        self._roles = {tuple(role.rsplit(" ", 1)) for role in style.roles}
        self.languages = frozenset(lang for lang, _ in self._roles) | set(self._rules.grammars.languages)

    def save(self, folder: Path) -> None:
        learned = {
            "style": asdict(self._featurizer.style),
            "rescorer": asdict(self._rescorer),
            "features": self._featurizer.vocabulary,
        }
        (folder / "copy.json").write_text(json.dumps(learned))
        save_weights(self._network, folder / "copy.safetensors")

    def load(self, folder: Path) -> None:
        use_all_cores()
        learned = json.loads((folder / "copy.json").read_bytes())
        self._build(Style(**learned["style"]), learned["features"])
        self._rescorer = Rescorer(**learned["rescorer"])
        load_weights(self._network, folder / "copy.safetensors")
        self._network.to(default_device()).eval()


def _render_part(pieces: Sequence[Piece], kept: Selection) -> str:
    """The title with some values only. A list that lost its start, or a hyphen its partner, ends in a plain space."""
    part: list[Piece] = []
    follows = False
    for attribute, connector, text in pieces:
        if attribute in kept:
            is_orphan = not follows and (joins(connector) or SPACE not in connector)
            is_cut = kept[attribute] != attribute.text
            part.append(Piece(attribute, SPACE if is_orphan else connector, kept[attribute] if is_cut else text))
        follows = attribute in kept
    return render(part)
