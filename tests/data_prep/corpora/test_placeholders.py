import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.corpora.linearization import COPIED, as_text, as_tokens, linearize
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.corpora.placeholders import frequent_slots, restore
from data_prep.records import parse_record
from data_prep.text.tokenizer import tokenize


def page(lang="en", **slots):
    return parse_record({"lang": lang, "slots": slots, "title": "some title"})


def normalizer(record, **settings):
    return Normalizer.learn(NormalizationSettings(**{"normalization": "tags"} | settings), [record])


def test_linearization_has_a_language_tag_and_one_order():
    record = parse_record({"lang": "en", "slots": {"Storage Capacity": "32GB", "Brand": "ACME", "color": ["a", "b"]}})
    assert as_text(linearize(record)) == "<en> _brand ACME _color a _color b _storage_capacity 32GB"


def test_a_copied_line_is_its_own_source():
    assert as_text(linearize(page("fr", **{COPIED: "Une robe"}))) == "<fr> Une robe"


def test_listings_are_joined_most_frequent_first():
    record = parse_record({"listings": ["c", "a", "a", "b"]})
    assert as_text(linearize(record, max_listings=2)) == "<listing> a <listing> c"


@pytest.mark.parametrize(
    ("slots", "title", "source", "target"),
    [
        ({"brand": "ACME"}, "Phone (ACME)", "_brand $brand", "Phone ($brand)"),
        ({"color": "grün"}, "Grüne Tasche", "_color $color", "$color Tasche"),
        ({"category": "Tshirts"}, "Red T-shirt", "_category $category", "Red $category"),
        ({"color": "Red"}, "Crimson Boots", "_color Red", "Crimson Boots"),
        ({"signed": "No"}, "No Unsigned Comics", "_signed No", "No Unsigned Comics"),
        ({"size": "32GB"}, "Phone 128GB 32MB 1.32GB", "_size 32GB", "Phone 128GB 32MB 1.32GB"),
        ({"b": "Black Coffee", "a": "Black"}, "Black Coffee Black", "_a $a _b $b", "$b $a"),
    ],
)
def test_masking(slots, title, source, target):
    record = page(None, **slots)
    assert list(map(as_text, normalizer(record).pair(record, title))) == [source, target]


def test_each_language_has_its_own_frequent_slots():
    records = [page(brand="a", color="b"), page(color="c"), page("de", Marke="d")]
    assert frequent_slots(records, 1) == {"en": ["color"], "de": ["marke"]}


def test_named_slots_alone_are_masked():
    record = page(None, brand="ACME", color="red")
    assert as_text(normalizer(record, placeholders=["Brand"]).source(record)) == "_brand $brand _color red"


def test_two_values_of_one_slot_are_restored_one_to_one_by_attention():
    record = page(None, color=["red", "blue"])
    source = normalizer(record).source(record)  # _color $color _color $color
    target = [" $color", "▁and", " $color", " $color", " $brand"]
    attention = [[0, 0.1, 0, 0.9], [0] * 4, [0, 0.4, 0, 0.6], [0, 0.3, 0, 0.7], [0, 1, 0, 0]]
    assert restore(target, source, attention) == "blue and red"


value = st.text("ab1$_|▁.(é ", min_size=1, max_size=8).filter(str.strip)


@given(value, value, st.sampled_from(["{} {}", "({}), x {}!", "{}/{}"]))
def test_round_trip(brand, color, pattern):
    record = page(brand=brand, color=color)
    title = " ".join(pattern.format(*record.texts).split())
    masker = normalizer(record)
    source, target = map(masker.pieces, masker.pair(record, title))
    restored = restore(as_tokens(target), source, np.ones((len(target), len(source))))
    assert tokenize(restored) == tokenize(title)
