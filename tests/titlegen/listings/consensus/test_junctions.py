import numpy as np
import pytest

from data_prep.records import parse_record
from titlegen.listings.consensus import networks
from titlegen.listings.consensus.drafts import make_drafts
from titlegen.listings.consensus.junctions import find_junctions
from titlegen.listings.consensus.learning import table_of
from titlegen.listings.consensus.writer import Writer, shipped_weights

LISTING = "Tarvo Cordless Drill Driver with Keyless Chuck, Blue"


def risks(title):
    """Of each junction in a title that has some of the listing's words."""
    table = table_of([parse_record({"lang": "en", "listings": [LISTING]})])
    beliefs = Writer(shipped_weights()).believe(table)
    kept = np.array([[word.text in title.split() for word in table.words]])
    found = find_junctions(make_drafts(table, beliefs), beliefs, kept)
    return networks.sigmoid(networks.junction_logits(shipped_weights(), found.features))[found.uses]


@pytest.mark.parametrize(
    ("title", "count"),
    [
        ("Tarvo Cordless Drill Driver with Keyless Chuck Blue", 0),
        ("Cordless Drill Driver with Keyless Chuck Blue", 1),
        ("Tarvo Cordless Drill Driver", 1),
        ("Tarvo Drill Driver Blue", 2),
    ],
)
def test_each_cut_is_one_junction(title, count):
    assert len(risks(title)) == count


def test_a_cut_inside_a_phrase_is_riskier_than_one_at_its_end():
    whole, cut = (risks(f"Tarvo Cordless Drill Driver with Keyless {last}") for last in ("Chuck", ""))
    assert cut.sum() > 3 * whole.sum()
