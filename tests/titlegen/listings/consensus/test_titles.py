import random
import re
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


def test_words_have_the_careful_sellers_spelling():
    listings = [
        "VORTEK vx 200 Glass Jug Blender FREE SHIPPING",
        "Vortek VX-200 Glass Jug Blender",
        "vortek vx200 glass jug blender used",
    ]
    assert title(*listings) == "Vortek VX-200 Glass Jug Blender"


@pytest.mark.parametrize(
    ("lang", "listings", "expected"),
    [
        ("de", ["Holmgard Senf mittelscharf", "Senf mittelscharf 200ml"], "Holmgard Senf mittelscharf 200ml"),
        ("en", ["Tarvo Trail Gaiters", "Tarvo Trail Gaiters Green"], "Tarvo Trail Gaiters Green"),
        ("fr", ["BELLORT Confiture de figues", "Bellort Confiture 370g"], "Bellort Confiture de figues 370g"),
    ],
)
def test_each_seller_adds_what_the_other_lacks(lang, listings, expected):
    assert title(*listings, lang=lang) == title(*listings[::-1], lang=lang) == expected


@pytest.mark.parametrize(
    ("listings", "phrase"),
    [
        (["Norda Freezer Pack -18°C", "Norda Freezer Pack -18°C Large"], "-18°C"),
        (["Norda Tonic 12 x 200ml Bottles", "Norda Tonic 200ml x 12"], "12 x 200ml|200ml x 12"),
        (["Norda Imitation Suede Belt", "Norda Faux Suede Belt"], "Imitation Suede|Faux Suede"),
        (["Norda Lactose Free Yoghurt", "Norda Yoghurt No Lactose"], "Lactose Free|No Lactose"),
        (["Norda Torch Batteries Not Included", "Norda Torch Batteries Excluded"], "Not Included|Excluded"),
        (["Norda HDMI to HDMI Lead 3m"], "HDMI to HDMI"),
        (["Norda Regent Watch", "Norda Regent Watch Replica"], "Replica"),
    ],
)
def test_what_changes_the_meaning_stays_whole(listings, phrase):
    assert re.search(phrase, title(*listings))


def test_an_extra_that_most_sellers_lack_is_not_promised():
    assert "Tripod" not in title("Norda Z5 Camera with Tripod", "Norda Z5 Digital Camera", "Camera Norda Z5 Black")


def test_listings_of_two_products_are_not_mixed():
    written = result("Norda Z5 Zoom Lens", "Kestrel Field Binoculars 8x42")
    assert written["title"] in ("Norda Z5 Zoom Lens", "Kestrel Field Binoculars 8x42")
    assert "conflict" in written["flags"]


def test_an_unknown_name_that_starts_with_new_stays_if_every_seller_writes_it():
    assert title("New Harbor Lamp Brass", "New Harbor Brass Lamp", "Lamp New Harbor Brass").startswith("New Harbor")
    assert title("New Harbor Lamp Brass", "Harbor Lamp Brass", "NEW Harbor Brass Lamp") == "Harbor Lamp Brass"
    assert title("New Makita Saw Blade", "New Makita Blade Saw", "New Makita Saw Blade x").startswith("Makita")


@pytest.mark.parametrize(
    "copies",
    [
        ["Dyson V8 Hoover 600W"] * 5,
        ["Dyson V8 Hoover 600W", "DYSON V8 HOOVER 600W", "Dyson V8 - Hoover 600W!"],
        [f"Dyson V8 Hoover 600W #{number}" for number in range(5)],
        [f"Dyson V8 Hoover 600W {colour}" for colour in ("Red", "Blue", "Green", "Pink")],
        [f"Dyson V8 Hoover 600W + {extra}" for extra in ("Hose", "Wall Dock", "Brush")],
    ],
)
def test_one_sellers_copies_do_not_outvote_the_rest(copies):
    written = title(*copies, "Dyson V8 Cordless Vacuum 425W", "Dyson V8 425W Cordless Stick Vacuum")
    assert "425W" in written and "600W" not in written


@pytest.mark.parametrize(
    ("endings", "stated", "disputed"),
    [
        (["64GB Grey", "64GB Silver Boxed", "Gold 64GB Phone"], "64GB", None),
        (["64GB Black", "64 GB Black Phone", "Black 64GB", "128GB Gold"], "64GB Black", None),
        (["64GB Black", "128GB Black Phone"], "Black", {"64GB", "128GB"}),
        (["Pro Black", "Pro Black Phone", "Pro 5G Black", "Mini Black"], "Pro Black", None),
        # Gold has most votes, but only with the 128GB offers.
        (["64GB", "64GB 5G", "64GB Phone", "64GB EU", "128GB Gold", "Gold 128GB"], "64GB", None),
    ],
)
def test_variants_need_a_clear_majority(endings, stated, disputed):
    written = result(*(f"Apple iPhone 11 {ending}" for ending in endings))
    variants = {"64GB", "128GB", "Grey", "Silver", "Gold", "Black", "Pro", "Mini"}
    assert variants & set(written["title"].split()) == set(stated.split())
    assert ("conflict" in written["flags"]) == bool(disputed)
    assert [set(sides.split(" / ")) for sides in written.get("disputed", [])] == ([disputed] if disputed else [])


@pytest.mark.parametrize(
    "listings",
    [
        ["Sony WH-1000XM4 Headphones", "Sony WH-1000XM5 Wireless Headphones"],
        ["Nikon D3500 Camera Body", "Nikon D3500 Camera Kit"],
        ["Apple iPhone 11 Pro Black", "Apple iPhone 11 Black"],
        ["Norda Faux Leather Belt", "Norda Leather Belt"],
        ["Norda Z5 Camera", "Battery for Norda Z5"],
    ],
)
def test_a_tie_over_what_the_product_is_is_flagged(listings):
    written = result(*listings)
    assert "conflict" in written["flags"] and written["disputed"]
    assert not {"WH-1000XM4", "WH-1000XM5"} <= set(written["title"].split())
    assert not {"Body", "Kit"} & set(written["title"].split())


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("en", "Sony XM400 Headphones Black"), ("de", "Sony XM400 Kopfhörer schwarz"), ("fr", "Casque Sony XM400 noir")],
)
def test_descriptive_words_are_in_the_records_language(lang, expected):
    listings = ["Sony XM400 Headphones Black", "Sony XM400 Kopfhörer schwarz", "Casque Sony XM400 noir"]
    assert title(*listings, "Sony XM400 Headphones Black NEW", lang=lang) == expected


def test_a_set_with_no_listing_in_its_language_is_flagged():
    listings = ["Norda Wasserkocher schwarz mit Filter", "Norda Wasserkocher aus Edelstahl schwarz"]
    assert "wrong-language" in result(*listings, lang="fr")["flags"]
    assert "wrong-language" not in result(*listings, "Bouilloire Norda noire", lang="fr")["flags"]
    assert not result("Norda Z5 128GB", lang="fr")["flags"]


def test_what_a_product_is_for_keeps_its_preposition():
    listings = ["Spigen Hülle für iPhone 12 Silikon", "Hülle für iPhone 12 von Spigen", "Spigen iPhone 12 Hülle"]
    assert "Spigen Hülle für iPhone 12" in title(*listings, lang="de")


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
    assert title(*(f"Nike Air Max 90 Trainers {size}" for size in sizes)) == "Nike Air Max 90 Trainers"


def test_a_stuffed_listing_is_cut_to_a_title_unless_details_are_asked_for():
    listings = [
        "Tarvo Steel Water Bottle 750ml, Double Wall Vacuum Insulated, Leak Proof Lid, for Gym Hiking School, Blue",
        "Tarvo 750ml Steel Water Bottle, Double Wall Vacuum Insulated, Leak Proof Lid, Wide Mouth Sports Flask (Blue)",
    ]
    short = title(*listings)
    assert len(short) < 85 and all(fact in short for fact in ("Tarvo", "Water Bottle", "750ml", "Blue"))
    detailed = titlegen.load("consensus", {"details": True}).generate([{"listings": listings}])
    assert "Leak Proof Lid" in next(detailed)["title"]


def test_alternatives_differ_and_fit():
    written = result("Sony XM400 Wireless Headphones", "Sony XM400 Headphones Black", n_best=3, max_chars=28)
    assert len({written["title"], *written["alternatives"]}) == 3
    assert max(map(len, written["alternatives"])) <= 28


def test_an_unsure_title_has_the_words_of_one_listing():
    listings = [
        "Quorra Halden Velvet Ottoman Storage Bench Footstool Pouffe Seat Toy Chest Blanket Trunk Bedroom Hallway Mink",
        "Brisby Home Halden Upholstered Window Seat Buttoned Lid Gas Lift Oak Legs Handmade Yorkshire Chenille Truffle",
    ]
    written = result(*listings)
    assert "unsure" in written["flags"]
    assert any(set(written["title"].split()) <= set(listing.split()) for listing in listings)
    assert written["confidence"] < 0.5 < result("Sony XM400 Headphones", "Sony XM400 Headphones Black")["confidence"]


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


def test_a_bracket_after_for_makes_no_dispute_over_what_is_sold():
    assert result("Acme for Kalo Nova S20 Sticker", "Acme for Kalo (Nova S20) Sticker")["flags"] == []


def test_a_known_name_keeps_its_sign():
    assert title("BLACK+DECKER Toaster Oven TO3250") == "Black + Decker Toaster Oven TO3250"


def test_a_rating_of_protection_is_no_model_number():
    assert result("Acme Garden Lamp IP65", "Acme Garden Lamp IP67")["flags"] == []


def test_ultra_hd_is_no_edition():
    assert result("Kalo Brio Ultra HD Webcam", "Kalo Brio Webcam")["flags"] == []


def test_a_backslash_between_figures_does_not_join_them():
    assert title(r"Kalo Hose 3\4 inch") == r"Kalo Hose 3\4 inch"


def test_a_word_keeps_the_compound_that_its_hyphen_points_to():
    listings = ["Kalo Schuhlöffel Damen- und Herrenmodell"] * 2
    titles = [next(titlegen.load().generate([{"listings": listings}], max_chars=n))["title"] for n in range(16, 42)]
    assert {title for title in titles if "Damen" in title} == {listings[0]}
