"""The constraints must hold whatever the decoder prefers, so these decoders are random."""

import re

import pytest

from data_prep.records import parse_record
from data_prep.text.grounding import ground
from titlegen.system import Request

# Listings, and a pattern that none of their titles may match.
FORBIDDEN = {
    "repeat": (["Sony WH-1000XM4 sony", "Sony WH1000XM4", "Sony WH 1000 XM4"], r"1000.*1000|sony.*sony"),
    "colours": (["Acme Grey", "Acme Silver X", "Acme Gold Y"], r"(grey|silver|gold).*(grey|silver|gold)"),
    "variants": (["Acme 64GB Grey", "Acme 128GB Gold"], r"^(?=.*64)(?=.*(gold|128))|^(?=.*128)(?=.*grey)"),
    "dangling": (["Acme Lamp with Shade of Glass"], r"(with|of)$|^(with|of)|with (?!shade)|of (?!glass)"),
    "negation": (["Acme Säge ohne Akku und Koffer"], r"(?<!ohne )akku|ohne(?! akku)|^(?!.*ohne.*koffer).*koffer"),
    "compatibility": (["Acme Case for Pixel Fold"], r"^(?!.*for).*(pixel|fold)|for( acme| case|$)|^for"),
    "compatible": (["Canon PG545 Compatible Ink"], r"^(?!.*compatible)"),
    "sign": (["Acme Bag -10°C Blue", "Acme -10°C Bag"], r"(?<!-)10|10(?!°c)|--"),
    "pack": (["Acme Cola 24 x 330ml Cans"], r"(?<!24 x )(?<!24x)330|24(?! ?x ?330)"),
    "qualifier": (
        ["Acme Faux Leather Jacket", "Acme PU Leather Jacket Red"],
        r"^(?!.*(faux|pu) leather)|leather.*leather",
    ),
    "accessory": (["Acme X1 Case Red", "Acme X1 Cases"], r"^(?!.*case)|case.*case"),
    "caveat": (["Replica Acme Watch", "Acme Steel Watch"], r"^(?!.*replica)"),
    "denial": (["Acme Saw Oil Excluded", "Acme X1 Saw Oil Excluded"], r"^(?!.*oil excluded)"),
    "edition": (["Acme 12 Pro Red", "Acme 12 Pro"], r"12(?! ?pro)|(?<!12 )(?<!12)pro"),
    "inclusion": (["Acme Desk with Chair"], r"(?<!with )chair"),
    "unlisted join": (["MS ab/ab 12"], r"msab12"),
    "quantity": (["Acme Serie 4 Lamp 60 W 2 kg"], r"\b4 ?(w|kg)|60(?! ?w)|\b2(?! ?kg)"),
}


@pytest.mark.parametrize("case", FORBIDDEN)
@pytest.mark.parametrize("max_chars", [None, 20])
def test_no_hypothesis_breaks_a_constraint(random_writers, case, max_chars):
    listings, pattern = FORBIDDEN[case]
    record = parse_record({"listings": listings})
    titles = [writer.write([record], Request(max_chars, n_best=60))[0] for writer in random_writers]
    own = [title for title in titles if title.text and "fallback" not in title.flags]
    texts = {text for title in own for text in (title.text, *title.alternatives)}
    assert len(texts) > 1
    assert not [text for title in titles for text in title.suggestions if re.search(pattern, text.lower())]
    for text in texts:
        assert not re.search(pattern, text.lower()), text
        assert ground(record).supports(text)
        assert len(text) <= (max_chars or 100)


def test_titles_are_grounded_closed_and_within_their_limit(random_writers, check_on_any_listings):
    check_on_any_listings(*(writer.write for writer in random_writers), examples=100)


def test_letters_from_a_model_number_stand_only_beside_the_rest_of_it(random_writers):
    record = parse_record({"listings": ["Samsung ES55X Camera"]})
    titles = [writer.write([record], Request(n_best=50))[0] for writer in random_writers]
    texts = {f" {text.lower()} " for title in titles for text in (title.text, *title.alternatives)}
    assert any(" es " in text for text in texts) and any(" x " in text for text in texts)
    assert all(" es 55" in text for text in texts if " es " in text)
    assert all("55 x " in text for text in texts if " x " in text)
