from random import Random

import pytest

import titlegen
from data_prep.sample.catalogue import listing_sets
from titlegen import UserError

KETTLE, TOASTER = "Kalo Aqua K200 Kettle 1.7L", "Orvo Crisp T40 Toaster"


def shape(rows):
    """Each row's group, numbered as they first come."""
    numbers = {}
    return [numbers.setdefault(row["id"], len(numbers)) for row in rows]


def grouped(column, *pairs, **options):
    return shape(titlegen.group([{"title": title, column: value} for title, value in pairs], **options))


def catalogue(count):
    return [title for record in listing_sets("en", count) for title in record["listings"]]


@pytest.mark.parametrize(
    "other", ["4006381333931", "04006381333931", 4006381333931, 4006381333931.0, "4 006381 333931"]
)
def test_a_gtin_joins_titles_that_share_no_word(other):
    assert grouped("EAN", (KETTLE, "4006381333931"), ("Wasserkocher", other), (TOASTER, None)) == [0, 0, 1]


def test_different_gtins_part_equal_titles_and_no_third_offer_chains_them():
    assert grouped("gtin", (KETTLE, "4006381333931"), (KETTLE, "5012345678900"), (KETTLE, ""))[:2] == [0, 1]


def test_a_multipack_with_the_single_items_gtin_stays_apart():
    titles = ["Kalo Cola 330ml", "Kalo Cola Dose 0,33 l", "Kalo Cola 24 x 330ml"]
    assert grouped("gtin", *((title, "4006381333931") for title in titles)) == [0, 0, 1]


@pytest.mark.parametrize("junk", ["0000000000000", "1234567890128", "9999999999994", "4.00638E+12", "Does not apply"])
def test_a_filler_is_no_gtin(junk):
    assert grouped("gtin", (KETTLE, junk), (TOASTER, junk)) == [0, 1]


@pytest.mark.parametrize("column", ["gtin", "mpn"])
@pytest.mark.parametrize("products", [6, 80])
def test_an_identifier_that_unlike_offers_share_is_ignored(column, products):
    titles = catalogue(products)
    assert grouped(column, *((title, "4006381333931") for title in titles)) == shape(titlegen.group(titles))


def test_part_numbers_join_and_part():
    pairs = [("Kalo Kettle", "K-200/B"), ("Kalo Wasserkocher Edelstahl", "k200b"), ("Kalo Kettle", "W7731")]
    assert grouped("Manufacturer Part Number", *pairs) == [0, 0, 1]


def test_brands_part_equal_titles_but_a_missing_brand_does_not():
    cable = "Braided USB-C Charging Cable 2m"
    assert grouped("Marke", (cable, "Kalo"), (cable, "Orvo"), (cable, "KALO GmbH")) == [0, 1, 0]
    assert grouped("brand", (KETTLE, "Kalo"), (KETTLE, "Unbranded"), (KETTLE, float("nan"))) == [0, 0, 0]


def test_one_sellers_similar_offers_are_less_surely_one_product():
    def confidence(*sellers, **options):
        titles = (KETTLE, f"{KETTLE} Cordless")
        rows = titlegen.group([{"title": a, "Shop": b} for a, b in zip(titles, sellers, strict=True)], **options)
        return rows[0]["confidence"] if rows[0]["id"] == rows[1]["id"] else 0

    assert confidence("a", "a") < confidence("a", "b") == confidence("a", "a", columns={"seller": ""})


def test_a_phones_colours_are_one_product_unless_asked():
    titles = ["Kalo Phone X20 128GB Blue", "Kalo Phone X20 128GB Black", "Kalo Phone X20 128GB"]
    assert shape(titlegen.group(titles)) == [0, 0, 0]
    assert shape(titlegen.group(titles, split_colours=True))[:2] == [0, 1]


def test_copies_of_a_vague_title_stay_apart_and_those_of_a_clear_one_do_not():
    clear = [f"{brand} Washing Machine" for brand in ("Kalo WM700", "Orvo XL9120", "Brixa TT45")]
    assert shape(titlegen.group([*clear, clear[0], "Washing Machine", "Washing Machine"])) == [0, 1, 2, 0, 3, 4]
    assert shape(titlegen.group(["Washing Machine"] * 3)) == [0, 0, 0]


def test_a_title_with_a_measure_is_not_vague():
    others = [f"Apple iPhone X 64GB Silver {code} Smartphone" for code in ("MQAD2B", "MQAD2Z", "MQAD2F")]
    assert shape(titlegen.group([*["Apple iPhone X 64GB Silver"] * 2, *others]))[:2] == [0, 0]


def test_offers_with_no_words_stay_alone():
    assert shape(titlegen.group(["", "", "!!!", {"listing": None}, KETTLE])) == [0, 1, 2, 3, 4]
    assert shape(titlegen.group([""])) == [0]
    assert titlegen.group([]) == []


def test_a_product_may_have_more_offers_than_an_offer_has_neighbours():
    words = f"{KETTLE} Cordless Jug".split()
    titles = [" ".join(Random(seed).sample(words, len(words))) for seed in range(300)]
    assert shape(titlegen.group([*titles, *catalogue(200)]))[:300] == [0] * 300


def test_ids_are_the_same_in_every_release():
    assert titlegen.group([KETTLE])[0]["id"] == "p79906a6ea1644d"


def test_new_offers_join_an_earlier_result_without_renumbering_it():
    titles = Random(0).sample(catalogue(60), 150)
    first = titlegen.group([KETTLE, *titles[:80]])
    both = titlegen.group([f"1.7L {KETTLE[:-5]}", TOASTER, KETTLE, *titles[80:]], earlier=first)
    reworded, toaster, copy = both[len(first) :][:3]
    assert both[: len(first)] == first
    assert reworded["id"] == copy["id"] == first[0]["id"]
    assert toaster["id"] not in {row["id"] for row in first}


def test_a_persons_corrections_to_an_earlier_result_hold():
    rows = [("a", KETTLE), ("b", f"{KETTLE} Jug"), ("c", TOASTER), ("c", "Orvo Crisp T41 Grille-pain")]
    earlier = [{"id": name, "confidence": 1.0, "listing": title} for name, title in rows]
    assert [row["id"] for row in titlegen.group([TOASTER], earlier=earlier)] == ["a", "b", "c", "c", "c"]


@pytest.mark.parametrize(
    ("offers", "options", "message"),
    [
        (KETTLE, {}, "put a single offer in a list"),
        ([7], {}, "neither a title nor a dict"),
        ([{"price": 3}], {}, "cannot tell which column"),
        ([{"listings": [KETTLE, TOASTER]}], {}, "give each offer a row"),
        ([KETTLE], {"columns": {"colour": "x"}}, "one of listing, gtin"),
        ([KETTLE], {"columns": {"gtin": "code"}}, 'no column "code"'),
        ([KETTLE], {"earlier": [{"id": 1, "listing": KETTLE}]}, "add only to what"),
    ],
)
def test_bad_input_is_refused(offers, options, message):
    with pytest.raises(UserError, match=message):
        titlegen.group(offers, **options)
