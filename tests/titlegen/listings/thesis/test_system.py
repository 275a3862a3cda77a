import json
from random import Random
from statistics import mean

import pytest
import torch

import titlegen
from titlegen import registry
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.listings.thesis.networks import Rescorer
from titlegen.listings.thesis.settings import RescorerSettings


def product(number):
    """Sellers put their own words around the reference's."""
    random = Random(number)
    title = f"{random.choice(['Acme', 'Bolt', 'Crux'])} KX-{number} {random.choice(['kettle', 'monitor', 'camera'])}"
    before, after = ["", "", "new", "used", "genuine"], ["red", "free shipping", "great condition", "boxed today"]
    listings = [f"{random.choice(before)} {title} {random.choice(after)}" for _ in range(random.randint(3, 6))]
    return {"id": number, "listings": listings, "title": title}


TRAIN, DEV, TEST = (
    [product(number) for number in numbers] for numbers in (range(150), range(150, 170), range(170, 210))
)
VARIANTS = [name for name, (path, _) in registry.SYSTEMS.items() if path.endswith(":Thesis")]


def steps(count):
    training = {"epochs": 1, "min_steps": count, "batch_size": 8, "evaluations": 1}
    return {key: {"training": training, "hidden": 48} for key in ["estimator", "rescorer"]}


def titles(model, records, **options):
    return [result["title"] for result in model.generate(records, **options)]


def bleu(model):
    return mean(title_bleu2(title, [record["title"]]) for title, record in zip(titles(model, TEST), TEST, strict=True))


@pytest.fixture(scope="module")
def folder(shared, tmp_path_factory):
    out = tmp_path_factory.mktemp("gsd-att")
    titlegen.train(TRAIN, out, dev=DEV, system="gsd-att", settings=steps(250), shared=shared)
    return out


def test_decoder_and_rescorer_each_learn_to_leave_out_sellers_words(folder):
    assert bleu(titlegen.load("most-frequent")) < 0.7
    assert bleu(titlegen.load(folder)) > 0.8
    assert bleu(titlegen.load(folder, {"rescorer": {"model": "none"}})) > 0.8


@pytest.mark.parametrize(
    "settings",
    [{}, {"decoder": {"threshold": 0.5}}, {"rescorer": {"chooses_from": "both"}, "mmr": {"share": 0.5}}],
)
def test_results_are_the_same_at_any_batch_size(folder, settings):
    model = titlegen.load(folder, settings)
    # Numbers share one embedding, so these hypotheses tie exactly.
    records = [*TEST, {"id": "tie", "listings": [f"Acme {number} kettle" for number in range(10, 40)]}]
    whole = list(model.generate(records, n_best=3))
    for size in (1, 7):
        batches = [records[start : start + size] for start in range(0, len(records), size)]
        assert [result for batch in batches for result in model.generate(batch, n_best=3)] == whole


def test_choosing_from_listings_gives_a_listing(folder):
    model = titlegen.load(folder, {"rescorer": {"chooses_from": "listings"}})
    listings = ["Acme KX-20 kettle red free shipping", "used Acme KX-20 kettle as new"]
    (result,) = model.generate([{"listings": listings}], n_best=5)
    assert sorted([result["title"], *result["alternatives"]]) == sorted(listings)


def test_odd_sets(folder):
    huge = [f"{f'shop{n} ' * (n % 3 == 0)}Acme KX-20 kettle offer{n} lot {n % 50}" for n in range(7500)]
    sets = [["!!!"], ["Straße"], ["?", "iPhone"], ["la " * 100], huge]
    nothing, *results = titlegen.load(folder).generate({"listings": listings} for listings in sets)
    assert (nothing["title"], nothing["flags"]) == ("", ["no-title"])
    assert [result["title"] for result in results[:2]] == ["Straße", "iPhone"]
    assert results[2]["title"] in ("la", "la la")
    assert results[3]["title"].startswith("Acme KX-20")
    assert titles(titlegen.load(folder), [{"listings": ["!!!"]}]) == [""]


@pytest.mark.parametrize(
    "settings",
    [{"estimator": {"model": "svm"}}, {"rescorer": {"model": "birnn"}}, {"decoder": {"length": "auto"}}],
)
def test_a_loaded_model_refuses_settings_that_need_training(folder, settings):
    with pytest.raises(titlegen.UserError, match="only in training"):
        titlegen.load(folder, settings)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_trains_and_writes_from_the_listings(name, shared, tmp_path):
    model = titlegen.train(TRAIN[:9], tmp_path, dev=DEV[:3], system=name, settings=steps(2), shared=shared)
    (result,) = model.generate([{"listings": ["Acme KX-20 Kettle"] * 2}])
    assert result["title"] in ("Acme", "Acme KX-20", "Acme KX-20 Kettle")
    assert 0 <= result["confidence"] <= 1


def test_the_decoder_is_chosen_on_dev_unless_the_preset_fixes_it(folder, shared, tmp_path):
    titlegen.train(TRAIN[:9], tmp_path, dev=DEV[:3], system="gsd-linear", settings={"preset": "paper"}, shared=shared)
    chosen, paper = (json.loads((path / "model.json").read_bytes())["settings"] for path in (folder, tmp_path))
    assert (chosen["decoder"]["length"], chosen["decoder"]["eos_restriction"]) == (3, False)
    assert (paper["decoder"]["length"], paper["decoder"]["eos_restriction"]) == ("min", True)
    assert not paper["estimator"]["embeddings"]


def test_training_without_a_word_is_refused(shared, tmp_path):
    records = [{"listings": ["!"], "title": f"Acme K{number}"} for number in range(9)]
    with pytest.raises(titlegen.UserError, match="no training listing has a word"):
        titlegen.train(records, tmp_path, system="gsd", shared=shared)


@pytest.mark.parametrize("model", ["birnn", "attention"])
def test_rescorer_ignores_padding_and_trains_on_one_title(model):
    torch.manual_seed(0)
    network = Rescorer(4, RescorerSettings(model=model, positional_encoding=True, dropout=0))
    words = {"states": torch.randn(1, 3, 5), "vectors": torch.randn(1, 3, 4)}
    rest = {"context": torch.ones(1, 2), "lengths": torch.ones(1)}
    padded = network.estimate(**words, **rest)
    assert torch.allclose(padded, network.estimate(**{name: words[name][:, :1] for name in words}, **rest))
