import pytest

from titlegen.slots.copy.alignment import align
from titlegen.slots.copy.connectors import Piece, render
from titlegen.slots.copy.edits import find_edit, keeps_meaning, says_the_same
from titlegen.slots.page import Attribute


@pytest.mark.parametrize(
    ("text", "written", "other", "expected"),
    [
        ("Wallets", "Wallet", "Caps", "Cap"),
        ("Wallets", "Wallet", "Bra", None),
        ("grün", "Grüne", "rot", "Rote"),
        ("0,50l", "0,5l", "6x1,50l", "6x1,5l"),
        ("laser", "LASER", "laser 5 mW", "LASER 5 mW"),
    ],
)
def test_an_edit_carries_over_to_other_values(text, written, other, expected):
    assert find_edit("value", text, written).apply(other) == expected


@pytest.mark.parametrize(
    ("text", "form"),
    [("Tshirts", "T-shirt"), ("Men", "Men's"), ("blanc", "Blanches"), ("1000g", "1kg"), ("0,50l", "0,5 l")],
)
def test_forms_that_say_the_same(text, form):
    assert says_the_same(text, form)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("10l", "1l"),
        ("21000g", "2kg"),
        ("5 cm", "5 mm"),
        ("5-6", "5 6"),
        ("Galaxy S", "Galaxy Ss"),
        ("S24+", "S24"),
        ("Women", "Men"),
        ("Kabel", "Kabellos"),
        ("Bas sans", "Bas san"),
        ("Unsigned", "signed"),
    ],
)
def test_forms_that_say_something_else(text, form):
    assert not says_the_same(text, form)


@pytest.mark.parametrize(
    ("role", "prefix", "allowed"),
    [
        ("for", "Pour ", True),
        ("for", "avec ", False),
        ("brand", "pour ", False),
        ("brand", "by ", True),
        ("gender", "for ", True),
        ("without", "ohne ", True),
        ("without", "nicht ohne ", False),
        ("with", "ohne ", False),
        ("color", "genuine ", False),
    ],
)
def test_governing_words_are_neither_added_nor_lost(role, prefix, allowed):
    assert keeps_meaning(Attribute(role, role, "x"), prefix) is allowed


def test_alignment_finds_order_forms_and_connectors():
    values = {
        "color": "grün",
        "brand": "Tee",
        "category": "Tee",
        "size": "0,50l",
        "without": "Zucker",
        "name": "Absent",
    }
    bases = {Attribute(role, role, text): {"value": text} for role, text in values.items()}
    mentions = align("Tee Grüner Tee ohne Zucker - 0,5l", bases)
    assert [(mention.attribute.role, *mention[1:]) for mention in mentions] == [
        ("brand", None, "", "Tee"),
        ("color", " ", "", "Grüner"),
        ("category", " ", "", "Tee"),
        ("without", " ", "ohne ", "Zucker"),
        ("size", " - ", "", "0,5l"),
    ]


@pytest.mark.parametrize(
    ("connectors", "title"),
    [([" (", " (", ", "], "a (b, c)"), ([" ", ") ", " "], "a b c"), ([" ", " (", " ["], "a (b) [c]")],
)
def test_brackets_always_match(connectors, title):
    assert render(Piece(None, connector, text) for connector, text in zip(connectors, "abc", strict=True)) == title


@pytest.mark.parametrize(
    ("slot", "text", "title"),
    [
        ("without", "Soy", "without Salt, Soy"),
        ("Allergens", "Soy", "without Salt - Soy"),
        ("size", "1 l", "without Salt, 1 l"),
    ],
)
def test_a_comma_puts_no_value_under_another_slots_negation(slot, text, title):
    first = Piece(Attribute("without", "without", "Salt"), " ", "without Salt")
    assert render([first, Piece(Attribute("other", slot, text), ", ", text)]) == title
