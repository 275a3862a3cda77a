"""The search against all choices of words, with beliefs drawn at random."""

from itertools import product

import numpy as np
import pytest

from data_prep.records import parse_record
from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS
from titlegen.listings.consensus.drafts import make_drafts
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.search import Chain, search
from titlegen.listings.consensus.table import Table
from titlegen.listings.consensus.wording import title_text
from titlegen.listings.offers import read_offers

SETS = [
    ["Acme Case for Nova 12 Pro, Red", "Acme Slim Case for Nova 12 Pro"],
    ["Acme Saw without Battery and Charger 18 V", "Saw Acme without Battery, Blade of Steel"],
    ["Acme Mug"],
]
TABLE = Table.of([read_offers(parse_record({"lang": "en", "listings": listings})) for listings in SETS])


def drawn(seed):
    beliefs = Beliefs(*np.random.default_rng(seed).uniform(0.01, 0.99, (len(Beliefs._fields), len(TABLE.words))))
    return make_drafts(TABLE, beliefs), beliefs


@pytest.mark.parametrize("seed", range(3))
def test_the_chain_finds_the_best_choice(seed):
    drafts, _ = drawn(seed)
    gains, stopping, resuming = np.random.default_rng(seed).uniform(0, 1, (3, len(drafts.rows))).astype(np.float32)
    kept = Chain(drafts.starts, stopping, resuming).best(2 * gains[None] - 1)[0]
    for start, end in zip(drafts.starts, drafts.starts[1:], strict=False):
        choices = np.array(list(product((0, 1), repeat=end - start)))
        steps = np.diff(choices)
        costs = (steps < 0) @ stopping[start + 1 : end] + (steps > 0) @ resuming[start + 1 : end]
        assert list(kept[start:end]) == list(choices[(choices @ (2 * gains[start:end] - 1) - costs).argmax()])


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("limit", [None, 20])
def test_whatever_is_believed_no_candidate_breaks_a_bond_or_loses_what_is_vital(seed, limit):
    drafts, beliefs = drawn(seed)
    kept = search(drafts, beliefs, limit)
    before = np.roll(kept, 1, 1)
    assert not (before & ~kept & (drafts.bonds & NEEDS_NEXT > 0)).any()
    assert not (~before & kept & (drafts.bonds & NEEDS_PREVIOUS > 0)).any()
    for candidate, (draft, number) in product(kept, enumerate(drafts.sets)):
        own = slice(*drafts.starts[draft : draft + 2])
        text = title_text(TABLE, number, drafts.rows[own][candidate[own]].tolist())
        assert ("Case", "without Battery", "")[number] in text
        assert "Nova" not in text or "for Nova 12 Pro" in text
