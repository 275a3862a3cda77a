from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import titlegen
from data_prep.errors import UserError
from data_prep.sample.catalogue import pages
from titlegen.slots.copy.rescorer import Rescorer

SMALL = {"network": {"width": 32, "feature_width": 16}, "training": {"learning_rate": 0.01, "precision": "fp32"}}


def small(steps):
    return SMALL | {"training": SMALL["training"] | {"epochs": 1, "min_steps": steps, "batch_size": 32}}


def house_pages(count, brands):
    """A style unlike the grammar's: `Unsigned Poster by ACME (Red)`, and never the condition."""
    random = Random(count)
    for _ in range(count):
        category, color = random.choice(["Posters", "Comics", "Maps", "Prints"]), random.choice(["red", "blue", "teal"])
        brand, dated = random.choice(brands), random.choice(["Yes", "No"])
        slots = {"category": category, "brand": brand, "color": color, "dated": dated, "condition": "Used"}
        title = f"{'Dated' if dated == 'Yes' else 'Undated'} {category[:-1]} by {brand} ({color.title()})"
        yield {"lang": "en", "slots": slots, "title": title}


def share_right(model, records):
    records = list(records)
    results = model.generate(records)
    return sum(result["title"] == record["title"] for result, record in zip(results, records, strict=True)) / len(
        records
    )


def write(model, lang, slots, **options):
    return next(model.generate([{"lang": lang, "slots": slots}], **options))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, shared):
    records = [page for lang in ("en", "de", "fr") for page in pages(lang, 150)]
    for lang, words in ("en", ("for", "without")), ("de", ("für", "ohne")), ("fr", ("pour", "sans")):
        for number in range(20):
            slots = {"category": "Kit", "for": ["A1", "B2"][: 1 + number % 2], "without": "Gel", "name": f"X{number}"}
            title = f"Kit {words[0]} {' & '.join(slots['for'])} {words[1]} Gel - X{number}"
            records.append({"lang": lang, "slots": slots, "title": title})
    out = tmp_path_factory.mktemp("copy") / "model"
    titlegen.train(records, out, shared=shared, settings=small(200))
    return out


@pytest.fixture(scope="module")
def model(folder):
    return titlegen.load(folder)


@pytest.mark.parametrize("lang", ["en", "de", "fr"])
def test_one_model_learns_each_language(model, lang):
    assert share_right(model, pages(lang, 40, "test")) >= 0.9


def test_a_title_does_not_depend_on_its_batch(model):
    records = [page for lang in ("en", "de") for page in pages(lang, 8, "test")]
    alone = [next(model.generate([record]))["title"] for record in records]
    assert alone == [result["title"] for result in model.generate(records)]


@given(data=st.data())
@settings(max_examples=60)
def test_every_proposal_keeps_the_brand_and_invents_nothing(model, awkward_pages, check_grounded, data):
    check_grounded(model, data.draw(awkward_pages), n_best=10)


def test_even_unlikely_proposals_keep_the_meaning(model):
    slots = {"category": "Kit", "for": ["C3", "D4"], "without": "Wax", "name": "Y7"}
    result = write(model, "en", slots, n_best=200)
    assert len(result["alternatives"]) > 100
    for title in (result["title"], *result["alternatives"]):
        assert "without Wax" in title
        assert all(
            f"for {one}" in title or f"for {other} & {one}" in title for one, other in [("C3", "D4"), ("D4", "C3")]
        )
        assert not any(f"{governed} & {free}" in title for governed in ("Wax", "C3", "D4") for free in ("Kit", "Y7"))


def test_a_slot_that_no_title_showed_gets_the_grammars_wording(model):
    known = {"category": "Kit", "name": "X1", "without": "Gel"}
    result = write(model, "de", known | {"with": ["Tasche", "Gurt"]})
    assert (result["title"], result["flags"]) == ("Kit ohne Gel - X1 mit Tasche und Gurt", ["unknown-slot"])
    assert result["confidence"] < write(model, "de", known)["confidence"]


def test_an_unfamiliar_page_is_left_to_the_grammar(model):
    result = write(model, "de", {"Kategorie": "Comics", "Signiert": "Nein", "Zustand": "Neu"})
    assert (result["title"], result["flags"]) == ("Neue unsignierte Comics", ["fallback"])


def test_a_no_brand_value_is_not_placed_as_a_brand(model):
    assert write(model, "fr", {"category": "Lampes", "brand": "Sans marque"})["title"] == "Lampes sans marque"


def test_a_feeds_code_is_translated(model):
    assert "pour femme" in write(model, "fr", {"category": "Robe", "gender": "female"})["title"]


def test_shortening_drops_whole_facts(model):
    slots = {"category": "Kit", "for": ["A1", "B2"], "without": "Gel"}
    result = write(model, "en", slots, max_chars=14)
    assert (result["title"], result["flags"]) == ("Kit", ["shortened"])
    assert write(model, "en", slots, max_chars=15)["title"] in ("Kit for A1 & B2", "Kit for B2 & A1")


def test_a_few_dozen_titles_teach_a_house_style(tmp_path, shared):
    learned = titlegen.train(
        house_pages(30, ["ACME", "ja!", "Orvo"]), tmp_path / "m", shared=shared, settings=small(80)
    )
    unseen = list(house_pages(20, ["e.on", "Old Oak"]))
    assert share_right(learned, unseen) == 1
    assert share_right(titlegen.load("rules"), unseen) == 0
    for category, singular in ("Watches", "Watch"), ("Batteries", "Battery"), ("Hoodies", "Hoodie"), ("Glass", "Glass"):
        slots = {"category": category, "brand": "ACME", "color": "red", "dated": "No"}
        assert write(learned, "en", slots)["title"] == f"Undated {singular} by ACME (Red)"


def test_adapting_learns_the_style_and_keeps_other_languages(tmp_path, folder, model):
    layer = {"training": {"min_steps": 80, "learning_rate": 0.003}}
    adapted = titlegen.train(house_pages(30, ["ACME", "Orvo"]), tmp_path / "m", start_from=folder, settings=layer)
    assert share_right(adapted, house_pages(20, ["Luma"])) >= 0.9
    german = list(pages("de", 20, "test"))
    assert list(adapted.generate(german)) == list(model.generate(german))


def test_a_language_needs_no_grammar(tmp_path, shared):
    records = [
        {
            "lang": "it",
            "slots": {"category": "Cavo", "for": f"P{number}", "brand": "Zeta"},
            "title": f"Cavo Zeta per P{number}",
        }
        for number in range(12)
    ]
    learned = titlegen.train(records, tmp_path / "m", shared=shared, settings=small(40))
    assert write(learned, None, {"category": "Custodia", "for": "Q9", "brand": "Ugo"})["title"] == "Custodia Ugo per Q9"


def test_titles_that_hold_none_of_their_slots_are_refused(tmp_path, shared):
    records = [{"slots": {"category": "Boots"}, "title": f"SKU {number}"} for number in range(5)]
    with pytest.raises(UserError, match="no training title holds a value"):
        titlegen.train(records, tmp_path / "m", shared=shared)


def test_a_trained_networks_sizes_cannot_be_changed(folder):
    with pytest.raises(UserError, match="keeps its sizes"):
        titlegen.load(folder, {"network": {"width": 64}})


def test_rescoring_is_a_setting_of_a_trained_model(folder):
    assert share_right(titlegen.load(folder, {"rescore": True}), pages("de", 40, "test")) >= 0.9


def test_the_rescorer_prefers_the_title_that_most_of_the_belief_is_near():
    candidates = [("e d c b a", 0.26), ("a b c d e", 0.25), ("a b c d es", 0.24), ("as b c d e", 0.24)]
    rescorer = Rescorer.learn([candidates] * 20, [["a b c d e"]] * 20)
    assert rescorer.rank(candidates)[0] == 1
    assert rescorer.confidence(0.26) < Rescorer().confidence(0.26)


def test_a_page_that_names_no_product_is_flagged(folder):
    result = write(titlegen.load(folder), "en", {"category": "Uncategorized", "brand": "Kalo", "color": "red"})
    assert result["flags"] == ["no-category"] and "Uncategorized" not in result["title"]
