import pytest

from data_prep.corpora.embeddings import Embeddings
from data_prep.records import parse_record
from data_prep.text.grounding import ground
from titlegen.listings.fusion.alignment import align
from titlegen.listings.fusion.candidates import MOST_CANDIDATES, brand_of, gather
from titlegen.listings.fusion.forms import Forms
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.offers import read_offers


@pytest.fixture(scope="module")
def candidates_of(shared):
    forms = Forms(HouseStyle(spellings={"playstation": "PlayStation"}), Embeddings(shared))
    return lambda *listings, lang="en": gather(read_offers(parse_record({"lang": lang, "listings": listings})), forms)


@pytest.fixture(scope="module")
def keys_of(candidates_of):
    return lambda *listings, **options: {form.key for form in candidates_of(*listings, **options).forms}


def test_neighbours_are_joined_and_model_numbers_split(keys_of):
    assert {"kgn33", "kgn", "33", "csg1571", "csg1571s", "1571"} <= keys_of("bosch kgn 33", "beko csg1571s")


def test_a_split_keeps_its_punctuation_and_is_never_a_link(candidates_of):
    forms = candidates_of("Wüsthof TÜ-4582w Messer", "wüsthof for500").forms
    assert {form.text for form in forms[1:]} == {
        *("wüsthof", "messer", "for500", "500", "tü-4582w", "tü4582w"),
        *("tü", "tü-4582", "4582", "4582w", "w"),
    }


def test_words_are_joined_only_as_references_write_them_and_not_over_a_mark(keys_of):
    keys = keys_of("sony play station game pad", "acme kgn, 33")
    assert "playstation" in keys
    assert not {"gamepad", "sonyplay", "kgn33"} & keys


def test_a_signed_number_is_not_the_plain_one(keys_of):
    assert {"-2.50", "2.50"} <= keys_of("Acme Lenses -2.50 Clear 2.50")


def test_no_candidate_is_a_new_number(keys_of):
    listings = ["neff ki58 wide 70 30 split 1 77m", "neff ki58 70/30 3.30 ghz"]
    grounding = ground(parse_record({"listings": listings}))
    assert not [key for key in keys_of(*listings) if not grounding.supports(key)]


def test_a_number_never_comes_without_its_unit_nor_a_word_without_its_negation(keys_of):
    keys = keys_of("Makita Schrauber 18 V ohne Akku, sugar-free", lang="de")
    assert {"18v", "18 v", "ohne akku", "sugar free"} <= keys
    assert not {"18", "v", "ohne", "akku", "sugar", "free"} & keys


def test_outvoted_variants_noise_and_foreign_words_are_no_candidates(keys_of):
    keys = keys_of("Acme X1 64GB Black NEW", "Acme X1 Black 64GB Phone", "Acme X1 64GB schwarz", "Acme X1 128GB Gold")
    assert {"64gb", "black"} <= keys
    assert not {"128gb", "gold", "new", "schwarz"} & keys


def test_the_brand_is_a_name_even_where_it_is_a_word_in_some_language():
    listings = ["tall freezer", "tall white freezer", "miele fn28262 freezer"]
    assert brand_of(read_offers(parse_record({"listings": listings}))) == "miele"


def test_a_huge_set_is_capped_and_keeps_its_common_words(candidates_of):
    candidates = candidates_of(*(f"stihl ms880 a{n}b{n}c q{n}r{n} z{n}" for n in range(7500)))
    assert len(candidates.forms) == MOST_CANDIDATES
    assert {"stihl", "ms880"} <= {form.key for form in candidates.forms}


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("Sony DSC-W350 32 GB White", ["sony", "dsc w350", "32 gb", "<white>"]),
        ("Sony Cyber-shot W350", ["sony", "cybershot", "w350"]),
        ("Sony DSCW350B", ["sony", "dsc w350"]),
    ],
)
def test_a_reference_is_aligned_with_the_nearest_candidates(candidates_of, reference, expected):
    candidates = candidates_of("Sony Cybershot DSC-W350 32GB")
    aligned = align(reference, candidates)
    assert [f"<{one}>" if isinstance(one, str) else candidates.forms[one].key for one in aligned] == expected
