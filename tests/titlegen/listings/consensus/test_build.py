from dataclasses import replace
from statistics import mean

import numpy as np

from data_prep.files import read_records
from data_prep.records import parse_record
from titlegen.evaluation.checklist import Checklist
from titlegen.listings.consensus import learning
from titlegen.listings.consensus.build import SYNTHETIC, build
from titlegen.listings.consensus.labels import UNKNOWN, labels
from titlegen.listings.consensus.writer import Writer, shipped_weights
from titlegen.system import Request


def test_labels_follow_the_reference_and_the_checklist():
    record = parse_record(
        {
            "listings": ["Acme Wall Clock Bestshop", "Wall Clock 30 cm"],
            "title": "Acme Wall Clock 30cm",
            "needs": ["Acme", "Wall Clock", "30 cm"],
            "never": ["Bestshop"],
        }
    )
    table = learning.table_of([record])
    found = {
        name: dict(zip((word.text for word in table.words), column, strict=True))
        for name, column in labels(table)._asdict().items()
    }
    assert found["wanted"] == found["essential"] == {"Acme": 1, "Wall": 1, "Clock": 1, "Bestshop": 0, "30 cm": 1}
    assert found["missed"] == {"Acme": 1, "Wall": UNKNOWN, "Clock": UNKNOWN, "Bestshop": 0, "30 cm": 1}
    assert [word for word, label in found["noisy"].items() if label] == ["Bestshop"]
    assert np.all(labels(learning.table_of([replace(record, needs=(), never=())])).essential == UNKNOWN)


def test_a_small_build_has_the_shipped_shapes_and_beats_any_one_listing(tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "WORD_TRAINING", learning.WORD_TRAINING.model_copy(update={"epochs": 8}))
    records = list(read_records(SYNTHETIC))
    train, dev = records[::12], records[1::30]
    weights = build(train, dev, tmp_path)
    assert {name: one.shape for name, one in weights.items()} == {
        name: one.shape for name, one in shipped_weights().items()
    }

    table = learning.table_of(dev)
    checklists = [Checklist(offers.record) for offers in table.sets]
    titles = list(Writer(weights).titles(table, Request()))
    ours = mean(not checklist.faults(title.text) for checklist, title in zip(checklists, titles, strict=True))
    best_listings = mean(
        any(not one.faults(text) for text in record.listings) for one, record in zip(checklists, dev, strict=True)
    )
    assert ours > best_listings
