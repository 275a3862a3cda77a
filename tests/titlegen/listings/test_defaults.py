"""What holds for both defaults, on any listings."""

from hypothesis import given, settings
from hypothesis import strategies as st

from data_prep import memo
from data_prep.records import parse_record
from data_prep.text.grounding import ground
from titlegen.listings.consensus import agree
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


@settings(max_examples=300)
@given(RECORD, REQUEST)
def test_consensus_is_grounded_closed_and_within_its_limit(record, asked):
    assert_fit_to_publish(agree(record, asked), record, asked)


def test_a_title_does_not_depend_on_what_is_cached(monkeypatch):
    record = parse_record({"listings": ["Zyxo McQuor Lamp", "Zyxo Mcquor Lamp, Tall", "Zyxo Mcquor Lamp Brass (Desk)"]})
    with monkeypatch.context() as patch:
        patch.setattr(memo, "GENERATION", 1)
        forgetful = agree(record, Request())
    assert forgetful.text == agree(record, Request()).text == "Zyxo Mcquor Lamp"


@settings(max_examples=100)
@given(record=RECORD, asked=REQUEST, seed=st.integers(0, 5))
def test_fusion_is_too_whatever_it_has_learned(random_writers, record, asked, seed):
    assert_fit_to_publish(random_writers[seed].write([record], asked)[0], record, asked)


def test_fusion_writes_letters_from_a_model_number_only_beside_the_rest_of_it(random_writers):
    record = parse_record({"listings": ["Samsung ES55X Camera"]})
    titles = [writer.write([record], Request(n_best=50))[0] for writer in random_writers]
    texts = {f" {text.lower()} " for title in titles for text in (title.text, *title.alternatives)}
    assert any(" es " in text for text in texts) and any(" x " in text for text in texts)
    assert all(" es 55" in text for text in texts if " es " in text)
    assert all("55 x " in text for text in texts if " x " in text)
