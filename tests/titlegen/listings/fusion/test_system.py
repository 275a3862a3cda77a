import shutil
from statistics import mean

import pytest

import titlegen
from data_prep.errors import UserError
from data_prep.sample.catalogue import listing_sets
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.listings.fusion import examples, learning

SMALL = {"decoder": {"width": 32, "networks": 2}, "training": {"epochs": 2, "min_steps": 90, "learning_rate": 0.01}}


def with_titles(rows, change):
    return [row | {"title": change(row["title"])} for row in rows]


def boxed(title):
    return f"{title} Carton"


def score(model, rows, pick=lambda result: result["title"]):
    return mean(
        title_bleu2(pick(result), [row["title"]]) for result, row in zip(model.generate(rows), rows, strict=True)
    )


def default_title(row):
    return next(titlegen.load("consensus").generate([row]))["title"]


TEST = list(listing_sets("en", 40, "test"))


@pytest.fixture(scope="module")
def folder(shared, tmp_path_factory):
    """A model whose references all end in a word that no listing has, trained in all three rounds."""
    out = tmp_path_factory.mktemp("fusion") / "model"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "FEWEST_HELD_OUT", 20)
        titlegen.train(with_titles(listing_sets("en", 250), boxed), out, settings=SMALL, shared=shared)
    return out


@pytest.fixture(scope="module")
def model(folder):
    return titlegen.load(folder)


def test_it_learns_better_titles_than_consensus_writes(model):
    assert score(model, TEST) > max(0.8, score(titlegen.load("consensus"), TEST))


def test_the_rescorer_is_trained_and_confidence_is_near_the_true_score(folder, model):
    assert (folder / "checkpoints" / "rescorer" / "best.safetensors").exists()
    confidence = mean(result["confidence"] for result in model.generate(TEST))
    assert confidence == pytest.approx(score(model, with_titles(TEST, boxed)), abs=0.08)


def test_an_added_word_is_suggested_and_never_written(model):
    for result in model.generate(TEST):
        assert "Carton" not in result["title"]
        assert "fallback" in result["flags"] or result["suggestions"][0].endswith(" Carton")


def test_titles_do_not_depend_on_the_batch_or_the_folders_place(folder, model, tmp_path):
    moved = titlegen.load(shutil.copytree(folder, tmp_path / "moved"))
    alone = [next(moved.generate([row]))["title"] for row in TEST[:10]]
    assert alone == [result["title"] for result in model.generate(TEST)][:10]


def test_asking_for_alternatives_changes_no_title_or_confidence(model):
    results = list(model.generate(TEST, n_best=4))
    alternatives = [result.pop("alternatives", []) for result in results]
    assert results == list(model.generate(TEST))
    assert any(alternatives)
    for result, others in zip(results, alternatives, strict=True):
        assert len({result["title"], *others}) == len(others) + 1 <= 4


def test_a_length_limit_gives_a_shorter_title_of_whole_words(model):
    for row, result in zip(TEST, model.generate(TEST, max_chars=20, n_best=3), strict=True):
        assert all(0 < len(text) <= 20 for text in (result["title"], *result.get("alternatives", ())))
        assert len(row["title"]) <= 25 or "shortened" in result["flags"]


def test_an_accessory_falls_back_on_consensus_where_no_reference_had_one(model):
    listings = ["Acme Case for iPhone 12", "Acme Silicone Case for iPhone 12"]
    row = {"lang": "en", "listings": listings}
    result = next(model.generate([row]))
    assert (result["title"], result["flags"]) == (default_title(row), ["fallback"])


@pytest.mark.parametrize("vital", ["Case", "Replica", "Battery Not Included", "Faux Leather"])
@pytest.mark.parametrize("room", [None, 27])
def test_a_terse_style_never_drops_what_changes_the_product(model, vital, room):
    rows = [{"lang": "en", "listings": [f"{row['title']} {vital}", f"{row['title']}, {vital}"]} for row in TEST]
    results = [result for result in model.generate(rows, max_chars=room and room + len(vital)) if result["title"]]
    assert len(results) > len(rows) / 2
    assert not [result for result in results if vital.lower() not in result["title"].lower()]


def test_a_disputed_capacity_is_flagged_and_noise_alone_gives_no_title(model):
    rows = [{"listings": [f"{TEST[0]['title']} {size}GB" for size in (64, 128)]}, {"listings": ["NEW free shipping"]}]
    assert [result["flags"] for result in model.generate(rows)] == [["conflict"], ["no-title"]]


def test_only_a_strange_kind_of_product_falls_back_on_consensus(folder, model):
    row = {"lang": "en", "listings": ["Handmade Walnut Chopping Board", "Walnut Chopping Board Handmade Rustic"]}
    strange, *familiar = model.generate([row, *TEST])
    assert (strange["title"], strange["flags"]) == (default_title(row), ["fallback"])
    assert strange["confidence"] <= 0.5
    assert "fallback" not in next(titlegen.load(folder, {"familiarity": 0}).generate([row]))["flags"]
    assert sum("fallback" in result["flags"] for result in familiar) < len(TEST) / 10


def test_a_trained_model_may_use_fewer_networks_but_no_other_size(folder):
    assert score(titlegen.load(folder, {"decoder": {"networks": 1}}), TEST) > 0.7
    with pytest.raises(UserError, match="cannot be changed"):
        titlegen.load(folder, {"decoder": {"width": 48}})


def test_a_few_dozen_references_adapt_it_to_another_language_and_style(folder, model, tmp_path):
    def first_two_words(title):
        return " ".join(title.split()[:2])

    rows = with_titles(listing_sets("de", 40), first_two_words)
    adapted = titlegen.train(rows, tmp_path / "de", start_from=folder, settings={"training": {"min_steps": 40}})
    test = with_titles(listing_sets("de", 20, "test"), first_two_words)
    assert score(adapted, test) > max(0.85, score(model, test) + 0.2)


def test_a_run_resumes_with_the_features_that_it_began_with(shared, tmp_path, monkeypatch):
    """Another version of the analysis gives the same listings other features."""
    rows, settings = list(listing_sets("en", 30)), {"training": {"epochs": 1, "min_steps": 3}}
    titlegen.train(rows, tmp_path / "first", system="fusion", settings=settings, shared=shared)
    shutil.copytree(tmp_path / "first/checkpoints", tmp_path / "second/checkpoints")
    monkeypatch.setattr(examples, "FEWEST_SETS_WITH_FEATURE", 3)
    titlegen.train(rows, tmp_path / "second", system="fusion", settings=settings, shared=shared)
    first, second = ((tmp_path / name / "system/decoder.safetensors").read_bytes() for name in ("first", "second"))
    assert first == second


def test_records_with_nothing_but_noise_are_refused(shared, tmp_path):
    rows = [{"listings": ["NEW free shipping"], "title": f"Lamp {number}"} for number in range(5)]
    with pytest.raises(UserError, match="no training record has a word left"):
        titlegen.train(rows, tmp_path / "model", shared=shared)
