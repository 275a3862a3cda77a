"""A product's one name loses what surely is noise, and nothing that may be part of it."""

import pytest

from data_prep.text.names import clean_name


@pytest.mark.parametrize(
    ("name", "clean"),
    [
        ("Oak Tray | Buy 3 Get 2 Free!", "Oak Tray"),
        ("SALE -25% Oak Tray", "Oak Tray"),
        ("Oak Tray - 20% OFF", "Oak Tray"),
        ("Robe longue (-50%)", "Robe longue"),
        ("PROMO ! Robe longue", "Robe longue"),
        ("Angebot: Kaffee 1 kg", "Kaffee 1 kg"),
        ("Wallet - only $5", "Wallet"),
        ("Crop Top Free Shipping", "Crop Top"),
        ("Grüntee versandkostenfrei", "Grüntee"),
        ("*TOP* Kalo Akkuschrauber NEU & OVP", "Kalo Akkuschrauber"),
        ("🔥 Hot Sale Linen Summer Dress 🔥", "Linen Summer Dress"),
        ("Winterjacke %SALE%", "Winterjacke"),
        ("Socken - 3 für 2", "Socken"),
        ("Rucksack - jetzt 20% sparen", "Rucksack"),
        ("Yoga Mat!!!", "Yoga Mat"),
        ("Phone Z5 (Used) - Free Delivery", "Phone Z5 (Used)"),
        ("Kaffee 500g - kaffeewelt.de", "Kaffee 500g"),
        ("Wolldecke (Kopie) (Kopie 2)", "Wolldecke"),
        ("Copy of Copy of Linen Shirt", "Linen Shirt"),
        ("Linen Shirt - Copy", "Linen Shirt"),
        ("WEIßE BLUSE MIT USB-C KABEL", "Weiße Bluse mit USB-C Kabel"),
        ("AKKU 18V 5.0AH BL1850B", "Akku 18V 5.0Ah BL1850B"),
        ("Wallet GENUINE LEATHER Brown", "Wallet Genuine Leather Brown"),
        ("Lamp Set Floor Lamp Desk Lamp", "Lamp Set Floor Desk"),
        ("Leather Wallet, Wallet, Brown", "Leather Wallet, Brown"),
        ("Kalo Kalo Kettle", "Kalo Kettle"),
    ],
)
def test_noise_goes_and_a_second_cleaning_changes_nothing(name, clean):
    assert clean_name(name, "Kalo") == clean == clean_name(clean, "Kalo")


@pytest.mark.parametrize(
    "name",
    [
        *("New Haven Chair", "For Sale Sign", "Black Friday Mug", "Amazing Lash Mascara", "Sale e Pepe Set", "Sale"),
        *(
            "Chips -30% Salz",
            "Käse - 30% Fett",
            "Crisps - Original",
            "Gift Card $50",
            "Pfand - 0,08 €",
            "Pot neuf pièces",
        ),
        *("3 Year Warranty for TV", "Mug with 2 Year Warranty", "Great Gift for Dad Mug", "Copy Paper A4"),
        *(
            "I ❤ NY Shirt",
            "Eier Güteklasse A*",
            "Yahoo! Mug",
            "Sessel STRANDMON",
            "COLOR WOW Spray",
            "Panini FIFA Cards",
            "LED High Tops",
            "SSD 1TB",
        ),
        *('Window Sign "SALE"', "Metaxa 5*****", "One Fish Two Fish Red Fish", "Game 2 for 1 Player"),
        "Knock, Knock, Moose",
        *("Ho Ho Ho Mug", "USB-C to USB-C Cable", "Black Tea, Green Tea, White Tea", "Laptop - refurbished"),
    ],
)
def test_what_may_be_part_of_the_name_stays(name):
    assert clean_name(name) == name


def test_a_brand_is_neither_noise_nor_shouting():
    assert clean_name("BEST PRICE Batteries", "BEST PRICE") == "BEST PRICE Batteries"
    assert clean_name("KALO STEEL KETTLE", "KALO") == "KALO Steel Kettle"


def test_a_calmed_quotation_keeps_its_first_capital():
    assert clean_name('Stopfgerät "DAS ORIGINAL" silber') == 'Stopfgerät "Das Original" silber'
