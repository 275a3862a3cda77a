"""Fit the networks to the links that the merger meets in piles whose products are known."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from scipy.special import logit
from torch import Tensor, nn
from torch.nn import functional

from nmt.batching import Examples
from nmt.training import TrainingSettings, train
from titlegen.grouping import networks
from titlegen.grouping.comparison import Comparison
from titlegen.grouping.context import Links
from titlegen.grouping.groups import Groups
from titlegen.grouping.lessons import Lesson
from titlegen.grouping.merging import Merger
from titlegen.grouping.networks import Weights
from titlegen.grouping.terms import Array

CHANNELS, WIDTH = 12, 48
EXPLORED = 0.3  # a little below the default, so that the networks see the groups that a mistake makes
RAREST = 0.08  # how often the easiest link is drawn, beside the hardest
LIKENESS_TRAINING = TrainingSettings(
    max_steps=7000, batch_size=384, learning_rate=0.01, weight_decay=0.05, evaluations=1, precision="fp32"
)
FIRST_TRAINING = LIKENESS_TRAINING.model_copy(update={"max_steps": 1000})  # only to meet better groups
VERDICT_TRAINING = LIKENESS_TRAINING.model_copy(update={"batch_size": 1024, "max_steps": 8000})


@dataclass
class _Seen:
    """What a network was asked, in pieces."""

    inputs: list[Any] = field(default_factory=list)
    labels: list[Array] = field(default_factory=list)
    weights: list[Array] = field(default_factory=list)
    rates: list[Array] = field(default_factory=list)  # most links are easy: those are drawn seldom, and count more


class _Watcher(Merger):
    """Notes each question with its true answer. Until a network has weights, it passes on the cosine."""

    def __init__(self, lesson: Lesson, weights: Weights, seen: _Seen, traits: list[Array] | None = None) -> None:
        super().__init__(lesson.pile, weights, Groups(lesson.pile.claims))
        self._lesson, self._seen, self._traits = lesson, seen, traits

    def learn_terms(self, traits: Array) -> None:
        if self._traits is not None:
            self._first_term = sum(map(len, self._traits))
            self._traits.append(traits)
        if self._weights:
            super().learn_terms(traits)

    def likeness(self, comparison: Comparison, ends: Array) -> Array:
        answers = super().likeness(comparison, ends) if self._weights else comparison.pair[:, 0]
        if self._traits is not None:
            self._note((self._first_term, comparison), ends, answers)
        return answers

    def verdict(self, features: Array, ends: Array) -> Array:
        if self._traits is None:
            self._note(features, ends, features[:, 0])
            self._seen.weights[-1] *= np.sqrt(self.groups.sizes[ends].prod(axis=1))  # more pairs are at stake
        return super().verdict(features, ends) if "verdict" in self._weights else logit(features[:, 0].clip(max=0.999))

    def correction(self, links: Links, traits: Array) -> float:
        return 0

    def _note(self, inputs: Any, ends: Array, answers: Array) -> None:
        """The label is the share of the pairs between the two groups that are of one product."""
        products = self.groups.members().sign() @ self._lesson.products
        rows = products.sum(axis=1)[ends]
        self._seen.inputs.append(inputs)
        labels = products[ends[:, 0]].multiply(products[ends[:, 1]]).sum(axis=1) / rows.prod(axis=1)
        self._seen.labels.append(labels)
        self._seen.rates.append(np.sqrt(abs(answers - labels)).clip(min=RAREST))
        self._seen.weights.append(np.full(len(ends), self._lesson.weight, float))


class _Network(nn.Module):
    logits: Callable[..., Tensor]

    def __init__(self, shapes: Mapping[str, tuple[int, int]], biased: Sequence[str]) -> None:
        super().__init__()
        torch.default_generator.manual_seed(0)
        self.weights: Any = nn.ParameterDict()
        for name, (rows, columns) in shapes.items():
            self.weights[name] = torch.randn(rows, columns) * 0.7 / rows**0.5
        for name in biased:
            self.weights[f"{name}_bias"] = torch.zeros(shapes[name][1])

    def forward(self, labels: Tensor, rates: Tensor, **inputs: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(self.logits(**inputs), labels, RAREST / rates)

    def fitted(self, seen: _Seen, collate: Any, settings: TrainingSettings, checkpoints: Path) -> dict[str, Array]:
        labels, rates = (torch.from_numpy(np.concatenate(column)).float() for column in (seen.labels, seen.rates))
        examples = Examples(
            np.zeros(len(labels), np.int64),
            lambda at: collate(at) | {"labels": labels[at], "rates": rates[at]},
            np.concatenate(seen.weights) * rates.numpy(),
        )
        train(self, examples, lambda: 0.0, settings, checkpoints)
        return {name: weights.detach().cpu().numpy() for name, weights in self.weights.items()}


class _Likeness(_Network):
    def logits(self, traits: Tensor, sides: Tensor, pair: Tensor, **bags: Tensor) -> Tensor:
        channels = networks.term_weights(self.weights, traits)

        def sums(name: str, power: int = 1) -> Tensor:
            terms, starts, shares = bags[f"{name}_terms"], bags[f"{name}_starts"], bags[f"{name}_shares"] ** power
            return functional.embedding_bag(terms, channels, starts, mode="sum", per_sample_weights=shares).unflatten(
                0, (2, -1)
            )

        return networks.likeness_logits(self.weights, sums("says"), sums("missing"), sums("missing", 3), sides, pair)


class _Verdict(_Network):
    def logits(self, context: Tensor) -> Tensor:
        return networks.verdict_logits(self.weights, context)


def fit_likeness(lessons: Sequence[Lesson], weights: Weights, checkpoints: Path) -> dict[str, Array]:
    """From the links that merging with these weights leads to."""
    seen, all_traits = _Seen(), list[Array]()
    for lesson in lessons:
        _Watcher(lesson, weights, seen, all_traits).run(EXPLORED)
    traits = np.concatenate(all_traits).astype(np.float32)

    def stacked(name: str) -> csr_array:
        """All first sides, then all second ones, with each pile's terms after those of the pile before."""
        pieces = [(first, getattr(found, name)[side]) for side in (0, 1) for first, found in seen.inputs]
        return vstack(
            [
                csr_array((one.data, one.indices + first, one.indptr), (one.shape[0], len(traits)))
                for first, one in pieces
            ]
        )

    matrices = {name: stacked(name) for name in ("says", "missing")}
    sides = np.concatenate([found.sides for _, found in seen.inputs], axis=1)
    pair = np.concatenate([found.pair for _, found in seen.inputs])
    places = np.zeros(len(traits), np.int64)

    def collate(at: Array) -> dict[str, Tensor]:
        rows = {name: matrix[np.append(at, at + len(pair))] for name, matrix in matrices.items()}
        terms = np.flatnonzero(np.bincount(rows["says"].indices))
        places[terms] = np.arange(len(terms))
        batch = {"traits": traits[terms], "sides": sides[:, at], "pair": pair[at]}
        for name, matrix in rows.items():
            batch[f"{name}_terms"], batch[f"{name}_shares"] = places[matrix.indices], matrix.data
            batch[f"{name}_starts"] = matrix.indptr[:-1].astype(np.int64)
        return {name: torch.from_numpy(values) for name, values in batch.items()}

    shapes = {
        "traits": (traits.shape[1], WIDTH // 2),
        "channels": (WIDTH // 2, CHANNELS),
        **dict.fromkeys(("shared", "missing", "agreed", "share"), (CHANNELS, WIDTH)),
        "sides": (sides.shape[2], WIDTH),
        "pair": (pair.shape[1], WIDTH),
        **dict.fromkeys(("own", "other"), (WIDTH, WIDTH)),
        "likeness": (WIDTH, 1),
    }
    network = _Likeness(shapes, ("traits", "sides", "pair", "likeness"))
    return network.fitted(seen, collate, LIKENESS_TRAINING if weights else FIRST_TRAINING, checkpoints)


def fit_verdict(lessons: Sequence[Lesson], weights: Weights, checkpoints: Path) -> dict[str, Array]:
    seen = _Seen()
    for lesson in lessons:
        _Watcher(lesson, weights, seen).run(EXPLORED)
    context = torch.from_numpy(np.concatenate(seen.inputs))
    network = _Verdict({"context": (context.size(1), 2 * WIDTH), "verdict": (2 * WIDTH, 1)}, ("context", "verdict"))
    settings = VERDICT_TRAINING if "verdict" in weights else FIRST_TRAINING
    return network.fitted(seen, lambda at: {"context": context[at]}, settings, checkpoints)
