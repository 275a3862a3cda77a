"""Rebuild the shipped weights.

usage: python -m titlegen.listings.consensus.build DATA [--without SOURCE] [--out FILE]
"""

import logging
import tempfile
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from data_prep.files import read_records
from data_prep.records import Record
from titlegen.evaluation.checklist import Checklist
from titlegen.listings.consensus.learning import fit_reader, fit_rescorer, fit_words, judge, lessons, softened, table_of
from titlegen.listings.consensus.networks import Weights
from titlegen.listings.consensus.table import Array
from titlegen.listings.consensus.writer import WEIGHTS, Writer
from titlegen.system import Request

SYNTHETIC = Path(__file__).with_name("synthetic.jsonl.gz")
READINGS = Path(__file__).with_name("readings.txt")  # on each line, a candidate's fingerprint and its verdict
FOLDS = 4
DISTILLING_DROPOUT = 0.05  # soft labels hold little noise to learn by heart


def build(train: Sequence[Record], dev: Sequence[Record], scratch: Path) -> dict[str, Array]:
    """The other networks learn from word networks that have not seen their sets, as is so in use."""
    taught, teachers, judged = list(map(lessons, train)), [], []
    for fold in range(FOLDS):
        teachers.append(fit_words([own for at, own in enumerate(taught) if at % FOLDS != fold], scratch / f"{fold}"))
        judged += judge(train[fold::FOLDS], teachers[-1])
    distilled = [[softened(lesson, teachers) for lesson in own] for own in taught]
    weights = fit_words(distilled, scratch / "words", DISTILLING_DROPOUT) | fit_rescorer(judged, scratch / "rescorer")
    verdicts = {key: int(verdict) for key, verdict in map(str.split, READINGS.read_text().splitlines())}
    weights |= fit_reader(judged, verdicts, scratch / "reader")
    return weights | {"calibration": _calibration(weights, dev)}


def _calibration(weights: Weights, dev: Sequence[Record]) -> Array:
    """Platt's scaling of the chosen titles' logits: a slope and a shift."""
    table = table_of(dev)
    titles = list(Writer({**weights, "calibration": np.array([1, 0], np.float32)}).titles(table, Request()))
    fit = [not Checklist(offers.record).faults(title.text) for offers, title in zip(table.sets, titles, strict=True)]
    logits = logit(np.clip([[title.confidence or 0.0] for title in titles], 1e-3, 1 - 1e-3))
    line = LogisticRegression(C=100).fit(logits, fit)
    return np.array([line.coef_.item(), line.intercept_.item()], np.float32)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="holds listings/offers.{train,dev}.jsonl")
    parser.add_argument("--without", metavar="SOURCE", help="leave this source out of training")
    parser.add_argument("--out", type=Path, default=WEIGHTS, metavar="FILE")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    real, dev = (list(read_records(options.data / f"listings/offers.{split}.jsonl")) for split in ("train", "dev"))
    train = [record for record in (*real, *read_records(SYNTHETIC)) if record.source != options.without]
    with tempfile.TemporaryDirectory(prefix="titlegen-") as scratch:
        save_file(build(train, dev, Path(scratch)), options.out)


if __name__ == "__main__":
    main()
