import pytest

from data_prep.text.lines import split_line
from data_prep.text.noise import LONGEST_LISTING, remove_noise, without_extras


def cleaned(text, names=()):
    line = split_line(without_extras(text))
    remove_noise(line, names)
    return " ".join(word.text for word in line.words)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Kalo Kettle Red Free 2 Year Warranty", "Kalo Kettle Red"),
        ("Kalo Bottle BPA Free 2 Year Warranty", "Kalo Bottle BPA Free"),
        ("BRAND NEW Kalo Kettle - Fast & Free Shipping", "Kalo Kettle"),
        ("Kalo Kettle with 2 Year Warranty", "Kalo Kettle"),
        ("Kalo Kessel NEU & OVP Blitzversand", "Kalo Kessel"),
        ("Kalo Kessel ohne OVP 1,7 l", "Kalo Kessel 1,7 l"),
        ("Bouilloire Kalo très bon état, livraison offerte", "Bouilloire Kalo"),
        ("Kalo Kettle *TOP* L@@K", "Kalo Kettle"),
        ("Kalo Kettle 30% off", "Kalo Kettle"),
        ("Kalo Kettle -30%", "Kalo Kettle"),
        ("Kalo Kettle only £19.99", "Kalo Kettle"),
        ("Kalo Kessel nur 19,99 €", "Kalo Kessel"),
        ("Kalo Kettle | eBay", "Kalo Kettle"),
        ("Amazon.de: Kalo Kessel", "Kalo Kessel"),
        ("Kalo Kessel bei kessel-welt.de", "Kalo Kessel"),
        ("Kalo Kettle Stainl...", "Kalo Kettle"),
        ("Kalo Kettle for", "Kalo Kettle"),
    ],
)
def test_what_a_seller_adds_goes(text, left):
    assert cleaned(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "New Balance 990",
        "Kalo New Haven Sofa",
        "Kalo Damen Top",
        "Hot Wheels Track",
        "Kalo Gift Card $25",
        "Kalo Shirt 100% Cotton",
        "Fizz Cola Zero",
        "Kalo Soup Dairy FREE",
        "Kalo Toner compatible",
        "Kalo Hat Rabbit Fur",
        "Kalo Lens -2.50",
        "Kalo Saw for Parts",
    ],
)
def test_what_only_looks_like_noise_stays(text):
    assert cleaned(text) == text


def test_a_known_name_keeps_its_first_word():
    assert cleaned("New Harbor Sofa") == "Harbor Sofa"
    assert cleaned("New Harbor Sofa", {("new", "harbor")}) == "New Harbor Sofa"


def test_a_pasted_description_is_cut_at_a_word():
    words = cleaned("Kettle " * 100).split()
    assert set(words) == {"Kettle"} and len(words) == LONGEST_LISTING // len("Kettle ")
