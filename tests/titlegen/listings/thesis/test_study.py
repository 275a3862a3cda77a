import json

import numpy as np
import pytest

from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import merge
from nmt.training import train
from titlegen.listings.thesis import fitting
from titlegen.listings.thesis.study import chapter, decoding
from titlegen.listings.thesis.study.chapter import EXPERIMENTS, write_chapter
from titlegen.listings.thesis.study.findings import Findings
from titlegen.listings.thesis.study.listing_sets import preselect, without_references
from titlegen.listings.thesis.study.rescoring import category
from titlegen.recipes.recipe import Recipe

TRAINING = {"hidden": 8, "training": {"epochs": 1, "min_steps": 0, "evaluations": 1}}
SMALL = {
    "system": {"estimator": TRAINING | {"rounds": 1, "prefixes": 4}, "rescorer": TRAINING},
    "training": {"max_steps": 3},
    "benchmarks": {
        "base": {},
        "on words": {"system": "most-frequent-nmt", "normalization": "none", "network": {"hidden_size": 8}},
    },
    "largest_set": 4,
    "curve_sizes": [10, 5000],
    "curve_repeats": 1,
    "importance_examples": 50,
    "timed_sizes": [5],
    "timed_listings": 10,
    "neighbours_of": ["<b>"],
}


@pytest.fixture
def inputs(sample):
    names = {"train": "en.train", "test": "en.test", "other_train": "de.train", "other_test": "de.test"}
    return {role: [sample / "listings" / f"{name}.jsonl"] for role, name in names.items()}


def test_the_recipe_runs_every_experiment_and_trains_each_network_once(inputs, shared, tmp_path, monkeypatch):
    trained = []
    monkeypatch.setattr(fitting, "train", lambda *arguments: trained.append(arguments[-1]) or train(*arguments))
    study = Recipe.read("thesis").study
    assert study.function == f"{write_chapter.__module__}:write_chapter"
    write_chapter(inputs | {"control_train": inputs["train"]}, study.settings | SMALL, shared, tmp_path)

    page, figures = (tmp_path / "report.html").read_text(), json.loads((tmp_path / "report.json").read_bytes())
    experiments = figures["experiments"]
    assert len(experiments) == len(EXPERIMENTS)
    assert len(trained) == len(set(trained))
    assert all(claim["claim"] in page for claim in figures["claims"])
    assert "&lt;b&gt;" in page
    assert list(experiments["Transition estimators"]["Learning curve"]["mlp"]) == ["10", str(figures["sets"]["train"])]
    assert sum(row["All sets"] for row in experiments["Kinds of title"]["Shares"].values()) == pytest.approx(1)
    claims = {claim["claim"]: claim for claim in figures["claims"]}
    assert claims["gsd-att beats on words"]["thesis"] == "+0.269"
    assert "whole words" in claims["gsd-att beats on words"]["differs"]
    assert figures["departures"]["estimator.embeddings"] is True
    assert "estimator.training.epochs=1" in page
    best_listing = experiments["Before and after decoding"]["Best"]["listings"]["value"]
    assert best_listing == pytest.approx(experiments["Benchmarks"]["Systems"]["oracle"]["value"])


def test_the_recipe_has_the_thesis_s_settings_and_gives_each_claim_over_its_seeds(
    inputs, shared, tmp_path, monkeypatch
):
    monkeypatch.setattr(chapter, "EXPERIMENTS", [decoding.lengths])
    layer = merge(Recipe.read("thesis").study.settings, {"seeds": 2, "training": {"max_steps": 2}})
    write_chapter(inputs, layer, shared, tmp_path)
    figures = json.loads((tmp_path / "report.json").read_bytes())
    assert figures["departures"] == {"estimator.training.max_steps": 2, "rescorer.training.max_steps": 2}
    assert len(set(figures["claims"][1]["gap_by_seed"])) == 2
    assert "standard deviation of 2 seeds" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("roles", "layer", "message"),
    [
        (["train"], {}, "give train and test"),
        (["train", "test", "other_test"], {}, "other_train with other_test"),
        (["train", "test"], {"smallest_set": 500, "largest_set": 600}, "sets of 500 to 600"),
        (["train", "test"], {"system": {"beam": 3}}, "unknown key 'beam'"),
        (["train", "test"], {"benchmarks": {"rules": {}}}, "rules does not read listings"),
    ],
)
def test_mistakes_are_refused_before_training(inputs, shared, tmp_path, roles, layer, message):
    with pytest.raises(UserError, match=message):
        write_chapter({role: inputs[role] for role in roles}, layer, shared, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("shift", "expects_gap", "verdict"),
    [(1, True, "holds"), (-1, True, "reversed"), (0, True, "not shown"), (0, False, "holds"), (1, False, "fails")],
)
def test_verdicts(shift, expects_gap, verdict):
    found, scores = Findings("5", "", ""), np.linspace(0, 0.5, 50)
    found.claim("", "", scores[::-1] + 0.3 * shift, scores, expects_gap)
    assert found.claims[0].verdict == verdict


def test_categories_of_table_5_23():
    pairs = [(1, 1), (0.5, 0.5), (1, 0.5), (0.7, 0.5), (0.5, 1), (0.2, 0.5)]
    assert [category(*pair)[1] for pair in pairs] == list("abcdef")


def test_changed_sets():
    record = Record(1, "listings", listings=("a b x", "x y", "A-B", "a y"), references=("a b",))
    assert preselect(record, best=True).listings == ("a b x", "A-B")
    assert preselect(record, best=False).listings == ("x y", "a y")
    assert without_references(record).listings == ("a b x", "x y", "a y")
    assert without_references(Record(1, "listings", listings=("A b",), references=("a b",))).listings == ("A b",)
