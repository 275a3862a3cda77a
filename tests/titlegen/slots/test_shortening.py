import pytest
from hypothesis import given
from hypothesis import strategies as st

import titlegen

RULES = titlegen.load("rules")


def shorten(pages, limit, lang="en"):
    return list(RULES.generate(({"lang": lang, "slots": slots} for slots in pages), max_chars=limit))


@pytest.mark.parametrize(
    ("slots", "limit", "title"),
    [
        ({"category": "Boots", "brand": "ACME", "color": "red", "material": "suede"}, 16, "ACME Red Boots"),
        ({"category": "Rugs", "color": ["black", "white"], "material": "wool"}, 12, "Wool Rugs"),
        ({"category": "Cases", "brand": "Unbranded", "for": "Pixel 8"}, 20, "Cases for Pixel 8"),
        ({"category": "Cases", "for": "Apple iPhone 15"}, 20, "Cases"),
        ({"category": "Cell Phones & Smart Phones", "brand": "ACME"}, 24, "ACME Cell Phones"),
        ({"name": "Oat Drink without added Sugar", "brand": "ja!"}, 28, "ja! Oat Drink"),
        ({"name": "Cola Sugar Free", "brand": "ja!"}, 15, "ja!"),
        ({"name": "Fine Cola Bottle 1.5 l", "brand": "ja!"}, 24, "ja! Fine Cola Bottle"),
        ({"name": "Fine Cola 24 x 330 ml"}, 20, "Fine Cola"),
        ({"name": "Sleeping Mat -10 °C Thick"}, 18, "Sleeping Mat"),
        ({"name": "Green Tea 20 Pyramids"}, 14, "Green Tea"),
        ({"name": "Scie hors lame carbure", "brand": "Kalo"}, 19, "Kalo Scie"),
        ({"name": "Drill w/o Battery Pack"}, 18, "Drill"),
        ({"name": "Ring 18K Gold Plated"}, 15, "Ring"),
        ({"name": "Coat Faux Fur"}, 10, "Coat"),
        ({"name": "Pixel 8 Pro Slim Leather Case"}, 17, "Pixel 8 Pro Case"),
        ({"name": "Falcon Helmet Full Size Replica"}, 22, "Falcon Helmet Replica"),
        ({"name": "Stand for Google Pixel Tablet"}, 22, "Stand"),
        ({"name": "Mug (Blue Rim), Tall"}, 12, "Mug"),
        ({"name": "चाय चीनी के बिना", "brand": "Kalo"}, 16, "Kalo"),
        ({"category": "Boots", "brand": "Dr. Martens"}, 12, "Boots"),
        ({"category": "Boots", "brand": "Dr. Martens"}, 3, ""),
    ],
)
def test_whole_facts_go_and_the_least_important_first(slots, limit, title):
    [result] = shorten([slots], limit)
    assert result["title"] == title
    assert "shortened" in result["flags"]


def test_a_title_that_fits_is_left_alone():
    assert shorten([{"category": "Boots", "color": "red"}], 9)[0]["flags"] == []


def test_pages_keep_the_slot_that_tells_them_apart():
    pages = [{"category": "Boots", "brand": "ACME", "color": "black", "material": kind} for kind in ("suede", "felt")]
    assert [result["title"] for result in shorten(pages[:1], 16)] == ["ACME Black Boots"]
    assert [result["title"] for result in shorten(pages, 16)] == ["ACME Suede Boots", "ACME Felt Boots"]


def test_a_page_differs_from_its_parent_page():
    parent = {"category": "Boots", "color": "black"}
    titles = [result["title"] for result in shorten([parent, parent | {"material": "felt"}], 11)]
    assert titles == ["Black Boots", "Felt Boots"]


@given(data=st.data(), limit=st.integers(1, 40))
def test_the_limit_is_met_without_cutting_a_brand(awkward_pages, data, limit):
    page = data.draw(awkward_pages)
    page["slots"]["brand"] = "Qux Qax"
    title = next(RULES.generate([page], max_chars=limit))["title"]
    assert len(title) <= limit
    assert ("Qux" in title) == ("Qux Qax" in title)
