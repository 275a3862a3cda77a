import pytest

import titlegen
from titlegen.generation.languages import NO_LISTING

ENGLISH = "Kalo K200 Electric Kettle with Filter, White"
GERMAN = "Kalo K200 Wasserkocher mit Kalkfilter, weiß"
FRENCH = "Bouilloire électrique Kalo K200 avec filtre, blanche"


def results(*rows):
    return list(titlegen.load().generate(rows, each_language=True))


def test_each_language_gets_a_title_in_its_own_words():
    found = results({"id": 1, "listings": [FRENCH, ENGLISH, GERMAN]})
    assert [(result["id"], result["lang"]) for result in found] == [(1, "en"), (1, "de"), (1, "fr")]
    nouns = [[noun for noun in ("Kettle", "Wasserkocher", "Bouilloire") if noun in one["title"]] for one in found]
    assert nouns == [["Kettle"], ["Wasserkocher"], ["Bouilloire"]]


@pytest.mark.parametrize(
    ("listings", "lang", "titled"),
    [
        ([GERMAN, FRENCH], None, ["de", "fr"]),
        ([GERMAN, "Kalo K200"], "fr", ["de"]),
        (["Kalo Five Fingers Laufschuhe Damen Black", "Kalo Five Fingers Schuhe für Damen"], None, ["de"]),
        (["Kalo Cloud Key Gen2 Plus", "Kalo Cloud Key Gen2 Plus with Drive, White"], None, ["en"]),
        (["Sony WH-1000XM4"], "de", ["de"]),
        (["Kalo Peanut Delight 35g"], "de", ["de"]),
        (["Kalo Noisette Waffelröllchen 100g"], None, [None]),
        (["Kalo Natural Goodness Rinderpansen 500g"], None, [None]),
        ([ENGLISH, "Kalo K200 Bouilloire électrique"], "en", ["en", "fr"]),
        ([FRENCH], "de", ["fr"]),
        (["Sony WH-1000XM4"], None, [None]),
    ],
)
def test_a_language_with_no_listing_gets_a_flag_and_no_title(listings, lang, titled):
    found = results({"listings": listings, "lang": lang})
    assert [result["lang"] for result in found if result["title"]] == titled
    assert {result["lang"] for result in found if result["flags"] == [NO_LISTING]} == {"en", "de", "fr"} - set(titled)


def test_a_listing_of_doubtful_language_is_left_out():
    english, *others = results({"lang": "en", "listings": ["Kalo K200", *["Kalo K200 Edelstahl"] * 2]})
    assert english["title"] == "Kalo K200" and [one["flags"] for one in others] == [[NO_LISTING]] * 2


def test_other_records_get_their_one_result():
    page, bad, empty = results(
        {"lang": "de", "slots": {"category": "Hemden"}}, {"listings": {"a": 1}}, {"listings": []}
    )
    assert (page["lang"], page["title"], bad["flags"], empty["flags"]) == (
        "de",
        "Hemden",
        ["malformed"],
        ["empty-input"],
    )
