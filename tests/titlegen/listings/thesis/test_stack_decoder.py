import math
import statistics
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from titlegen.listings.thesis.features import FEATURES, NATS, WORDS, prefix_inputs
from titlegen.listings.thesis.graph import Forest
from titlegen.listings.thesis.mmr import select_listings
from titlegen.listings.thesis.stack_decoder import (
    Hypotheses,
    decode,
    listings_as_hypotheses,
    log_probability,
    prune,
    shortlist,
)

TABLE_5_26 = [
    "Stihl 122cc MS880 MS 880 chainsaw power head 084 088 090",
    'Stihl MS880 Magnum Professional Gas Chainsaw with 47" bar and chain.',
    "Stihl MS880 MS 880 Magnum Powerhead Only- LOW LOW HOURS - Test Runs Only",
    'Stihl MS 880 Chainsaw 36" bar',
    'Stihl MS880 Magnum Professional Gas Chainsaw with 47" bar and chain.',
    "PILTZ Stihl MS880 Customised CHAINSAW 72 inch bar and chain",
    "STIHL MS880 CHAINSAW POWERHEAD 41 BAR 40CHAIN WRAP HANDLEBAR MS 880 088 084 090",
    'Stihl MS 880 Chainsaw 36" bar',
    'USED STIHL CHAINSAW MODEL MS880 25" BAR',
    "STIHL MS880 CHAINSAW POWERHEAD HALF WRAP HANDLEBAR MS 880 088 084 090",
]
TABLE_5_28 = {
    "stihl": -0.2231435513142097,
    "piltz": -2.3025850929940455,
    "used": -2.3025850929940455,
    "stihl ms880": -0.7339691750802004,
    "stihl ms": -1.83258146374831,
    "stihl 122cc": -2.525728644308255,
    "stihl chainsaw": -2.525728644308255,
    "stihl ms880 ms": -2.120263536200091,
    "stihl ms880 magnum": -2.120263536200091,
    "stihl ms880 chainsaw": -2.120263536200091,
    "stihl ms880 customised": -2.8134107167600364,
    'stihl ms880 25"': -2.8134107167600364,
    "stihl ms880 ms 880": -2.120263536200091,
    "stihl ms880 magnum professional": -2.5257286443082556,
    "stihl ms880 magnum powerhead": -3.218875824868201,
    "stihl ms880 chainsaw with": -3.624340932976365,
    'stihl ms880 chainsaw 36"': -3.624340932976365,
    "stihl ms880 chainsaw powerhead": -3.624340932976365,
    "stihl ms880 chainsaw power": -4.31748811353631,
    "stihl ms880 chainsaw 72": -4.31748811353631,
    "stihl ms880 chainsaw model": -4.31748811353631,
    "stihl ms880 ms 880 chainsaw": -2.8134107167600364,
    "stihl ms880 ms 880 088": -3.218875824868201,
    "stihl ms880 ms 880 magnum": -3.912023005428146,
}

listing_sets = st.lists(st.lists(st.sampled_from("abcd"), max_size=5), min_size=1, max_size=4)


def as_forest(sets, **settings):
    return Forest([[" ".join(words) or "!" for words in listings] for listings in sets], **settings)


def texts(forest, hypotheses):
    pairs = zip(hypotheses.owners, forest.targets[hypotheses.paths], strict=True)
    return [forest.spell(owner, nodes).lower() for owner, nodes in pairs]


def test_greedy_search_meets_exactly_table_5_28():
    forest = Forest([["another set"], TABLE_5_26], join=False)
    met = decode(forest, log_probability, threshold=1.0, beam=10, max_words=5)
    met = met[met.owners == 1]
    assert dict(zip(texts(forest, met), met.scores, strict=True)) == pytest.approx(TABLE_5_28)


def test_joined_spellings_are_one_node():
    forest = Forest([TABLE_5_26])
    met = decode(forest, log_probability, threshold=1.0, beam=10, max_words=2)
    assert "stihl ms" not in texts(forest, met)
    assert met.scores[texts(forest, met).index("stihl ms880")] == pytest.approx(math.log(0.8 * 0.8))


@given(st.lists(listing_sets, min_size=1, max_size=3))
def test_unpruned_search_finds_every_walk_that_repeats_no_bigram(sets):
    forest = as_forest(sets)
    met = decode(forest, log_probability, threshold=0.0, beam=10_000, max_words=40)
    for owner, listings in enumerate(sets):
        bigrams = {pair for words in listings for pair in pairwise(["", *words])}
        walks, expected = [[""]], []
        for _ in range(max(map(len, listings))):
            walks = [[*w, b] for w in walks for a, b in bigrams if a == w[-1] and (a, b) not in pairwise(w)]
            expected += [" ".join(walk[1:]) for walk in walks]
        assert sorted(texts(forest, met[met.owners == owner])) == sorted(expected)


@given(listing_sets, st.sampled_from(["mean", "median", "mode"]))
def test_average_positions(listings, average):
    forest = as_forest([[["z"]], listings], average=average)
    for word in {word for words in listings for word in words}:
        places = sorted(place for words in listings for place, each in enumerate(words) if each == word)
        assert forest.positions[forest.keys.index(word)] == pytest.approx(getattr(statistics, average)(places))


@pytest.mark.parametrize(
    ("scores", "threshold", "beam", "kept"),
    [
        (range(30), 0.9, 10, [29, 28, 27]),
        (range(30), 0.5, 4, [29, 28, 27, 26]),
        (range(5), 0.9, 10, [4]),
        ([1, 3, 3, 2], 1.0, 10, [3, 3]),
        ([3] * 20, 1.0, 2, [3, 3]),
    ],
)
def test_pruning_is_set_by_set(scores, threshold, beam, kept):
    owners = np.array([0] + [2] * len(scores))
    stack = Hypotheses(owners, np.ones((len(owners), 1), dtype=int), np.array([-5, *scores]))
    assert prune(stack, threshold, beam).scores.tolist() == [-5, *kept]


@pytest.mark.parametrize(
    ("length", "restriction", "expected"),
    [("min", False, "a b"), ("mean", False, "a b c"), ("max", False, "a b c d"), (1, False, "a"), (1, True, "a b")],
)
def test_shortlist(length, restriction, expected):
    forest = Forest([["a b", "a b c d"]])
    met = decode(forest, log_probability, 1.0, 10, 40)
    assert texts(forest, shortlist(forest, met, length, restriction, count=1)) == [expected]


def test_a_set_with_no_finished_hypothesis_keeps_its_unfinished_ones():
    forest = Forest([["a b c d"], ["x y"]])
    met = decode(forest, log_probability, 1.0, 10, max_words=2)
    assert texts(forest, shortlist(forest, met, "min", True, count=5)) == ["a b", "a", "x y"]


def test_a_large_sets_stray_bigrams_are_not_followed():
    forest = Forest([["a b"] * 31 + ["x a c"], ["a b"] * 29 + ["x a c"], [f"w{number}" for number in range(40)]])
    met = decode(forest, log_probability, 1.0, 10, 40)
    assert texts(forest, met[met.owners == 0]) == ["a", "a b"]
    assert texts(forest, met[met.owners == 1]) == ["a", "x", "a b", "a c"]
    assert len(met[met.owners == 2]) == 40
    assert forest.is_rare.sum() == 2  # the start to `x`, and `a c`
    assert Forest([["a"] * 31 + ["a b"]]).is_rare.sum() == 1


def test_the_seven_features():
    forest = Forest([["a b b", "a b c", "x c a b", "a c"]])
    listings = listings_as_hypotheses(forest, max_words=2)
    assert texts(forest, listings) == ["a b", "x c", "a c"]
    features = prefix_inputs(forest, listings, embeddings=False)["features"][0]
    assert dict(zip(FEATURES, features, strict=True)) == pytest.approx(
        {
            "bigram model": math.log(3 / 4 * 3 / 4) / NATS,
            "idf": math.log(4 / 3),
            "average position": 1 / WORDS,
            "length": 2 / WORDS,
            "ends a listing": 1,
            "set size": 4**-0.5,
            "average listing length": 3 / WORDS,
        }
    )


@pytest.mark.parametrize(
    ("listings", "relevance", "kept"),
    [
        (["green mug", "red pot", "red pot", "blue pan"], 1.0, ["red pot", "red pot"]),
        (["green mug", "red pot", "red pot", "blue pan"], 0.5, ["green mug", "red pot"]),
        (["same", "same", "same"], 0.5, ["same", "same"]),
        (["!", "?"], 0.5, ["!"]),
    ],
)
def test_mmr_trades_relevance_for_variety(listings, relevance, kept):
    assert select_listings(listings, 0.5, relevance) == kept
