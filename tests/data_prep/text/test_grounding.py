import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data_prep.languages.lexicon import is_dummy, is_no_brand, yes_or_no
from data_prep.records import parse_record
from data_prep.text.grounding import Fact, ground

LISTINGS = ["bosch kgn 33 fridge 2,80GHz", "Bosch CSG1571S f/3.5-5.6", "bosch kgn 33 fridge 2,80GHz"]


def of_listings(listings):
    return ground(parse_record({"listings": listings}))


def of_slots(slots):
    return ground(parse_record({"slots": slots}))


@pytest.mark.parametrize(
    ("title", "unsupported"),
    [
        ("BOSCH KGN33 (Fridge)", []),
        ("CSG1571 S 2.8 GHz", []),
        ("Bosch White Fridge", ["White"]),
        ("Fridges frid", ["Fridges", "frid"]),
        ("CSG157 KGN1571", ["CSG157", "KGN1571"]),
        ("GHzBosch", ["GHzBosch"]),  # the end of one listing is no neighbour of the next one's start
        ("28 GHz 35", ["28", "35"]),
        ("Fridge for Bosch", ["for"]),
    ],
)
def test_listings_support_their_words_joins_and_splits(title, unsupported):
    assert of_listings(LISTINGS).unsupported(title) == unsupported
    assert of_listings(LISTINGS).supports(title) == (not unsupported)


def test_joining_makes_no_new_number():
    assert of_listings(["iphone 5 64 gb"]).unsupported("iphone5 564 64gb") == ["564"]


@pytest.mark.parametrize(
    ("slots", "title", "unsupported", "omitted"),
    [
        ({"color": "grün", "category": "Tasche"}, "Grüne Tasche", [], []),
        ({"color": "grün", "category": "Tasche"}, "Tasche aus Leder", ["Leder"], ["grün"]),
        ({"category": "Tshirts", "gender": "Women"}, "Women's T-shirt", [], []),
        ({"size": "0,50l"}, "500 ml", [], []),
        ({"size": "500ml"}, "500 g", ["500"], ["500ml"]),
        ({"model": "iPhone 5", "size": "L"}, "iPhone 5 L", [], []),
        ({"signed": "No", "category": "Comics"}, "Unsigned Comics", [], []),
        ({"signed": "Yes", "category": "Comics"}, "Not Signed Comics", ["Not"], []),
        ({"signed": "Yes", "category": "Comics"}, "Unsigned Comics", ["Unsigned"], []),
        ({"signed": "Yes", "category": "Comics"}, "Yes Comics", ["Yes"], ["signed"]),
        ({"without": "Zucker"}, "ohne Zucker", [], []),
        ({"with": "Zucker"}, "ohne Zucker", ["ohne"], []),
        ({"brand": "Yes", "name": "Torty"}, "Yes Torty", [], []),
        ({"mpn": "Does not apply", "category": "Rugs"}, "Rugs Apply", ["Apply"], []),
    ],
)
def test_slots_support_and_oblige(slots, title, unsupported, omitted):
    grounding = of_slots(slots)
    assert grounding.unsupported(title) == unsupported
    assert [fact.text for fact in grounding.omitted(title)] == omitted


def test_an_omission_names_its_slot():
    assert of_slots({"color": ["red", "blue"]}).omitted("Red") == [Fact("color", "blue")]


@pytest.mark.parametrize(
    ("slots", "title", "kept"),
    [
        ({"brand": "iRobot"}, "iRobot Mop", True),
        ({"Marke": "iRobot"}, "Irobot Mop", False),
        ({"Marque": "Sans marque"}, "Lampes sans marque", True),
        ({"brand": "N/A"}, "Mop", True),
    ],
)
def test_a_brand_is_kept_letter_for_letter(slots, title, kept):
    grounding = of_slots(slots)
    assert (grounding.brands_kept(title) == len(grounding.brands)) == kept


def test_words_are_traced_to_listings():
    traced = of_listings(LISTINGS).trace("Bosch KGN33, White")
    assert traced == [("Bosch", 0, True, (0, 1, 2)), ("KGN33", 6, True, (0, 2)), ("White", 13, False, ())]


def test_words_are_traced_to_the_slot_that_fits_best():
    grounding = of_slots({"name": "Covered Jug", "color": "red", "size": "0.5 l", "category": "Bottles"})
    sources = [origin.sources for origin in grounding.trace("Red Bottle with 500ml")]
    assert sources == [("color",), ("category",), (), ("size",)]


def test_special_values_in_three_languages():
    assert all(map(is_dummy, ["Does Not Apply", "Nicht zutreffend", "AUCUNE", "Ne s’applique pas"]))
    assert all(map(is_no_brand, ["Unbranded", "Markenlos", "Sans marque"]))
    assert [yes_or_no(value) for value in ["Ja", "NON", "ja!", "NA"]] == [True, False, None, None]
    assert not is_dummy("NA")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text("aeßÉİx½ 0159.,-/", min_size=1, max_size=12), min_size=1, max_size=4))
def test_input_supports_itself(texts):
    record = parse_record({"listings": texts})
    assert all(map(ground(record).supports, record.listings))
    for text in record.listings:
        assert of_slots({"name": text}).omitted(text) == []
