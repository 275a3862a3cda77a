"""The batched counts, against their definitions for one set."""

from itertools import product

import numpy as np
import pytest
import torch

from data_prep.corpora.embeddings import Embeddings
from data_prep.records import parse_record
from titlegen.listings.fusion.batches import Batcher
from titlegen.listings.fusion.candidates import gather
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.evidence import NEARNESS
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.network import DecoderSettings
from titlegen.listings.offers import read_offers

SETS = [
    ["Bosch KGN 33 NL30 Fridge", "bosch kgn33nl30 white fridge 60 cm", "Fridge by Bosch, Bosch KGN33"],
    ["Lamp"],
    ["Sony DSC-W350 32GB", "sony w350 32 gb"],
]


def collated(sets, shared, additions=()):
    batcher = Batcher(HouseStyle(additions=list(additions)), Embeddings(shared))
    gathered = [gather(read_offers(parse_record({"listings": listings})), batcher.forms) for listings in sets]
    return gathered, batcher.batch(gathered)


@pytest.mark.parametrize("number", range(len(SETS)))
def test_pairs_are_counted_within_each_listing(shared, number):
    gathered, batch = collated(SETS, shared)
    candidates, count = gathered[number], len(gathered[number].forms)
    rows, vote = np.reshape(candidates.occurrences, (-1, 5)).tolist(), 1 / len(candidates.listings)
    share, (adjacent, near, after, together) = np.zeros(count), np.zeros((4, count, count))
    for listing in range(len(candidates.listings)):
        own = [row for row in rows if row[1] == listing]
        holders = list({row[0] for row in own})
        share[holders] += vote
        together[np.ix_(holders, holders)] += vote
        ends, starts = ({(row[0], row[side]) for row in own} for side in (3, 2))
        for (first, end), (second, start) in product(ends, starts):
            if end <= start:
                adjacent[first, second] += vote * (end == start)
                near[first, second] += vote * NEARNESS ** (start - end)
                after[first, second] += vote
    overlapping = np.zeros((count, count))
    for one, other in product(rows, rows):
        overlapping[one[0], other[0]] += one[1] == other[1] and one[2] < other[3] and other[2] < one[3]
    share = share[:, None]
    expected = [adjacent / share, adjacent.T / share, near / share, after, after.T, together / share, overlapping]
    np.testing.assert_allclose(batch["pairs"][number, :, :count, :count], np.minimum(expected, 1), atol=1e-6)
    assert not batch["pairs"][number, :, count:].any()


@pytest.mark.parametrize("number", range(len(SETS)))
def test_a_set_s_neighbours_in_the_batch_change_nothing(shared, number):
    ((candidates,), alone), (_, among) = collated([SETS[number]], shared), collated(SETS, shared)
    count = len(candidates.forms)
    for name in ("singles", "share", "hashes", "vectors"):
        torch.testing.assert_close(alone[name][0, :count], among[name][number, :count])


def test_only_a_listed_word_of_letters_has_a_vector(shared):
    (candidates,), batch = collated(SETS[2:], shared)
    vector = Embeddings(shared).vector("sony")
    with_one = {form.text: own for form, own in zip(candidates.forms, batch["vectors"][0], strict=False) if own.any()}
    assert list(with_one) == ["sony"]
    np.testing.assert_allclose(with_one["sony"], vector / np.linalg.norm(vector), atol=1e-6)


def test_a_candidate_knows_the_added_word_that_it_equals(shared):
    ((candidates,), batch) = collated(SETS[:1], shared, ["tray", "white", "bosch"])
    twins = {form.text: twin for form, twin in zip(candidates.forms, batch["twins"][0].tolist(), strict=False) if twin}
    assert twins == {"white": 2, "bosch": 3}


def test_every_known_feature_is_found_and_no_other():
    torch.manual_seed(0)
    known = torch.cat([torch.randint(2**31, (5000,)), torch.arange(0, 12, 2), torch.tensor([2**31 - 2])]).unique().int()
    hashes = torch.cat([known, known + 1])[None, :, None]
    batch = {"hashes": hashes, "share": torch.ones(1, 1), "twins": torch.zeros(1, 1, dtype=torch.long)}
    prepared = Decoder(DecoderSettings(width=4), known, 0, 2).prepare(batch)
    assert torch.equal(prepared["rows"][0, : len(known), 0], torch.arange(len(known)).int())
    assert torch.equal(prepared["known"][0, :, 0] > 0, torch.isin(hashes.flatten(), known))
