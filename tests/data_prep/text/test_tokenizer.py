import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.text.spellings import unify, word_key
from data_prep.text.tokenizer import detokenize, join_words, tokenize, words


@pytest.mark.parametrize(
    "word",
    [
        *("PT-AE3000U", "f/3.5-5.6", "0,5l", "HR2052/91", "MQ8L2B/A", "16:9", '47"', "50%", "A++", "S8+", "30°C"),
        *("Größe", "Cafetière", "Cafetie\u0300re", "Men's", "H&M", "m²"),
    ],
)
def test_stays_whole(word):
    assert words(f"x ({word}), y") == ["x", word, "y"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kit d'embrayage", ["Kit", "d'", "embrayage"]),
        ("L’Oréal jusqu'à", ["L’", "Oréal", "jusqu'", "à"]),
        ("Battery/Charger w/18x", ["Battery", "Charger", "w", "18x"]),
        ("remote,extra bulb.", ["remote", "extra", "bulb"]),
        ("", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@given(st.text() | st.text("a1 -/.,'\"+d\t\u2028é"))
def test_round_trip(text):
    assert detokenize(tokenize(text)) == text


def test_an_elision_is_joined_to_its_word():
    assert join_words(words("Kit d'embrayage Men's")) == "Kit d'embrayage Men's"


def test_spellings_become_one_word_within_a_set():
    unified = unify(["Stihl MS 880 50 mm", "stihl MS880 50mm", "Stihl MS-880 50mm", "Stihl MS880"])
    assert unified.listings == [["stihl", "ms880", "50mm"]] * 3 + [["stihl", "ms880"]]
    assert unified.spell(["stihl", "ms880", "50mm"]) == "Stihl MS880 50mm"


def test_neighbours_stay_apart_where_no_listing_joins_them():
    assert unify(["MS 880", "MS 880 saw"]).listings[0] == ["ms", "880"]
    assert unify(["MS 880", "MS880"], join=False).listings[0] == ["ms", "880"]


def test_numbers_are_never_run_together():
    assert unify(["pack 2 5", "pack 25"]).listings[0] == ["pack", "2", "5"]
    assert len({word_key("5-6"), word_key("56"), word_key("5.6")}) == 3
