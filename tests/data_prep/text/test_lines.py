import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data_prep.text.lines import split_line
from data_prep.text.meaning import bonds, read_line
from data_prep.text.noise import remove_noise, without_extras
from data_prep.text.spans import word_spans


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Kalo KX-200/B USB-C to USB-C", "Kalo|KX-200/B|USB-C|to|USB-C"),
        ("Battery/Charger w/o Cable", "Battery|Charger|w/o|Cable"),
        ("Hülle f. Pixel inkl. Folie", "Hülle|f.|Pixel|inkl.|Folie"),
        ("Cartouche d'encre", "Cartouche|d'|encre"),
        ("Salt & Pepper + Mill S24+", "Salt|&|Pepper|+|Mill|S24+"),
        ("M.2 Drive", "M.2|Drive"),
        # These numbers belong to a model, and not to the quantity beside them.
        ("Ryzen 7 500 GB", "Ryzen|7|500 GB"),
        ("Watch 3 - 44 mm", "Watch|3|44 mm"),
        ("Lamp - 10 W", "Lamp|10 W"),
        ("Pixel 8 in Blue", "Pixel|8|in|Blue"),
        # The lexicon's phrases.
        ("New Balance Shoes Brand New", "New Balance|Shoes|Brand New"),
        ("Drill 3 Year Warranty", "Drill|3 Year Warranty"),
        ("Coque compatible avec Pixel", "Coque|compatible avec|Pixel"),
        ("Tea, Green, Tea", "Tea|Green|Tea"),
        ("सूती कुर्ता เสื้อยืด قَمِيص 耳机", "सूती|कुर्ता|เสื้อยืด|قَمِيص|耳机"),
    ],
)
def test_words(text, words):
    assert [word.text for word in split_line(text).words] == words.split("|")


def test_gaps_keep_punctuation_and_lose_decoration():
    assert split_line("Kalo® Mug ★★ Blue, (Tall)").gaps == ["", " ", " - ", ", (", ")"]


def test_removing_a_word_keeps_the_brackets_of_the_others():
    line = split_line("Mug (Old Blue) Tall")
    line.remove(1, 2)
    assert line.gaps == ["", " (", ") ", ""]


_PARTS = [
    *("no", "ohne", "Free", "not", "for", "with", "and", "faux", "Plated", "New", "Size", "UK", "Gr.", "w/o", "d'"),
    *(
        "pack of",
        "shipping",
        "dark",
        "blue",
        "Sugar",
        "ß",
        "İ",
        "कु",
        "0",
        "10",
        "000",
        "1/2",
        "½",
        "²",
        "x",
        "kg",
        "°C",
    ),
    *" " * 12,
    *".,-–+&/()\"'$%|…_",
]
TEXTS = st.lists(st.sampled_from(_PARTS), max_size=14).map("".join) | st.text(max_size=20)


def _letters(text):
    return [character for character in text if character.isalnum()]


@given(TEXTS)
@settings(max_examples=600)
def test_no_letter_or_digit_is_lost(text):
    line = read_line(text)
    assert _letters("".join(word.text for word in line.words)) == _letters(text)
    assert len(line.gaps) - 1 == len(line.words) == len(bonds(line)) == len(line.governors or line.words)
    for word, (start, end) in zip(line.words, word_spans(line, text), strict=True):
        assert _letters(text[start:end]) == _letters(word.text)


@given(TEXTS)
@settings(max_examples=600)
def test_noise_removal_adds_nothing(text):
    line = split_line(without_extras(text))
    remove_noise(line)
    given_letters = iter(text)
    assert all(letter in given_letters for word in line.words for letter in _letters(word.text))
    assert len(line.gaps) == len(line.words) + 1


@pytest.mark.parametrize(
    "piece",
    ["1", "1.", "1 x ", "1-", "1/", " 000", "a", "a-", "a1", " ", "- ", "★", "no ", "no-", "not for ", "a free ", "कु"],
)
def test_a_very_long_run_of_one_piece_is_read_whole(piece):
    text = piece * (32_000 // len(piece)) + "q!"
    line = read_line(text)
    assert len(bonds(line)) == len(line.words)
    assert list(_letters("".join(word.text for word in line.words))) == list(_letters(text))
