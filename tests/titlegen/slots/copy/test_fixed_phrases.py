from itertools import product

import pytest

import titlegen
from data_prep.records import parse_record
from titlegen.slots.copy.examples import learn_phrases
from titlegen.slots.page import PageReader

QUICK = {
    "network": {"width": 32, "feature_width": 16, "members": 1},
    "training": {"learning_rate": 0.01, "precision": "fp32", "epochs": 1, "min_steps": 80, "batch_size": 32},
}
STYLES = {
    "en": "Shop {brand} {color} {category} at Acme.com",
    "de": "{category} in {color} günstig kaufen bei {brand} | Laden24",
    "fr": "{category} {brand} {color} à petit prix",
}


def titled(lang, style, **more):
    for category, color, brand in product(["Sofas", "Pianos", "Hamacs"], ["Beige", "Orange"], ["Kalo", "Nori", "Oska"]):
        slots = {"category": category, "color": color, "brand": brand, **more}
        yield {"lang": lang, "slots": slots, "title": style.format(**slots)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, shared):
    out = tmp_path_factory.mktemp("phrases") / "model"
    titlegen.train([row for pair in STYLES.items() for row in titled(*pair)], out, shared=shared, settings=QUICK)
    return out


def write(folder, lang, slots, **options):
    return next(titlegen.load(folder).generate([{"lang": lang, "slots": slots}], **options))["title"]


@pytest.mark.parametrize("lang", STYLES)
def test_each_language_gets_its_own_phrases_in_their_places(folder, lang):
    slots = {"category": "Kayaks", "color": "Orange", "brand": "Zenda"}
    assert write(folder, lang, slots) == STYLES[lang].format(**slots)


def test_a_phrase_leaves_no_link_hanging_and_closes_a_title_with_new_slots(folder):
    title = write(folder, "de", {"category": "Kayaks", "color": "Beige", "material": "Holz"})
    assert title == "Kayaks in Beige aus Holz günstig kaufen | Laden24"


def test_a_limit_takes_the_phrases_before_a_fact(folder):
    slots = {"category": "Kayaks", "color": "Orange", "brand": "Zenda"}
    assert write(folder, "en", slots, max_chars=25) == "Zenda Orange Kayaks"


def test_a_few_corrections_keep_the_phrases_that_they_have(folder, tmp_path):
    corrected = list(titled("en", "Shop {brand} {color} {category}"))[:5]
    titlegen.train(corrected, tmp_path / "model", start_from=folder, settings={"training": {"min_steps": 5}})
    assert write(tmp_path / "model", "en", corrected[0]["slots"]) == corrected[0]["title"]


@pytest.mark.parametrize(
    "rows",
    [
        [*titled("de", "{brand} {category} {color} Gr. {size}", size="42")],
        [*titled("de", "{brand} {category} {color} {Breite} cm", Breite="80")],
        [*titled("de", "{brand} {category} in {color} passend für {fits}", fits="iPad")],
        [*titled("en", "{brand} {category} {color} Astra", series="Astra Collection 2020")],
        [*titled("en", "{brand} {category} {color} Organic"), *titled("en", "{brand} {category} {color}")],
        [*titled("en", "{brand} {category} {color} Online")][:5],
    ],
    ids=["label", "unit", "preposition", "part of a value", "half of the titles", "too few titles"],
)
def test_what_is_no_fixed_phrase(rows):
    rules = titlegen.load("rules").systems["slots"]
    assert learn_phrases(map(parse_record, rows), PageReader(rules.grammars), rules.wordings, {}) == {}
