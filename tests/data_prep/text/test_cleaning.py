import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.records import parse_record
from data_prep.text.cleaning import clean_text


@pytest.mark.parametrize(
    ("dirty", "clean"),
    [
        ("GehÃ¤use", "Gehäuse"),
        ("voilÃ  tout", "voilà tout"),
        ("Lâ€™été", "L’été"),
        ("AT&amp;amp;T &lt;5", "AT&T <5"),
        ("<b>Sony</b>&nbsp;A7<br>black", "Sony A7 black"),
        ("Staub\u00adsauger\u200b\0", "Staubsauger"),
        ("a\u2028b\x85c\td", "a b c d"),
        ("ＳＯＮＹ", "SONY"),
        ("GehÃ¤use &Oslash;&frac12;", "Gehäuse Ø½"),
        ("قهوة".encode().decode("cp1252"), "قهوة"),
    ],
)
def test_dirt_is_cleaned(dirty, clean):
    assert clean_text(dirty) == clean


@pytest.mark.parametrize("text", ["NESCAFÉ® Größe", "L’Oréal “cœur”", "10³ m² ½ ™", "R&B; H&M", "<10 kg >5", "À la"])
def test_clean_text_is_left_alone(text):
    assert clean_text(text) == text


@pytest.mark.parametrize("text", ["Ø½ Zoll", 'Rohr Ø¾"', "Ø½×¾", "Ø±1 mm", "Tee א"])
def test_signs_are_not_taken_for_another_scripts_mojibake(text):
    assert clean_text(text) == text


@given(st.text())
def test_any_text_becomes_one_line(text):
    assert len(clean_text(text).splitlines()) <= 1


def test_a_data_frames_values_are_read():
    row = {"id": np.int64(7), "lang": np.nan, "slots": {"size": 42.0, "color": np.array(["red"]), "brand": np.nan}}
    record = parse_record(row, lang="German")
    assert (record.id, record.lang, record.slots) == (7, "de", {"size": ("42",), "color": ("red",)})
