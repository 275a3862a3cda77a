"""Fit the three networks to sets that have a curated title and a checklist, and to readings of their candidates."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from data_prep.records import Record
from nmt.batching import Examples, pad
from nmt.training import TrainingSettings, train
from titlegen.evaluation.checklist import Checklist
from titlegen.evaluation.sentence_bleu import scoring_words, title_bleu2
from titlegen.listings.consensus import hints, networks
from titlegen.listings.consensus.evidence import evidence
from titlegen.listings.consensus.labels import labels
from titlegen.listings.consensus.networks import Beliefs, Weights
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.wording import title_text
from titlegen.listings.consensus.writer import Writer, propose
from titlegen.listings.offers import read_offers

log = logging.getLogger("titlegen")

WIDTH, NARROW = 48, 32
DROPOUT, ENDING_DECAY = 0.25, 0.035
TEACHERS_SHARE = 0.8
VARIED_SHARE = 0.5  # of the times that a set is drawn
WORD_TRAINING = TrainingSettings(
    epochs=24, batch_size=32, learning_rate=0.006, weight_decay=0.3, evaluations=1, precision="fp32"
)
TITLE_TRAINING = TrainingSettings(epochs=40, learning_rate=0.02, weight_decay=0.05, evaluations=1, precision="fp32")
JUNCTION_TRAINING = TITLE_TRAINING.model_copy(update={"batch_size": 512, "weight_decay": 0.4})
GARBLED = (0.0, 0.3, 1.0)  # by a reading's verdict: fine, clumsy, garbled

Lesson = dict[str, Array]  # one set's evidence, and its `labels`


class Judged(NamedTuple):
    """One set's distinct candidates."""

    features: Array
    scores: Array  # [is publishable, BLEU-2]
    junctions: dict[str, Array]  # their features, by the candidate's `fingerprint`


def table_of(records: Sequence[Record]) -> Table:
    return Table.of([offers for record in records if (offers := read_offers(record))])


def lessons(record: Record) -> list[Lesson]:
    """The set, then pairs of its listings, and now and then the set with careless capitals."""
    chance, listings = Random(str(record.id)), record.listings
    varied = {tuple(sorted(chance.sample(listings, 2))) for _ in range(2 * (len(listings) > 2))}
    if chance.random() < 0.15:
        varied.add(tuple(chance.choice([text.lower(), text.lower(), text.upper(), text]) for text in listings))
    sets = (read_offers(replace(record, listings=own)) for own in (listings, *sorted(varied)))
    tables = [Table.of([offers]) for offers in sets if offers]
    return [evidence(table) | {"labels": np.array(labels(table)).T} for table in tables]


def softened(lesson: Lesson, teachers: Sequence[Weights]) -> Lesson:
    """With labels that are mostly these networks' joint belief. One network learns from them to be as steady as all."""
    logits = [networks.word_logits(one, networks.word_states(one, lesson, networks.numpy_pooling)) for one in teachers]
    mixed = TEACHERS_SHARE * networks.sigmoid(np.mean(logits, 0)) + (1 - TEACHERS_SHARE) * lesson["labels"]
    return lesson | {"labels": np.where(lesson["labels"] >= 0, mixed, lesson["labels"])}


class _Network(nn.Module):
    def __init__(self, shapes: Mapping[str, tuple[int, ...]], spread: float) -> None:
        super().__init__()
        self.weights: Any = nn.ParameterDict()
        for name, shape in shapes.items():
            self.weights[name] = torch.randn(shape) * spread * (len(shape) > 1) / shape[0] ** 0.5  # a bias starts at 0

    def fitted(self, examples: Examples, settings: TrainingSettings, checkpoints: Path) -> dict[str, Array]:
        """The run's length is fixed, so that dev is left for calibration."""
        train(self, examples, lambda: 0.0, settings, checkpoints)
        return {name: weights.detach().cpu().numpy() for name, weights in self.weights.items()}


class _WordNetwork(_Network):
    def __init__(self, features: int, dropout: float) -> None:
        count = len(Beliefs._fields)
        shapes = {"features": (features, WIDTH), "ending": (hints.ENDINGS, WIDTH), "beliefs": (WIDTH, count)}
        layers = {f"{name}{layer}": (WIDTH, WIDTH) for name in networks.VIEWS for layer in range(networks.LAYERS)}
        biases = {"priors": (count,), **{f"bias{layer}": (WIDTH,) for layer in range(networks.LAYERS)}}
        super().__init__({**shapes, **layers, **biases}, 0.4)
        self.dropout = nn.Dropout(dropout)

    def forward(self, labels: Tensor, ending: Tensor, **inputs: Tensor) -> Tensor:
        with torch.no_grad():  # endings are the easiest to learn by heart, so they decay faster than the rest
            self.weights["ending"] *= 1 - ENDING_DECAY * self.dropout.p
        inputs["ending"] = ending * (torch.rand_like(ending, dtype=torch.float32) > 1.5 * self.dropout.p)
        states = networks.word_states(self.weights, inputs, _pooling, self.dropout)
        logits = networks.word_logits(self.weights, functional.dropout(states, self.dropout.p / 2))
        losses = functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0), reduction="none")
        return ((losses * (labels >= 0)).sum(0) / (labels >= 0).sum(0).clamp(min=1)).sum()


def _pooling(groups: Tensor) -> Callable[[Tensor], Tensor]:
    counts = groups.bincount()[:, None]
    return lambda values: values.new_zeros(len(counts), values.size(1)).index_add(0, groups, values) / counts


def fit_words(sets: Sequence[Sequence[Lesson]], checkpoints: Path, dropout: float = DROPOUT) -> dict[str, Array]:
    """From each set's `lessons`."""
    flat = [lesson for own in sets for lesson in own]
    shares = [
        (VARIED_SHARE / (len(own) - 1) if number else 1 - VARIED_SHARE) if len(own) > 1 else 1
        for own in sets
        for number in range(len(own))
    ]

    def collate(indices: Array) -> dict[str, Tensor]:
        batch = {}
        for name in flat[0]:
            parts = [flat[index][name] for index in indices]
            if name in networks.VIEWS:  # numbers of rows or groups, which go on through the batch
                sizes = [len(part) if name in networks.SIDES else part.max() + 1 for part in parts]
                parts = [part + offset for part, offset in zip(parts, np.cumsum([0, *sizes]), strict=False)]
            batch[name] = torch.from_numpy(np.concatenate(parts))
        return batch

    torch.default_generator.manual_seed(len(flat))
    examples = Examples(np.zeros(len(flat), np.int64), collate, np.array(shares))
    return _WordNetwork(flat[0]["features"].shape[1], dropout).fitted(examples, WORD_TRAINING, checkpoints)


def judge(records: Sequence[Record], weights: Weights) -> list[Judged]:
    """The distinct titles that the word network leads to, with how good each really is."""
    table = table_of(records)
    proposals = propose(table, Writer(weights).believe(table))
    junctions, drafts = proposals.junctions, len(proposals.drafts.sets)
    uses = defaultdict[int, list[int]](list)
    for title, use in zip(junctions.titles.tolist(), junctions.uses.tolist(), strict=True):
        uses[title].append(use)
    found: list[dict[tuple[int, ...], tuple[Array, Array]]] = [{} for _ in table.sets]
    for draft, number in enumerate(proposals.drafts.sets):
        for candidate, features in enumerate(proposals.features[:, draft]):
            if rows := tuple(proposals.rows(candidate, draft)):
                found[number].setdefault(rows, (features, junctions.features[uses[candidate * drafts + draft]]))
    judged = []
    for number, candidates in filter(itemgetter(1), enumerate(found)):
        record, texts = table.sets[number].record, [title_text(table, number, rows) for rows in candidates]
        checklist, (features, own) = Checklist(record), zip(*candidates.values(), strict=True)
        scores = [(not checklist.faults(text), title_bleu2(text, record.references)) for text in texts]
        by_fingerprint = {fingerprint(record, text): one for text, one in zip(texts, own, strict=True)}
        judged.append(Judged(np.array(features), np.array(scores, np.float32), by_fingerprint))
    return judged


def fingerprint(record: Record, title: str) -> str:
    """It stands for a title in the readings, which may hold none of the offers' text."""
    return f"{crc32(' '.join([str(record.id), *scoring_words(title)]).encode()):08x}"


class _Rescorer(_Network):
    def __init__(self, features: int) -> None:
        hidden = {"summary": (features, NARROW), "summary_bias": (NARROW,), "verdict": (NARROW, 2)}
        super().__init__({**hidden, "direct": (features, 2), "verdict_bias": (2,)}, 0.5)

    def forward(self, features: Tensor, scores: Tensor) -> Tensor:
        """[sets, candidates, …]; padding has negative scores."""
        logits, present, truth = networks.title_logits(self.weights, features), scores[..., 0] >= 0, scores.clamp(min=0)
        choice = (2 * logits[..., 0]).masked_fill(~present, -torch.inf).softmax(1)
        # The titles that may be chosen are the ones whose estimates must be right.
        weights = (choice.detach() + present / present.sum(1, keepdim=True)) / 2
        losses = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
        return ((losses[..., 0] + 4 * losses[..., 1]) * weights - choice * truth[..., 0]).sum() / len(scores)


def fit_rescorer(judged: Sequence[Judged], checkpoints: Path) -> dict[str, Array]:
    features, scores = pad([one.features for one in judged]), pad([one.scores for one in judged], -1)
    examples = Examples(np.zeros(len(judged), np.int64), lambda at: {"features": features[at], "scores": scores[at]})
    torch.default_generator.manual_seed(len(judged))
    return _Rescorer(features.size(2)).fitted(examples, TITLE_TRAINING, checkpoints)


class _Reader(_Network):
    def __init__(self, features: int) -> None:
        shapes = {"junction": (features, NARROW), "junction_bias": (NARROW,), "stumble": (NARROW, 1)}
        super().__init__({**shapes, "stumble_bias": (1,)}, 0.5)
        self.dropout = nn.Dropout(0.3)

    def forward(self, features: Tensor, garbled: Tensor) -> Tensor:
        """[titles, junctions, features]; padding is all zeros. A title is garbled if a reader stumbles anywhere."""
        risks = functional.softplus(networks.junction_logits(self.weights, features, self.dropout)) * features.any(2)
        return functional.binary_cross_entropy(-torch.expm1(-0.01 - risks.sum(1)), garbled)


def fit_reader(judged: Sequence[Judged], verdicts: Mapping[str, int], checkpoints: Path) -> dict[str, Array]:
    """From the candidates that have a verdict, by their `fingerprint`."""
    read = {key: own for one in judged for key, own in one.junctions.items() if key in verdicts and len(own)}
    log.info(f"{len(read):,} of the {len(verdicts):,} titles that were read are among today's candidates")
    features, garbled = pad(list(read.values())), torch.tensor([GARBLED[verdicts[key]] for key in read])
    examples = Examples(np.zeros(len(read), np.int64), lambda at: {"features": features[at], "garbled": garbled[at]})
    torch.default_generator.manual_seed(len(read))
    return _Reader(features.size(2)).fitted(examples, JUNCTION_TRAINING, checkpoints)
