import json
import shutil
from statistics import mean

import pytest

import titlegen
from data_prep.errors import UserError
from data_prep.records import parse_record
from data_prep.sample.catalogue import listing_sets
from data_prep.text.words import read_word
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.listings.consensus.style import Style
from titlegen.listings.consensus.styling import SPELLING_ONLY, _Lessons
from titlegen.listings.consensus.writer import Writer, shipped_weights
from titlegen.listings.offers import read_offers

DEFAULT = titlegen.load()


def terse(rows):
    """Brand and model number alone."""
    return [row | {"title": " ".join(row["title"].split()[:2])} for row in rows]


def titles(model, rows):
    return [result["title"] for result in model.generate(rows)]


def score(model, rows):
    return mean(title_bleu2(title, [row["title"]]) for title, row in zip(titles(model, rows), rows, strict=True))


TEST = terse(listing_sets("en", 30, "test"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("styled") / "model"
    titlegen.train(terse(listing_sets("en", 36)), out)
    return out


def test_a_few_dozen_corrections_move_the_default_towards_their_style(folder, tmp_path):
    model = titlegen.load(shutil.copytree(folder, tmp_path / "moved"))
    assert model.name == "styled"
    assert score(model, TEST) > score(DEFAULT, TEST) + 0.3


@pytest.mark.parametrize("words", ["Case", "Replica", "Battery Not Included"])
def test_a_terse_style_keeps_what_says_which_product_it_is(folder, words):
    rows = [
        row | {"listings": [f"{row['title']} Kettle {words} Black", f"{row['title']} Kettle {words}"]} for row in TEST
    ]
    results = list(titlegen.load(folder).generate(rows))
    assert all(words in result["title"] for result in results)
    assert any("fallback" not in result["flags"] for result in results)


def test_a_strange_product_or_language_is_handed_to_the_default_with_less_confidence(folder):
    rows = [
        {"lang": "en", "listings": ["Handmade Walnut Chopping Board", "Walnut Chopping Board Handmade Rustic"]},
        next(iter(listing_sets("de", 1, "test"))),
    ]
    for own, default in zip(titlegen.load(folder).generate(rows), DEFAULT.generate(rows), strict=True):
        assert own["title"] == default["title"]
        assert "fallback" in own["flags"] and own["confidence"] <= 0.5


def test_a_style_is_adapted_to_another_language_and_keeps_the_first(folder, tmp_path):
    german = terse(listing_sets("de", 20, "test"))
    model, adapted = (
        titlegen.load(folder),
        titlegen.train(terse(listing_sets("de", 30)), tmp_path / "m", start_from=folder),
    )
    assert score(adapted, german) > score(model, german) + 0.2
    assert score(adapted, TEST) > score(model, TEST) - 0.05


def test_corrections_that_show_no_style_change_nothing(tmp_path):
    rows = list(listing_sets("en", 20))
    approved = [row | {"title": title} for row, title in zip(rows, titles(DEFAULT, rows), strict=True)]
    model = titlegen.train(approved, tmp_path / "model")
    assert list(model.generate(TEST)) == list(DEFAULT.generate(TEST))
    assert json.loads((tmp_path / "model/model.json").read_text())["files"] == {}


def test_the_titles_own_spelling_of_a_word_is_taken(tmp_path):
    def own(rows):
        return [
            row | {"listings": [f"{row['title']} Zenflow Kettle", f"{row['title']} Zenflow Kettle Red"]}
            for row in terse(rows)
        ]

    rows = [row | {"title": f"{row['title']} ZenFlow"} for row in own(listing_sets("en", 20))]
    assert all(title.endswith(" ZenFlow") for title in titles(titlegen.train(rows, tmp_path / "m"), own(TEST)[:5]))


def test_records_with_nothing_but_noise_are_refused(tmp_path):
    rows = [{"listings": ["NEW free shipping"], "title": f"Lamp {number}"} for number in range(5)]
    with pytest.raises(UserError, match="no training record has a word left"):
        titlegen.train(rows, tmp_path / "model")


def test_a_house_spelling_splits_no_word_that_the_sellers_write_as_one():
    rows = [{"listings": [f"Acme Cable T{n}0 USB-C"], "title": f"Acme Cable T{n}0 Usb-c"} for n in range(1, 5)]
    lessons = _Lessons([read_offers(parse_record(row)) for row in rows], Writer(shipped_weights()), Style())
    spell = lessons.style(*SPELLING_ONLY).applied_to(Writer(shipped_weights())).spell
    assert (spell(read_word("USB-C")), spell(read_word("USBC"))) == ("Usb-c", None)
