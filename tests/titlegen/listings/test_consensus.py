import random
import subprocess
import sys

import pytest

import titlegen
from data_prep.text.tokenizer import words

MODEL = titlegen.load("consensus")


def result(*listings, lang="en", **options):
    return next(MODEL.generate([{"lang": lang, "listings": listings}], **options))


def title(*listings, **options):
    return result(*listings, **options)["title"]


@pytest.mark.parametrize(
    ("lang", "listing", "cleaned"),
    [
        ("en", "Oak Chopping Board, Large (40 cm)", "Oak Chopping Board, Large (40 cm)"),
        ("en", "*** BRAND NEW *** Le Creuset Casserole (24cm) - FREE P&P!!", "Le Creuset Casserole (24cm)"),
        ("en", "NEW!! Levi's 501 Jeans (Dark Blue, new with tags) 🔥", "Levi's 501 Jeans (Dark Blue)"),
        ("en", "New Balance 990 Trainers L@@K 20% off", "New Balance 990 Trainers"),
        ("en", "Hot Wheels Track Set HOT", "Hot Wheels Track Set"),
        ("en", "Gluten Free Oats 500g Free Delivery", "Gluten Free Oats 500g"),
        ("en", "Acme Kettle | 1.7L | Black | eBay", "Acme Kettle - 1.7L - Black"),
        ("en", "Amazon Echo Dot - Amazon.co.uk", "Amazon Echo Dot"),
        ("en", "Acme Kettle with", "Acme Kettle"),
        ("en", "Acme Toaster with 2 Year Warranty", "Acme Toaster"),
        ("en", "apple iphone 6s 32gb (unlocked", "Apple iPhone 6S 32GB Unlocked"),
        ("en", "BOSCH KGN33NL30 FRIDGE WITH ICE BOX", "Bosch KGN33NL30 Fridge with Ice Box"),
        ("en", "bosch kin86vf30g/kin86vf30g bosch fridge", "Bosch KIN86VF30G Fridge"),
        ("de", "TOP Zara Damen Top Gr. M weiß wie neu, ohne OVP - nur 9,99 €", "Zara Damen Top Gr. M weiß"),
        ("de", "Bosch Säge ohne OVP Akku 18V", "Bosch Säge - Akku 18V"),
        ("de", "Miele Staubsauger NEU&OVP Rechnung", "Miele Staubsauger"),
        ("fr", "Chargeur secteur 65W pour Del…", "Chargeur secteur 65W"),
        ("fr", "Machine à café Krups en tres bon etat, avec facture", "Machine à café Krups"),
        ("fr", "Beurre salé 250 g livraison offerte", "Beurre salé 250 g"),
    ],
)
def test_one_listing_gives_that_listing_cleaned(lang, listing, cleaned):
    assert title(listing, lang=lang) == cleaned


def test_words_are_the_majoritys_in_its_order_and_best_spelling():
    listings = [
        "Blender VORTEK vx 200 glass jug FREE SHIPPING",
        "Vortek VX-200 Glass Jug Blender with recipe book",
        "vortek vx200 glass jug blender used",
    ]
    assert title(*listings) == "Vortek VX-200 Glass Jug Blender"


def test_an_unknown_name_that_starts_with_new_stays_if_every_seller_writes_it():
    assert title("New Harbor Lamp Brass", "New Harbor Brass Lamp", "Lamp New Harbor Brass").startswith("New Harbor")
    assert title("New Harbor Lamp Brass", "Harbor Lamp Brass", "NEW Harbor Lamp Brass E27") == "Harbor Lamp Brass"
    assert title("New Makita Saw Blade", "New Makita Saw Blade 165mm", "New Makita Saw Blade x") == "Makita Saw Blade"


@pytest.mark.parametrize(
    "copies",
    [
        ["Dyson V8 Mega Party Edition"] * 5,
        ["Dyson V8 Mega Party Edition", "DYSON V8 MEGA PARTY EDITION", "Dyson V8 - Mega Party Edition!"],
        [f"Dyson V8 Mega Party Edition #{number}" for number in range(5)],
        [f"Dyson V8 Mega Party Edition {colour}" for colour in ("Red", "Blue", "Green", "Pink")],
    ],
)
def test_one_sellers_copies_do_not_outvote_the_rest(copies):
    assert title(*copies, "Dyson V8 Cordless Vacuum", "Dyson V8 Cordless Stick Vacuum") == "Dyson V8 Cordless Vacuum"


@pytest.mark.parametrize(
    ("endings", "expected", "flags"),
    [
        (["64GB Grey", "64GB Silver Boxed", "Gold 64GB Phone"], "64GB", []),
        (["64GB Black", "64 GB Black Phone", "Black 64GB", "128GB Gold"], "64GB Black", []),
        (["64GB Black", "128GB Black Phone"], "Black", ["conflict"]),
        (["Pro Black", "Black Phone", "Pro Max Black", "Black 5G"], "Black", ["conflict"]),
        (["Pro Black", "Pro Black Phone", "Pro 5G Black", "Mini Black"], "Pro Black", []),
        # Gold has most votes, but only with the 128GB offers.
        (["64GB", "64GB 5G", "64GB Phone", "64GB EU", "128GB Gold", "Gold 128GB"], "64GB", []),
    ],
)
def test_variants_need_a_clear_majority(endings, expected, flags):
    written = result(*(f"Apple iPhone 11 {ending}" for ending in endings))
    assert (written["title"], written["flags"]) == (f"Apple iPhone 11 {expected}", flags)


@pytest.mark.parametrize(
    "listings",
    [
        ["Sony WH-1000XM4 Headphones", "Sony WH-1000XM5 Wireless Headphones"],
        ["Nikon D3500 Camera Body", "Nikon D3500 Camera Kit"],
    ],
)
def test_a_tie_between_models_or_bundles_is_flagged(listings):
    written = result(*listings)
    assert written["flags"] == ["conflict"]
    assert not {"WH-1000XM4", "WH-1000XM5"} <= set(written["title"].split())
    assert not {"Body", "Kit"} & set(written["title"].split())


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("en", "Sony XM400 Headphones Black"), ("de", "Sony XM400 Kopfhörer schwarz"), ("fr", "Casque Sony XM400 noir")],
)
def test_descriptive_words_are_in_the_records_language(lang, expected):
    listings = ["Sony XM400 Headphones Black", "Sony XM400 Kopfhörer schwarz", "Casque Sony XM400 noir"]
    assert title(*listings, "Sony XM400 Headphones Black Wireless", lang=lang) == expected


def test_what_a_product_is_for_keeps_its_preposition():
    listings = ["Spigen Hülle für iPhone 12 Silikon", "Hülle für iPhone 12 von Spigen", "Spigen iPhone 12 Hülle"]
    assert title(*listings, lang="de") == "Spigen Hülle für iPhone 12"


def test_a_minoritys_negation_or_preposition_is_not_added():
    listings = ["Makita DHP482 Schrauber ohne Akku", "Makita DHP482 Akku Schrauber", "Makita Akku Schrauber DHP482"]
    assert "ohne" not in title(*listings, lang="de")


@pytest.mark.parametrize(
    ("lang", "listing", "together"),
    [
        ("de", "Makita Schrauber 18 V ohne Akku und Ladegerät", {"Akku": "ohne Akku", "Ladegerät": "ohne", "18": "V"}),
        ("fr", "Batterie externe pour Dell Latitude E6420", {"Dell": "pour", "E6420": "Batterie", "pour": "E6420"}),
        ("en", "Acme Sugar Free Cola Syrup 500 ml", {"Sugar": "Free", "Free": "Sugar", "500": "ml"}),
        ("en", "HP 305XL Compatible Ink Cartridge", {"HP": "Compatible", "305XL": "Compatible"}),
        ("de", "Acme Hülle (nicht für iPhone 12 Pro) blau", {"iPhone": "nicht für", "Pro": "nicht für"}),
        ("fr", "Acme Coffret Eau de Parfum Femme", {"Eau": "Parfum", "Parfum": "Eau"}),
        ("en", "Acme Projector with Remote (Black)", {"Remote": "with", "with": "Remote", "(": ")"}),
    ],
)
def test_every_shortening_keeps_whole_words_and_their_meaning(lang, listing, together):
    for limit in range(1, len(listing)):
        written = result(listing, lang=lang, max_chars=limit)
        assert len(written["title"]) <= limit
        assert "shortened" in written["flags"]
        assert set(words(written["title"])) <= set(words(listing))
        for word, companion in together.items():
            assert word not in written["title"] or companion in written["title"], (limit, written["title"])


def test_shortening_keeps_brand_and_model_longest():
    assert title("Sony Wireless Headphones WH-1000XM4 Black 30h", max_chars=16) == "Sony WH-1000XM4"


def test_shortening_leaves_no_hole_in_a_leading_name():
    assert title("Harry Potter Goblet of Fire Paperback Book", max_chars=20).startswith("Harry Potter")


def test_sizes_that_disagree_go_with_their_labels():
    sizes = ("UK 9", "Size 10", "Size UK 8", "UK 7.5")
    assert (
        title(
            *(
                f"Nike Air Max 90 {colour} Trainers {size}"
                for colour, size in zip(("", "Mens", "Low", "Gym"), sizes, strict=True)
            )
        )
        == "Nike Air Max 90 Trainers"
    )


def test_a_model_number_keeps_its_letters_and_gains_none_from_a_broken_word():
    listings = ["gorenje k hl gefrier kombination rk 61620 c", "gorenje k lteger t einbau rk 61620 c"]
    assert title(*listings) == "Gorenje RK 61620 C"


def test_details_are_kept_on_request():
    listings = ["beko wtl84 8kg 1400rpm washing machine", "beko wtl84 8kg washing machine 1400rpm white"]
    assert title(*listings) == "Beko WTL84 Washing Machine"
    detailed = titlegen.load("consensus", {"details": True}).generate([{"listings": listings}])
    assert next(detailed)["title"] == "Beko WTL84 8kg 1400rpm Washing Machine"


def test_alternatives_differ_and_fit():
    written = result("Sony XM400 Wireless Headphones", "Sony XM400 Headphones Black", n_best=3, max_chars=28)
    assert len({written["title"], *written["alternatives"]}) == 3
    assert max(map(len, written["alternatives"])) <= 28


def test_confidence_rises_with_agreement():
    agreeing = ["Sony XM400 Headphones", "Sony XM400 Headphones Black", "Sony XM400 Wireless Headphones"]
    confidences = [result(*listings)["confidence"] for listings in (agreeing, agreeing[:1], ["Red Lamp", "Oak Desk"])]
    assert 1 > confidences[0] > confidences[1] > confidences[2] > 0


def test_listings_of_noise_alone_give_a_flag():
    assert result("NEW - FREE SHIPPING", "!!!") | {"id": 1} == {
        "id": 1,
        "title": "",
        "confidence": 0,
        "flags": ["no-title"],
    }


def test_a_huge_set_gives_one_title_in_any_order():
    listings = [f"Stihl MS 880 Chainsaw {'xyz'[number % 3]}{number}q bar{number % 7}" for number in range(7500)]
    assert title(*listings) == title(*random.Random(1).sample(listings, 7500)) == "Stihl MS 880 Chainsaw"


def test_torch_is_not_imported():
    code = "import sys, titlegen; list(titlegen.load('consensus').generate([{'listings': ['a b']}])); "
    subprocess.run([sys.executable, "-c", code + "assert 'torch' not in sys.modules"], check=True)


def test_of_two_listings_with_nothing_in_common_one_in_another_script_does_not_win():
    assert title("Kettle", "水壶") == "Kettle"
