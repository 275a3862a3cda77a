import pytest

from data_prep.records import parse_record
from titlegen.listings.offers import read_offers


@pytest.mark.parametrize(
    ("listing", "vital"),
    [
        ("Acme TV Stand", {"stand"}),
        ("Acme TV Stand Black", {"stand"}),
        ("Acme TV Stand Oak", {"stand"}),
        ("Acme Stand Mixer", set()),
        ("Acme Manual Microwave", set()),
        ("Acme Fridge Left Hand Hinge", set()),
        ("Acme American Style Fridge", set()),
    ],
)
def test_a_word_that_only_describes_the_product_is_not_vital(listing, vital):
    assert read_offers(parse_record({"listings": [listing]})).vital == vital
