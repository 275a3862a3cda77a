"""The order of training: the decoder, the re-scorer on sets that the decoder has not seen, the decoder again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from data_prep.corpora.splits import hold_out
from data_prep.errors import UserError
from data_prep.records import Record
from nmt.batching import Examples, pad
from nmt.training import TrainingSettings, train
from titlegen.evaluation.sentence_bleu import Reference, scoring_words
from titlegen.listings.fusion.examples import ExampleTable
from titlegen.listings.fusion.rescorer import Rescorer
from titlegen.listings.fusion.writer import Writer
from titlegen.listings.offers import read_offers
from titlegen.system import Training

HELD_OUT_SHARE = 0.15
FEWEST_HELD_OUT, MOST_HELD_OUT = 300, 3000  # with fewer, the re-scorer would only learn noise
LAST_ROUND_SHARE = 0.35  # of the epochs
# A set goes to the default if it is less familiar than, with a margin, all but this share of dev's sets.
STRANGEST_SHARE, FAMILIAR_MARGIN = 0.03, 0.9
MOST_FAMILIARITY_NEEDED = 0.68  # a small dev set may have no strange word at all
RESCORER_TRAINING = TrainingSettings(epochs=30, learning_rate=0.005, weight_decay=0.1, evaluations=3, precision="fp32")


@dataclass
class Judged:
    """The decoder's titles for some sets, with how good each really is."""

    features: Tensor  # [sets, titles, features]
    scores: Tensor  # [sets, titles]; negative for padding

    def chosen(self, rescorer: Rescorer) -> tuple[Tensor, Tensor]:
        """The features and score of each set's title, as the re-scorer picks it."""
        logits = rescorer.logits(self.features.to(rescorer.shift.device)).cpu()
        best = torch.arange(len(logits)), logits.masked_fill(self.scores < 0, -torch.inf).argmax(1)
        return self.features[best], self.scores[best]


def learn(writer: Writer, table: ExampleTable, training: Training, settings: TrainingSettings) -> None:
    if not len(table):
        raise UserError("no training record has a word left once promotion, condition and shipping are removed")
    dev = list(training.dev)

    def evaluate() -> float:
        judged = _judge(writer, dev)
        if not judged:
            return 0.0
        features, scores = judged.chosen(writer.rescorer)
        # A small dev set soon has every title right; the surer decoder then wins.
        return float((scores - 0.02 * (scores - features[:, 0]).abs()).sum()) / len(dev)

    count = min(round(HELD_OUT_SHARE * len(training.train)), MOST_HELD_OUT)
    if count < FEWEST_HELD_OUT or settings.epochs < 2:
        train(writer.decoder, table.examples(), evaluate, settings, training.checkpoints / "decoder")
    else:
        aside = set(hold_out(training.train, count)[1])
        last_epochs = max(1, round(LAST_ROUND_SHARE * settings.epochs))
        first = settings.model_copy(update={"epochs": settings.epochs - last_epochs})
        train(writer.decoder, table.examples(without=aside), evaluate, first, training.checkpoints / "decoder")
        held_out = [record for index, record in enumerate(training.train) if index in aside]
        _train_rescorer(writer, held_out, dev, training.checkpoints / "rescorer")
        last = settings.model_copy(update={"epochs": last_epochs, "learning_rate": settings.learning_rate / 2})
        train(writer.decoder, table.examples(), evaluate, last, training.checkpoints / "decoder-again")
    if judged := _judge(writer, dev):
        writer.rescorer.calibrate(*judged.chosen(writer.rescorer))
        familiarity = [writer.familiarity.of(offers) for offers in map(read_offers, dev) if offers]
        least = FAMILIAR_MARGIN * float(np.quantile(familiarity, STRANGEST_SHARE))
        writer.rescorer.familiar.fill_(min(least, MOST_FAMILIARITY_NEEDED))


def _train_rescorer(writer: Writer, held_out: Sequence[Record], dev: Sequence[Record], checkpoints: Path) -> None:
    judged, judged_dev = _judge(writer, held_out), _judge(writer, dev)
    if not (judged and judged_dev):
        return
    rescorer = writer.rescorer

    def collate(indices: NDArray[np.int64]) -> dict[str, Tensor]:
        return {"features": judged.features[indices], "scores": judged.scores[indices]}

    def evaluate() -> float:
        device = rescorer.shift.device
        return -float(rescorer(judged_dev.features.to(device), judged_dev.scores.to(device)))

    train(rescorer, Examples(np.zeros(len(judged.scores), np.int64), collate), evaluate, RESCORER_TRAINING, checkpoints)
    rescorer.cpu()


def _judge(writer: Writer, records: Sequence[Record]) -> Judged | None:
    features, scores = [], []
    for index, proposals in writer.propose({index: one for index, one in enumerate(map(read_offers, records)) if one}):
        references = [Reference(scoring_words(reference)) for reference in records[index].references]
        titles = list(proposals.titles)
        features.append(np.array(proposals.features(titles), np.float32))
        bleus = [max(one.bleu2_of(proposals.text(proposals.tokens(title))) for one in references) for title in titles]
        scores.append(np.array(bleus, np.float32))
    return Judged(pad(features), pad(scores, -1)) if scores else None
