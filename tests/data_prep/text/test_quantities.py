import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.text.lines import split_line
from data_prep.text.quantities import Quantity, read_quantity
from data_prep.text.words import read_word

QUANTITIES = {
    "-18°C": Quantity("temperature", (-18,)),
    "−5 °F": Quantity("fahrenheit", (-5,)),
    "-1.75": Quantity("", (-1.75,)),
    "+2,25 dpt": Quantity("dioptres", (2.25,)),
    ".7 mm": Quantity("length", (0.7,)),
    "0,75 l": Quantity("volume", (750,)),
    "0.125 kg": Quantity("weight", (125,)),
    "20 000 mAh": Quantity("charge", (20000,)),
    "1,200 W": Quantity("power", (1200,)),
    "1.400 U/min": Quantity("spin", (1400,)),
    "125,000 mAh": Quantity("charge", (125000,)),
    "6–12 Months": Quantity("age", (6, 12)),
    "2 bis 4 Jahre": Quantity("age", (24, 48)),
    "18-55mm": Quantity("length", (18, 55)),
    "3/8 inch": Quantity("inches", (0.375,)),
    '2 1/2"': Quantity("inches", (2.5,)),
    "1½ lb": Quantity("ounces", (24,)),
    "40 x 60 x 25 cm": Quantity("length", (250, 400, 600)),
    "90×200cm": Quantity("length", (900, 2000)),
    "12 x 500ml": Quantity("volume", (500,), 12),
    "6x1,5 l": Quantity("volume", (1500,), 6),
    "Pack of 8": Quantity("count", (8,)),
    "lot de 3": Quantity("count", (3,)),
    "4er Pack": Quantity("count", (4,)),
    "16 fl. oz": Quantity("ounces", (16,)),
    "256 Go": Quantity("storage", (256,)),
    "€19,99": Quantity("money", (19.99,)),
}


@pytest.mark.parametrize(("text", "quantity"), QUANTITIES.items())
def test_a_quantity_is_read_whole(text, quantity):
    assert read_quantity(text) == quantity
    assert [word.text for word in split_line(f"Kalo Box {text} Blue").words] == ["Kalo", "Box", text, "Blue"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1,5 kg", "1500g"),
        ("2 TB", "2000 Go"),
        ("500ml x 12", "12 x 0,5 l"),
        ("30x40 cm", "400 x 300 mm"),
        ('27"', "27 Zoll"),
    ],
)
def test_spellings_of_one_quantity_are_equal(one, other):
    assert read_quantity(one) == read_quantity(other) is not None


@pytest.mark.parametrize(
    ("one", "other"),
    [("-18°C", "18°C"), ("12 x 500ml", "500ml"), (".5 mm", "5 mm"), ("3-6 Months", "6 Months"), ("5 kg", "5 l")],
)
def test_other_quantities_differ(one, other):
    assert len({read_quantity(one), read_quantity(other), None}) == 3


@pytest.mark.parametrize("text", ["", "42", "5G", "3127G", "A4", "1080p", "4-in-1", "kg", "12 apples"])
def test_these_are_no_quantities(text):
    assert read_quantity(text) is None


@given(st.lists(st.sampled_from([*'0125.,-–+/x ½"°$', "000", "²", "٣", "kg", "cm", " to ", "pack of "]), max_size=9))
def test_no_text_breaks_the_reading(parts):
    quantity = read_quantity("".join(parts))
    assert quantity is None or quantity.amounts


@pytest.mark.parametrize(("one", "other"), [("-2.50", "2.50"), ("-10°C", "10°C"), ('1/2"', '1-2"')])
def test_a_sign_or_a_fraction_is_no_mere_spelling(one, other):
    assert read_word(one).key != read_word(other).key
