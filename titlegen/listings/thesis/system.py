"""The thesis's pipeline: filter the listings, decode their bigram graph, and re-score the candidates."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch

from data_prep.errors import UserError
from data_prep.records import Record
from titlegen.listings.thesis.features import FEATURES, Inputs, prefix_inputs, sequence_inputs
from titlegen.listings.thesis.graph import Floats, Forest, in_batches
from titlegen.listings.thesis.mmr import select_listings
from titlegen.listings.thesis.networks import Rescorer, TransitionEstimator
from titlegen.listings.thesis.regressors import REGRESSORS, Regressor
from titlegen.listings.thesis.settings import PAPER, ThesisSettings
from titlegen.listings.thesis.stack_decoder import Hypotheses, decode, distinct, listings_as_hypotheses, shortlist
from titlegen.system import Request, System, Title, Training

SCORED_AT_ONCE = 2048


class Thesis(System[ThesisSettings]):
    kinds = ("listings",)
    settings_type = ThesisSettings
    presets: ClassVar[dict[str, dict[str, Any]]] = {"paper": PAPER}
    needs_shared = True

    estimator: TransitionEstimator | Regressor
    rescorer: Rescorer | None = None

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        titles = []
        for batch in in_batches(records):
            forest = self.forest(batch)
            titles += _titles(forest, self.rescore(forest, self.candidates(forest)).best(request.n_best))
        return titles

    def forest(self, records: Sequence[Record]) -> Forest:
        settings = self.settings
        sets = [select_listings(record.listings, settings.mmr.share, settings.mmr.relevance) for record in records]
        embeds = settings.estimator.embeddings or settings.rescorer.model != "none"
        return Forest(sets, settings.position, settings.join_words, self.shared.embeddings.vectors if embeds else None)

    def decode(self, forest: Forest) -> Hypotheses:
        decoder = self.settings.decoder
        scorer = partial(_score, self.estimator.predictor(), self.estimator_inputs)
        return decode(forest, scorer, decoder.threshold, decoder.beam, decoder.max_words)

    def estimator_inputs(self, forest: Forest, hypotheses: Hypotheses) -> Inputs:
        return prefix_inputs(forest, hypotheses, self.settings.estimator.embeddings)

    def candidates(self, forest: Forest) -> Hypotheses:
        """What the title is chosen from."""
        decoder, source = self.settings.decoder, self.settings.rescorer.chooses_from
        assert decoder.length != "auto" and decoder.eos_restriction != "auto", "`fit` chooses these"
        parts = []
        if source != "listings":
            met = self.decode(forest)
            parts.append(shortlist(forest, met, decoder.length, decoder.eos_restriction, decoder.candidates))
        if source != "generated":
            parts.append(listings_as_hypotheses(forest, decoder.max_words))
        return distinct(Hypotheses.joined(parts)) if source == "both" else parts[0]

    def rescore(self, forest: Forest, candidates: Hypotheses) -> Hypotheses:
        if self.rescorer is None:
            return candidates
        return candidates.scored(_score(self.rescorer.predictor(), sequence_inputs, forest, candidates))

    def fit(self, training: Training) -> None:
        from titlegen.listings.thesis import fitting

        fitting.fit_estimator(self, training)
        fitting.choose_on_dev(self, training)
        fitting.fit_rescorer(self, training)

    def new_estimator(self) -> TransitionEstimator | Regressor:
        settings = self.settings.estimator
        if settings.model != "mlp":
            return REGRESSORS[settings.model]()
        torch.default_generator.manual_seed(settings.training.seed)
        features = len(FEATURES) + 2 * self.shared.embeddings.dimensions * settings.embeddings
        return TransitionEstimator(features, settings.hidden, settings.dropout)

    def new_rescorer(self) -> Rescorer | None:
        settings = self.settings.rescorer
        torch.default_generator.manual_seed(settings.training.seed)
        return None if settings.model == "none" else Rescorer(self.shared.embeddings.dimensions, settings)

    def save(self, folder: Path) -> None:
        (folder / "fixed.json").write_text(json.dumps(self.settings.fixed_by_training()))
        self.estimator.save(folder / "estimator.safetensors")
        if self.rescorer is not None:
            self.rescorer.save(folder / "rescorer.safetensors")

    def load(self, folder: Path) -> None:
        trained, decoder = json.loads((folder / "fixed.json").read_bytes()), self.settings.decoder
        changed = [key for key, value in self.settings.fixed_by_training().items() if trained.get(key) != value]
        changed += [f"decoder.{key}=auto" for key, value in decoder if value == "auto"]
        if changed:
            raise UserError(f"{changed[0]}: this takes effect only in training; leave it out, or train a new model")
        self.estimator, self.rescorer = self.new_estimator(), self.new_rescorer()
        self.estimator.load(folder / "estimator.safetensors")
        if self.rescorer is not None:
            self.rescorer.load(folder / "rescorer.safetensors")


def _score(
    predict: Callable[[Inputs], Floats],
    inputs: Callable[[Forest, Hypotheses], Inputs],
    forest: Forest,
    hypotheses: Hypotheses,
) -> Floats:
    scores, by_length = np.empty(len(hypotheses)), np.argsort(hypotheses.lengths, kind="stable")
    for start in range(0, len(hypotheses), SCORED_AT_ONCE):
        chunk = by_length[start : start + SCORED_AT_ONCE]
        scores[chunk] = predict(inputs(forest, hypotheses[chunk]))
    return scores


def _titles(forest: Forest, ranked: Hypotheses) -> list[Title]:
    titles = [Title("") for _ in forest.sets]  # a set with no word has no hypothesis
    rows = zip(ranked.owners.tolist(), forest.targets[ranked.paths].tolist(), ranked.scores.clip(0, 1), strict=True)
    for owner, group in groupby(rows, key=lambda row: row[0]):
        _, paths, scores = zip(*group, strict=True)
        best, *others = (forest.spell(owner, nodes) for nodes in paths)
        titles[owner] = Title(best, float(scores[0]), alternatives=others)
    return titles
