import pytest

from data_prep.records import parse_records
from titlegen.listings.fusion.house_style import HouseStyle

TITLES = [
    *(f"Intel Core i5-{number} 3.20GHz Tray" for number in (2400, 3470, 4460)),
    *(f"iceQ Cooler iQ{number} (Boxed)" for number in (100, 300)),
]


def learned(titles, style=None):
    style = style or HouseStyle()
    style.learn(
        parse_records({"listings": [title.lower().removesuffix(" tray")], "title": title} for title in titles), 8
    )
    return style


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("intel core i7 2300", "Intel Core i7-2300"),
        ("iceq iq700 boxed", "iceQ iQ700 Boxed"),
        ("bosch kgn33nl30 iphone 64gb", "Bosch KGN33NL30 iPhone 64GB"),
    ],
)
def test_capitals_and_punctuation_follow_the_references(words, expected):
    assert learned(TITLES).write(words.split(), [None] * len(words.split())) == expected


@pytest.mark.parametrize("expected", ["Pentax K200D + 18-250mm", "Canon EF 70-300mm", "Apple iPhone 12 128GB"])
def test_a_lens_s_punctuation_is_not_taken_for_other_things(expected):
    style = learned(["Nikon D3100 + 18-105mm", "Sony A6000 + 18-135mm", "Canon EOS 80D + 18-200mm"])
    words = expected.lower().replace(" + ", " ").replace("-", " ").split()
    assert style.write(words, [None] * len(words)) == expected


def test_a_sellers_capitals_serve_where_the_references_show_none():
    assert learned(TITLES).write(["intel", "realsense"], ["INTEL", "RealSense"]) == "Intel RealSense"


def test_it_notes_the_words_that_references_add_and_how_they_write_figures():
    style = learned(TITLES)
    assert style.additions == ["tray"]
    assert style.figures == {"3.2ghz": ["3.20ghz"]}


def test_equally_frequent_additions_keep_one_order_so_that_a_run_can_resume():
    words = ["tray", "white", "box", "retro", "upgrade", "socket"]
    style = HouseStyle()
    style.learn(parse_records([{"listings": ["lamp"], "title": " ".join(words)}] * 3), 8)
    assert style.additions == words


def test_later_references_win_and_earlier_habits_stay():
    style = learned(["INTEL Box"], learned(TITLES))
    assert style.write(["intel", "iceq"], [None, None]) == "INTEL iceQ"
