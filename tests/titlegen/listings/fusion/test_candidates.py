import pytest

from data_prep.grounding import ground
from data_prep.records import parse_record
from titlegen.listings.fusion.alignment import align
from titlegen.listings.fusion.candidates import Gatherer
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.occurrences import MOST_CANDIDATES


def candidates_of(*listings, lang="en", style=None):
    return Gatherer(style or HouseStyle())(parse_record({"lang": lang, "listings": listings}))


def keys_of(*listings, **options):
    return {form.key for form in candidates_of(*listings, **options).forms}


def test_neighbours_are_joined_and_model_numbers_split():
    assert {"kgn33", "kgn", "33", "csg1571", "csg1571s", "1571"} <= keys_of("bosch kgn 33", "beko csg1571s")


def test_no_candidate_is_a_new_number():
    listings = ["neff ki58 wide 70 30 split 1 77m", "neff ki58 70/30 3.30 ghz"]
    grounding = ground(parse_record({"listings": listings}))
    assert not [key for key in keys_of(*listings) if not grounding.supports(key)]


def test_a_number_never_comes_without_its_unit_nor_a_word_without_its_negation():
    keys = keys_of("Makita Schrauber 18 V ohne Akku, sugar-free", lang="de")
    assert {"18v", "18 v", "ohne akku", "sugar free"} <= keys
    assert not {"18", "v", "ohne", "akku", "sugar", "free"} & keys


def test_outvoted_variants_noise_and_foreign_words_are_no_candidates():
    keys = keys_of("Acme X1 64GB Black NEW", "Acme X1 Black 64GB Phone", "Acme X1 64GB schwarz", "Acme X1 128GB Gold")
    assert {"64gb", "black"} <= keys
    assert not {"128gb", "gold", "new", "schwarz"} & keys


def test_a_huge_set_is_capped_and_keeps_its_common_words():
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
def test_a_reference_is_aligned_with_the_nearest_candidates(reference, expected):
    candidates = candidates_of("Sony Cybershot DSC-W350 32GB")
    aligned = align(reference, candidates)
    assert [f"<{one}>" if isinstance(one, str) else candidates.forms[one].key for one in aligned] == expected
