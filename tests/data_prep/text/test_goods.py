import pytest

from data_prep.text import goods
from data_prep.text.lines import split_line
from titlegen.listings.listing_set import read_listings


@pytest.mark.parametrize(
    ("text", "length"),
    [("Western Digital Blue 2TB", 2), ("LOREAL Shampoo", 1), ("Park Tool Wrench", 2), ("Western Saddle", 0)],
)
def test_a_makers_name_is_found_however_it_is_written(text, length):
    assert goods.brand_length(split_line(text).words) == length


def test_a_brand_that_is_also_an_ordinary_word_is_not_sure():
    assert [goods.is_surely_brand(name) for name in ("Seagate", "Apple", "Orange", "Kalo")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("lang", "heads", "others"),
    [
        ("en", ["Lens", "Drives", "Watches"], ["Wireless", "Blue"]),
        ("de", ["Akku-Schrauber", "Schlagbohrmaschinen"], ["kabellos", "Edelstahl"]),
        ("fr", ["Imprimante", "Chapeaux"], ["noir", "portatif"]),
    ],
)
def test_a_head_says_what_a_product_is(lang, heads, others):
    assert [word for word in heads + others if goods.is_head(word, lang)] == heads


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Park Tool Park Tool Wrench", "Park Tool Wrench"),
        ("SHIMANO Shimano Chain", "Shimano Chain"),
        ("Miu Miu Sunglasses", "Miu Miu Sunglasses"),
        ("Mahi Mahi Fillet", "Mahi Mahi Fillet"),
    ],
)
def test_a_listing_says_its_brand_once(text, left):
    assert left in [" ".join(word.text for word in one.words) for one in read_listings([text, "Another"])]


def test_a_name_that_every_seller_doubles_stays():
    assert [one.keys[:2] for one in read_listings(["Bora Bora Guide", "Bora Bora Map"])] == [["bora", "bora"]] * 2
