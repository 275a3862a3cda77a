import pytest

from data_prep.corpora.corpus import Corpus
from data_prep.records import parse_record
from titlegen.evaluation.checklist import Checklist
from titlegen.model import Model
from titlegen.system import System, Title
from titlegen.training_data import gather

ROW = {
    "id": "a",
    "lang": "en",
    "source": "shop",
    "listings": [
        "Norvik Café K-200 USB Grinder 250g with 2 Blades, Free Shipping",
        "NORVIK cafe K200 usb grinders 250 g (Steel) for Home",
        "Norvik K200 Mill 12 oz",
    ],
    "title": "Norvik Café K-200 USB Grinder 250g",
    "needs": ["Norvik", "Café", "K200", "Grinder|Mill"],
    "never": ["Free Shipping", "USB"],
}


@pytest.mark.parametrize(
    ("title", "faults"),
    [
        (ROW["title"], []),  # what the reference says is no noise, whatever the checklist has
        ("Norvik Cafe K 200 Grinders", []),
        ("Norvik café K200 Mill 12 Oz (Steel)", []),
        ("Norvik Café Grinder", ["incomplete"]),
        ("", ["incomplete", "misspelled"]),
        ("Norvik Café K200 Grinder, Free-Shipping", ["noisy"]),
        ("Norvik Café K200 Grinder Norvik", ["rambling"]),
        ("Norvik Café K-200 USB Grinder Mill 250g with 2 Blades (Steel) for Home, Free, 12 oz", ["rambling"]),
        ("Norvik Café K200 Grinder with", ["broken"]),
        ("Norvik Café K200 Grinder -", ["broken"]),
        ("Norvik Café K200 Grinder (Steel", ["broken"]),
        ("Norvik Café K200 Grinder 2 Steel", ["broken"]),
        ("Norvik Café K200 Grinder 250G", ["misspelled"]),
        ("Norvik Café K200 Usb Grinder", ["misspelled"]),
        ("NORVIK Café K200 Grinder", ["misspelled"]),
        ("norvik café k200 grinder", ["misspelled"]),
        ("Norvik Café K200 Grinder Red", ["invented"]),
    ],
)
def test_faults(title, faults):
    assert Checklist(parse_record(ROW)).faults(title) == faults


def test_a_fact_is_not_found_inside_a_word():
    record = parse_record({"listings": ["Oak Cloak Stand"], "title": "Oak Cloak Stand", "needs": ["Oak"]})
    assert Checklist(record).faults("Cloak Stand") == ["incomplete"]
    assert Checklist(record).faults("Cloak Stand Oak") == []


def test_the_checklist_and_the_source_survive_files(tmp_path):
    record = parse_record(ROW)
    assert (record.source, list(record.needs), list(record.never)) == ("shop", ROW["needs"], ROW["never"])
    assert parse_record(record.as_row()) == record == Corpus.write([record], tmp_path / "corpus.arrow")[0]


def test_other_uses_of_the_names_leave_the_record_whole():
    assert parse_record({"listings": ["a"], "source": {"shop": 1}, "needs": [{}]}) == parse_record({"listings": ["a"]})


@pytest.mark.parametrize("title", [ROW["title"], None])
def test_no_system_sees_the_checklist(title):
    class Spy(System):
        kinds = ("listings",)

        def generate(self, records, request):
            return [Title(repr((r.references, r.needs, r.never, r.source))) for r in records]

    [result] = Model("spy", {"listings": Spy(None)}).generate([ROW | {"title": title}])
    assert result["title"] == "((), (), (), None)"


def test_training_data_has_the_digest_that_the_first_release_gave_it(tmp_path):
    records = [parse_record(ROW), parse_record(ROW | {"id": "b", "title": "Norvik Mill"})]
    assert gather(records, None, tmp_path).digest == "9ee7ba2f0d8a58f0c73d44a2624905c46e4e4fb834b8dff191755c52212c0445"
