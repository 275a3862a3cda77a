import pytest

from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS, bonds, read_line


def only_word(text):
    [word] = read_line(text).words
    return word


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Juice No Added Sugar 1l", "Juice|No Added Sugar|1l"),
        ("Soup Dairy Free", "Soup|Dairy Free"),
        ("Drill Battery Not Included", "Drill|Battery Not Included"),
        ("Säge ohne Akku", "Säge|ohne Akku"),
        ("Scie hors batterie", "Scie|hors batterie"),
        ("Jouet piles non fournies", "Jouet|piles non fournies"),
        ("Dock not for Pixel 8 Pro", "Dock|not for Pixel 8 Pro"),
        ("Faux Fur Throw", "Faux Fur|Throw"),
        ("Silver Plated Spoon", "Silver Plated|Spoon"),
        ("Sac simili cuir", "Sac|simili cuir"),
        ("Shirt Dark Green Gr. XL", "Shirt|Dark Green|Gr. XL"),
        ("Boots Size UK 9", "Boots|Size UK 9"),
        # These only look like negations.
        ("Fizz Zero 500ml", "Fizz|Zero|500ml"),
        ("Free People Dress", "Free People|Dress"),
        ("Mug, Free Spoon", "Mug|Free|Spoon"),
        ("Cola Zero - Lime", "Cola|Zero|Lime"),
    ],
)
def test_a_negation_or_qualifier_is_one_word_with_what_it_governs(text, words):
    assert [word.text for word in read_line(text).words] == words.split("|")


@pytest.mark.parametrize(
    "texts",
    [
        ("Alcohol Free", "Non Alcoholic", "alcohol-free", "Non-Alcoholic", "without Alcohol"),
        ("No Added Sugar", "Zero Sugar", "Sugar Free"),
        ("zuckerfrei", "ohne Zucker"),
        ("Faux Suede", "Imitation Suede", "Suede Effect"),
        ("1,5 kg", "1500g"),
    ],
)
def test_phrases_that_say_the_same_share_a_sense(texts):
    assert len({only_word(text).sense for text in texts}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [("Sugar Free", "Sugar"), ("Faux Suede", "Suede"), ("No Salt", "No Sugar"), ("6 x 1l", "1l"), ("-5°C", "5°C")],
)
def test_other_phrases_do_not(one, other):
    assert only_word(one).sense != only_word(other).sense


@pytest.mark.parametrize(
    ("text", "governed"),
    [
        ("Case for Google Pixel 8, Slim", {"Google": "for", "Pixel": "for", "8": "for"}),
        ("Case for Pixel Black", {"Pixel": "for"}),
        ("Akku passend für X100, X200", {"X100": "passend für", "X200": "passend für"}),
        ("Saw without Battery Charger 18V", {"Charger": "without Battery"}),
        ("Casque sans fil Bluetooth", {}),
        ("Lamp with Bulb - Tall", {"Bulb": "with"}),
        ("Rabbit Fur Hat", {}),
    ],
)
def test_governors(text, governed):
    line = read_line(text)
    pairs = zip(line.words, line.governors or [], strict=False)
    assert {word.text: governor.text for word, governor in pairs if governor} == governed


@pytest.mark.parametrize(
    "drawn",
    [
        "Kalo . Mug . Tall",
        "Case < for = Galaxy = S24",
        "Salt < and = Pepper",
        "Phone < 12 = Pro",
        "4 > Tuben . Leim",
        "Saw < without_Battery = Charger",
        "Kalo . चाय = बिना . Tin",
    ],
)
def test_bonds(drawn):
    """`>`: the word before needs the next one. `<`: the next needs the one before. `=`: both."""
    marks = {".": 0, ">": NEEDS_NEXT, "<": NEEDS_PREVIOUS, "=": NEEDS_NEXT | NEEDS_PREVIOUS}
    parts = drawn.split()
    assert bonds(read_line(" ".join(parts[::2]).replace("_", " ")))[1:] == [marks[mark] for mark in parts[1::2]]
