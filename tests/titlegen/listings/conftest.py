import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data_prep.records import parse_record
from data_prep.text.grounding import ground
from titlegen.system import Request

PARTS = (
    "Sony sony WH-1000XM4 wh1000xm4 MS 880 12 0,5 l GB 64 with for für ohne sans fil pour d' de and & + NEW free Black"
)
PARTS += ' rot ( ) [ , - | … " / Pro Kit Body compatible Size M No 5 stainless steel in € ß İ µ ½ 3.5 x'
LISTING = st.lists(st.sampled_from(PARTS.split()) | st.text(max_size=4), max_size=12).map(" ".join)
RECORD = st.fixed_dictionaries(
    {"listings": st.lists(LISTING, min_size=1, max_size=5), "lang": st.sampled_from(["en", "de", "fr", None])}
).map(parse_record)
REQUEST = st.builds(Request, max_chars=st.none() | st.integers(1, 60), n_best=st.just(3))


def assert_fit_to_publish(title, record, request):
    assert title.text or title.flags
    assert 0 <= title.confidence <= 1
    for text in (title.text, *title.alternatives):
        assert not ground(record).unsupported(text)
        assert len(text) <= (request.max_chars or len(text))
        assert text.count("(") == text.count(")")
        assert not text.lower().endswith((" with", " for", " für", " pour", " ohne", " and", " &"))


@pytest.fixture(scope="session")
def check_on_any_listings():
    """Asserts that each `generate` writes titles that are grounded, closed and within their limit."""

    def check(*generates, examples):
        @settings(max_examples=examples)
        @given(st.sampled_from(generates), RECORD, REQUEST)
        def holds(generate, record, asked):
            assert_fit_to_publish(generate([record], asked)[0], record, asked)

        holds()

    return check
