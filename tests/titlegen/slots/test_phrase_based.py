from itertools import permutations
from operator import mul

import pytest

import titlegen
from data_prep.corpora.linearization import COPIED
from data_prep.corpora.ngram_model import NgramModel
from data_prep.corpora.subwords import Subwords
from data_prep.records import Record
from data_prep.sample.catalogue import pages
from titlegen.slots.phrase_based.alignment import align
from titlegen.slots.phrase_based.decoder import FEATURES, StackDecoder
from titlegen.slots.phrase_based.phrase_table import PhraseTable, extract
from titlegen.slots.phrase_based.reordering import moves


def test_alignment_follows_stems_and_cooccurrence():
    sources = [["Tasche", "schwarz"], ["Hut", "No"], ["Mantel", "No"], ["Mantel", "schwarz"]]
    targets = [["Schwarze", "Tasche"], ["Ohne", "Hut"], ["Ohne", "Mantel"], ["Schwarzer", "Mantel"]]
    assert align(sources, targets) == [{(0, 1), (1, 0)}] * 4


def test_only_pairs_that_agree_with_the_alignment_are_extracted():
    pairs = set(extract("abc", "xyz", {(0, 0), (1, 2), (2, 1)}, longest=3))
    assert {("".join(s), "".join(t)) for s, t in pairs} == {
        ("a", "x"),
        ("b", "z"),
        ("c", "y"),
        ("bc", "yz"),
        ("abc", "xyz"),
    }


def test_a_wide_search_finds_the_best_order():
    model = NgramModel.learn([list("cabd"), list("cad"), list("bd")])
    weights = list(FEATURES.values())
    candidates = StackDecoder(PhraseTable({}), model, weights, beam=100).decode(list("abcd"))
    scores = [sum(map(mul, candidate.features, weights)) for candidate in candidates]
    assert scores == pytest.approx(sorted(scores, reverse=True))
    assert candidates[0].tokens == list("cabd")
    assert {tuple(candidate.tokens) for candidate in candidates} <= set(permutations("abcd"))


@pytest.mark.parametrize(("system", "at_least"), [("smt", 24), ("ape", 30), ("hybrid", 15)])
def test_each_baseline_learns_the_house_style(tmp_path, system, at_least):
    line = "Tapis verts en laine pour enfant"
    records = [*pages("en", 200), *pages("fr", 200), {"lang": "fr", "slots": {COPIED: line}, "title": line}]
    model = titlegen.train(records, tmp_path, system=system, settings={"tuning_rounds": 2})
    test = [*pages("en", 20, "test"), *pages("fr", 20, "test")]
    assert (
        sum(result["title"] == page["title"] for result, page in zip(model.generate(test), test, strict=True))
        >= at_least
    )
    assert next(model.generate(pages("de", 1)))["flags"] == ["unsupported-language"]


def test_a_value_moves_whole_and_with_its_preposition():
    record = Record(1, "slots", slots={"category": ("Tapis rond",), "color": ("vert",), "material": ("laine",)})
    tokens = [Subwords.whole(word) for word in ("Tapis", "ronds", "verts", "en", "laine")]
    assert [Subwords.join(other) for other in moves(tokens, record)] == [
        "verts Tapis ronds en laine",
        "verts en laine Tapis ronds",
        "Tapis ronds en laine verts",
        "en laine Tapis ronds verts",
    ]


def test_with_reorder_hybrid_learns_an_order_that_the_rules_never_propose(tmp_path):
    def backwards(split):
        for page in pages("en", 60, split):
            slots = {name: page["slots"].get(name, "Red") for name in ("category", "color", "brand")}
            yield {"lang": "en", "slots": slots, "title": " ".join(slots.values())}

    def right(reorder):
        model = titlegen.train(
            backwards("train"), tmp_path / str(reorder), system="hybrid", settings={"reorder": reorder}
        )
        pairs = zip(model.generate(backwards("dev")), backwards("dev"), strict=True)
        return sum(result["title"] == page["title"] for result, page in pairs)

    assert right(True) >= 40 > 10 >= right(False)
