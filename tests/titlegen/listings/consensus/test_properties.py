"""What holds for the default on any listings."""

import titlegen
from data_prep import memo
from data_prep.records import parse_record
from titlegen.system import Request

generate = titlegen.load("consensus").systems["listings"].generate


def test_consensus_is_grounded_closed_and_within_its_limit(check_on_any_listings):
    check_on_any_listings(generate, examples=300)


def test_a_title_does_not_depend_on_what_is_cached(monkeypatch):
    record = parse_record({"listings": ["Zyxo McQuor Lamp", "Zyxo Mcquor Lamp, Tall", "Zyxo Mcquor Lamp Brass (Desk)"]})
    with monkeypatch.context() as patch:
        patch.setattr(memo, "GENERATION", 1)
        forgetful = generate([record], Request())[0]
    assert forgetful.text == generate([record], Request())[0].text
    assert forgetful.text.startswith("Zyxo Mcquor Lamp")
