"""Small piles whose right grouping is plain to any reader. The rules were written with them in view."""

from random import Random

import pytest

import titlegen
from titlegen.evaluation.groups import pairwise_scores
from titlegen.grouping.catalogues import catalogue
from titlegen.grouping.offers import parse_offer
from titlegen.grouping.products import Listed, find_products
from titlegen.grouping.reading import BATCH

PILES = {
    "capacity": [
        ["Apple iPhone 13 128GB Blue Unlocked", "iPhone 13 128 GB blue - Apple", "APPLE IPHONE 13 128GB BLUE *NEW*"],
        ["Apple iPhone 13 256GB Blue Unlocked", "Apple iPhone 13 (256 GB) - Blue"],
    ],
    "memory beside storage": [
        ["Pc Portable Lenovo V15 G2 i5 8Go 512Go SSD Gris", "PC Portable LENOVO V15 G2 i5 8 Go 512 Go SSD - Gris"],
        ["Pc Portable Lenovo V15 G2 i5 16Go 512Go SSD Gris", "PC Portable LENOVO V15 G2 i5 16G 512G SSD - Gris"],
        ["PC Portable LENOVO V15 G2 i5 12G 512G SSD - Gris"],
    ],
    "edition": [
        ["Samsung Galaxy S21 5G 128GB", "Galaxy S21 5G 128 GB Samsung Smartphone"],
        ["Samsung Galaxy S21+ 5G 128GB", "Samsung Galaxy S21 Plus 5G 128GB Smartphone"],
        ["Samsung Galaxy S21 Ultra 5G 128GB", "Galaxy S21 Ultra 5G 128 GB Samsung"],
    ],
    "model number": [
        ["Sony WH-1000XM4 Wireless Headphones Black", "Sony WH1000XM4 Noise Cancelling Headphones, black"],
        ["Sony WH-1000XM5 Wireless Headphones Black", "Sony WH1000XM5 Noise Cancelling Headphones, black"],
        ["Sony WF-1000XM4 Wireless Headphones Black"],
    ],
    "generation": [
        ["Nike Air Zoom Pegasus 39 Running Shoes", "Nike Pegasus 39 Air Zoom running shoe"],
        ["Nike Air Zoom Pegasus 40 Running Shoes", "Nike Pegasus 40 Air Zoom running shoe"],
    ],
    "mark": [
        ["Canon EOS 5D Mark III Body", "Canon EOS 5D Mark III DSLR Camera Body"],
        ["Canon EOS 5D Mark IV Body", "Canon EOS 5D Mark IV DSLR Camera Body"],
    ],
    "pack count": [
        ["Duracell Plus AA Batteries 12 Pack", "Duracell Plus AA Alkaline Batteries, Pack of 12"],
        ["Duracell Plus AA Batteries 24 Pack", "Duracell Plus AA Alkaline Batteries, Pack of 24"],
        ["Duracell Plus AAA Batteries 12 Pack"],
    ],
    "multipack": [
        ["Coca-Cola Cherry 330ml Can", "Coca Cola Cherry can 0.33 l"],
        ["Coca-Cola Cherry 24 x 330ml Cans", "Coca Cola Cherry Cans 330ml (Pack of 24)"],
        ["Coca-Cola Cherry 6x330ml Cans"],
    ],
    "count before the name": [
        ["Brita Maxtra Pro Wasserfilter Kartusche"],
        ["3x Brita Maxtra Pro Wasserfilter Kartusche"],
        ["Brita Maxtra Pro Wasserfilter Kartusche x6"],
    ],
    "size": [
        ["Adidas Samba OG Sneaker weiß Gr. 42", "adidas Samba OG Sneaker Größe 42, weiß"],
        ["Adidas Samba OG Sneaker weiß Gr. 44", "adidas Samba OG Sneaker Größe 44, weiß"],
        ["Adidas Samba OG Sneaker weiß 43"],
    ],
    "size in letters": [
        ["Kalo Merino Crew Jumper Navy M", "Kalo Merino Crew Jumper, navy, Size M"],
        ["Kalo Merino Crew Jumper Navy XL", "Kalo Merino Crew Jumper, navy, Size XL"],
        ["Kalo Merino Crew Jumper Navy S"],
    ],
    "length": [
        ["Anker PowerLine III USB-C Cable 1m", "Anker USB C cable PowerLine III 100 cm"],
        ["Anker PowerLine III USB-C Cable 2m"],
    ],
    "length beside a part number": [["Belkin CAB003 USB-C Cable 1m"], ["Belkin CAB003 USB-C Cable 2m"]],
    "accessory": [
        ["Nintendo Switch OLED", "Nintendo Switch OLED Console"],
        ["Case for Nintendo Switch OLED"],
        ["Nintendo Switch OLED Screen Protector"],
        ["Nintendo Switch OLED Charger"],
    ],
    "accessories of one thing": [
        ["Apple iPhone 14 Pro"],
        ["Hülle für Apple iPhone 14 Pro"],
        ["Panzerglas für Apple iPhone 14 Pro"],
        ["Coque pour Apple iPhone 14 Plus"],
    ],
    "a part that the lexicon lacks": [["Dyson V11 Absolute"], ["Motorhead for Dyson V11 Absolute"]],
    "a printer and its ink": [["Canon Pixma TS3350 Printer", "Canon PIXMA TS3350"], ["Ink for Canon Pixma TS3350"]],
    "ink": [
        ["Cartouche d'encre HP 305 Original - Noir (3YM61AE)", "Cartouche Jet d'encre Originale HP 305 Noir"],
        ["Cartouche d'encre HP 305XL Original - Noir (3YM62AE)", "Cartouche Jet d'encre Originale HP 305 XL Noir"],
        ["Cartouche d'encre Adaptable HP 305 - Noir"],
    ],
    "colour": [
        ["Epson 103 EcoTank Ink Bottle Cyan", "Epson EcoTank 103 cyan ink bottle 65ml"],
        ["Epson 103 EcoTank Ink Bottle Magenta", "Epson EcoTank 103 magenta ink bottle 65ml"],
        ["Epson 103 EcoTank Ink Bottle Light Cyan"],
    ],
    "flavour": [
        ["Ritter Sport Marzipan Schokolade 100g", "RITTER SPORT Schokolade Marzipan, 100 g"],
        ["Ritter Sport Nugat Schokolade 100g", "RITTER SPORT Schokolade Nugat, 100 g"],
        ["Ritter Sport Pfefferminz Schokolade 100g"],
    ],
    "brand": [
        ["Russell Hobbs Stainless Steel Electric Kettle 1.7L"],
        ["Breville Stainless Steel Electric Kettle 1.7L"],
        ["Tefal Stainless Steel Electric Kettle 1.7L"],
    ],
    "volume of a series": [
        ["Harry Potter and the Chamber of Secrets Paperback", "Harry Potter & the Chamber of Secrets (paperback)"],
        ["Harry Potter and the Goblet of Fire Paperback", "Harry Potter & the Goblet of Fire (paperback)"],
    ],
    "a generation": [
        ["Canon EOS 6D DSLR Camera Body", "Canon EOS 6D Body"],
        ["Canon EOS 6D Mark II DSLR Camera Body", "Canon EOS 6D Mk2 DSLR Camera Body", "Canon EOS 6D MkII Camera Body"],
    ],
    "negation": [["Beck's Pils Bier 0,33l"], ["Beck's Pils Bier alkoholfrei 0,33l"]],
    "a negation as a name": [["Kalo Indian Tonic Water 1,25l"], ["Kalo Indian Tonic Water Zero 1,25l"]],
    "a negating prefix": [["Kalo Irish Creamery Butter Salted 250g"], ["Kalo Irish Creamery Butter Unsalted 250g"]],
    "a prefix of degree": [["Kalo Riesling Sekt trocken 0,75l"], ["Kalo Riesling Sekt halbtrocken 0,75l"]],
    "an organic sort": [["Kalo Bio Junge Erbsen 280g"], ["Kalo Junge Erbsen 280g"]],
    "a vegan sort": [["Kalo Ice Cream Cookie Dough 465ml"], ["Kalo Ice Cream Cookie Dough Vegan 465ml"]],
    "a sort that is also a size": [["Kalo Quelle Mineralwasser Medium 0,7l"], ["Kalo Quelle Mineralwasser Still 0,7l"]],
    "two offers": [["Bosch GSR 12V-15 Akkuschrauber", "BOSCH Professional Akku-Bohrschrauber GSR 12V-15"]],
}


def scores(products):
    rows = titlegen.group({"listing": title, "product": own[0]} for own in products for title in own)
    return pairwise_scores([row["id"] for row in rows], [row["product"] for row in rows])


@pytest.mark.parametrize("name", PILES)
def test_a_pile_alone_has_no_wrong_merge(name):
    assert scores(PILES[name])["precision"] in (1, None)


def test_most_products_of_the_piles_are_whole():
    recalls = [recall for pile in PILES.values() if (recall := scores(pile)["recall"]) is not None]
    assert recalls.count(1) >= len(recalls) - 2


def test_all_piles_together():
    found = scores([product for pile in PILES.values() for product in pile])
    assert found["precision"] == 1 and found["recall"] > 0.9


@pytest.mark.parametrize(
    "vague", ["Apple iPhone 13 Blue Unlocked", "Apple iPhone 13 128GB/256GB Blue Unlocked", "Apple iPhone Blue"]
)
def test_a_vague_offer_chains_no_products(vague):
    small, large = PILES["capacity"]
    ids = {row["listing"]: row["id"] for row in titlegen.group([*small, vague, *large])}
    assert {ids[title] for title in small}.isdisjoint(ids[title] for title in large)


def test_a_shops_range_is_not_merged():
    """Each title differs from some other in one word only, or in its brand, and none has a model number."""
    ranges = {
        ("Müsli", "500g"): ["Schoko", "Schoko Banane", "Früchte", "Knusper Honig", "Knusper Schoko & Keks", "Bircher"],
        ("Tee", "35g"): ["Kamille", "Pfefferminze", "Ingwer", "Ingwer Zitrone", "Rooibos Vanille", "Grüner Jasmin"],
        ("Nudeln", "500g"): ["Spiralen", "Spaghetti", "Vollkorn Spaghetti", "Röhrchen", "Gedrehte Bandnudeln"],
        ("Joghurt", "150g"): ["Natur", "Erdbeere", "Erdbeere Rhabarber", "Kirsche", "Griechische Art", "Vanille"],
        ("Duschgel", "250ml"): ["Sensitiv", "Meersalz", "Mandelblüte", "Zitrone Minze", "Sport"],
    }
    chance = Random(0)
    titles = [
        f"{brand} {noun} {sort} {size}"
        for brand in ("Kalo", "Orvo Bio", "Gut Lindenau", "Vesta Feine Auswahl", "Brunner", "Tavola")
        for (noun, size), sorts in ranges.items()
        for sort in chance.sample(sorts, 4)
    ]
    reordered = "500g Müsli Schoko Nuss - Kalo", "KALO Schoko Nuss Müsli, 500 g"
    *others, first, second = (row["id"] for row in titlegen.group([*titles, *reordered]))
    assert len(set(others)) >= 0.95 * len(titles)  # `Ingwer` may be short for `Ingwer Zitrone`
    assert first == second


@pytest.mark.parametrize(
    ("pattern", "first", "second"),
    [
        ("Sony {} Wireless Noise Cancelling Headphones Black", "WH-1000XM4", "WH-1000XM5"),
        ("HP 304XL High Yield Ink Cartridge {}", "Black", "Cyan"),
        ("Ritter Sport Schokolade {} Tafel 100g", "Nugat", "Marzipan"),
    ],
)
def test_many_vague_offers_chain_no_products(pattern, first, second):
    words = pattern.format("").split()
    vague = [" ".join(words[turn:] + words[:turn]) for turn in range(len(words))]
    one, other, *_ = titlegen.group([pattern.format(first), pattern.format(second), *vague])
    assert one["id"] != other["id"]


def test_a_phone_is_one_product_in_colours_of_any_name():
    titles = [f"Apple iPhone XS 256GB {colour}" for colour in ("Silver", "Space Grey", "Gold")]
    assert len({row["id"] for row in titlegen.group(titles)}) == 1
    assert len({row["id"] for row in titlegen.group(titles, split_colours=True)}) == 3


def test_a_feature_that_reads_like_a_negation_parts_nothing():
    one, other = titlegen.group(["Kalo GN3613 Upright Freezer", "Kalo GN3613 Upright Freezer No Frost"])
    assert one["id"] == other["id"]


def test_other_things_of_one_range_stay_apart():
    things = ("Ess Woven White Shorts", "ESS White Polo T-shirt", "Printed Blue Jacket", "Blue Polo Shirt")
    shop = [titles[0] for titles in catalogue(Random(1), 40, 1).values()]
    rows = titlegen.group([*(f"Puma Men {thing}" for thing in things), *shop])
    assert len({row["id"] for row in rows[:4]}) == 4


def test_workers_change_nothing():
    products = catalogue(Random(0), 120, 5)
    rows = [Listed(parse_offer(title)) for titles in products.values() for title in titles]
    assert len({row.offer for row in rows}) > 2 * BATCH
    assert list(find_products(rows, workers=2)) == list(find_products(rows))


def test_the_order_of_the_rows_changes_nothing():
    titles = [title for pile in PILES.values() for product in pile for title in product]
    shuffled = Random(0).sample(titles, len(titles))
    by_title = {row["listing"]: row for row in titlegen.group(titles)}
    assert titlegen.group(shuffled) == [by_title[title] for title in shuffled]
