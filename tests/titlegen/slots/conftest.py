import pytest
from hypothesis import strategies as st

from data_prep.records import parse_record
from data_prep.text.grounding import ground

_WORDS = [
    *("Boots", "robe", "Hemd", "rot", "blanc", "leather", "Pro", "15", "0,50l", "4x", "5", "L", "XL", "iPhone"),
    *("for", "sans", "ohne", "Free", "not", "-", "&", "(", ")", "'s", "ß", "d'été"),
]
_NAMES = ["category", "name", "color", "material", "size", "for", "without", "with", "feature", "model", "Zorb"]


@pytest.fixture(scope="session")
def awkward_pages():
    """A strategy for pages whose values repeat, negate and punctuate one another."""
    values = st.lists(st.sampled_from(_WORDS), min_size=1, max_size=3).map(" ".join)
    slots = st.dictionaries(st.sampled_from(_NAMES), st.lists(values, min_size=1, max_size=2), max_size=5)
    slots = slots.filter(lambda slots: {"sans", "ohne"}.isdisjoint(slots.get("Zorb", ())))  # there they mean No
    brands = st.sampled_from(["ja!", "YES", "YAK YAK", "iRobot", "e.l.f.", "Pro", "No", "for all", "3M", "&"])
    answers = st.dictionaries(st.sampled_from(["lined", "Bluetooth", "sans fil"]), st.sampled_from(["Yes", "No"]))
    pages = st.builds(lambda slots, answers, brand: slots | answers | {"brand": brand}, slots, answers, brands)
    return st.fixed_dictionaries({"lang": st.sampled_from(["en", "de", "fr"]), "slots": pages})


@pytest.fixture(scope="session")
def check_grounded():
    def check(model, page, n_best):
        grounding = ground(parse_record(page))
        result = next(model.generate([page], n_best=n_best))
        for title in (result["title"], *result.get("alternatives", ())):
            assert grounding.brands_kept(title) == len(grounding.brands)
            assert set(grounding.unsupported(title)) <= {"Zorb", "zorb"}  # `Zorb: L`

    return check
