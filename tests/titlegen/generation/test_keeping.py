"""A correction goes to the product that it was written for, or to none."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from data_prep.files import read_records, read_rows, write_rows
from titlegen.generation import batch

SHEETS = Path(__file__).parents[2] / "sheets"
FIXED = "Kalo Fjord Kettle"
IDS, NO_IDS = "id,category,brand\n", "category,brand\n"


def correct_first_row(path="review.csv", **changes):
    first, *others = read_rows(path)
    write_rows([first | {"corrected": FIXED} | changes, *others], path)


@pytest.fixture
def kept(generate, monkeypatch):
    """Corrects the first row of one table, and tells which rows of another get that title."""
    monkeypatch.setattr(batch, "MOST_RECORDS", 1)

    def places(before, after, **changes):
        generate(before, "--review review.csv")
        correct_first_row(**changes)
        status, results, messages = generate(after, "--keep review.csv")
        found = {place: result["flags"] for place, result in enumerate(results) if result["title"] == FIXED}
        assert status == 0 and ("not kept" in messages) == (not found)
        return found

    return places


@pytest.mark.parametrize(
    ("after", "places"),
    [
        (IDS + "a0,Kettles,Kalo\na1,Kettles,Kalo\na2,Kettles,Kalo\n", {1: []}),
        (IDS + "a2,Kettles,Kalo\n", {}),
        (IDS + "a1,Sofas,Orso\na2,Kettles,Kalo\n", {}),
        (IDS + "a1,Jugs,Kalo\na2,Kettles,Kalo\n", {0: ["input-changed"]}),
        ("id,category,brand,color\na1,Kettles,Kalo,red\n", {0: []}),
        ("id,category,brand,lang\na1,Kettles,Kalo,de\n", {}),
        (NO_IDS + "Kettles,Kalo\n", {}),
    ],
    ids=["siblings", "gone", "id reused", "changed", "gained a slot", "other language", "ids lost"],
)
def test_a_product_with_an_id(kept, after, places):
    assert kept(IDS + "a1,Kettles,Kalo\n", after) == places


@pytest.mark.parametrize(
    ("after", "places"),
    [
        (NO_IDS + "Sofas,Kalo\nKettles,Kalo\n", {1: []}),
        (NO_IDS + "Sofas,Kalo\n", {}),
        (NO_IDS + "Kettles,Kalo\nSofas,Kalo\nKettles,Kalo\n", {}),
        ("category,brand,color\nSofas,Kalo,red\nKettles,Kalo,red\n", {1: []}),
        ("category,brand,color\nKettles,Kalo,red\nKettles,Kalo,\n", {1: []}),
        ("category,brand,color\nKettles,Kalo,red\nKettles,Kalo,blue\n", {}),
    ],
    ids=["moved", "gone", "twins", "gained a slot", "beside a fuller one", "two fuller ones"],
)
def test_a_product_with_no_id(kept, after, places):
    assert kept(NO_IDS + "Kettles,Kalo\n", after) == places


def test_with_no_id_a_sibling_that_the_sheet_knew_does_not_inherit_the_title(kept):
    assert kept(NO_IDS + "Kettles,Kalo\n" * 2, NO_IDS + "Kettles,Kalo\n") == {}


def test_with_no_id_an_empty_cell_counts_as_recorded(kept):
    header = "category,brand,color\n"
    assert kept(header + "Kettles,Kalo,\nKettles,Kalo,red\n", header + "Kettles,Kalo,red\n") == {}


@pytest.mark.parametrize(
    ("id", "spoiled", "sibling", "places"),
    [
        ("007", "7", "008", {0: []}),
        ("4006381333931", "4,00638E+12", "5006381333931", {0: []}),
        ("4006381333931", "4.00638E+12", "4006381333948", {}),
    ],
)
def test_an_id_that_a_spreadsheet_spoiled(kept, id, spoiled, sibling, places):
    table = f"{IDS}{id},Kettles,Kalo\n"
    assert kept(table, f"{table}{sibling},Kettles,Kalo\n", id=spoiled) == places


def test_a_set_of_listings_in_another_order_is_unchanged(kept):
    assert kept("id,listing\n1,Kalo K1\n1,Kalo K1 red\n", "id,listing\n1,Kalo K1 red\n1,Kalo K1\n") == {0: []}


def test_a_title_whose_input_changed_is_reviewed_again(generate):
    generate(IDS + "a1,Kettles,Kalo\n", "--review review.csv")
    correct_first_row()
    _, (result,), _ = generate(IDS + "a1,Jugs,Kalo\n", "--keep review.csv --review next.csv")
    assert result["confidence"] is None
    assert [row["title"] for row in read_rows("next.csv")] == [FIXED]


def test_notes_and_copied_tabs_are_read_and_tabs_that_disagree_cancel(generate):
    table = IDS + "a1,Kettles,Kalo\na2,Sofas,Kalo\na3,Rugs,Kalo\n"
    generate(table, "--review review.xlsx")
    book = openpyxl.load_workbook("review.xlsx")
    first, second = book.active, book.copy_worksheet(book.active)
    first["F2"], first["N2"], first["A9"] = FIXED, "ask the buyer", "checked in May"
    second["F3"], first["F4"], second["F4"] = "Kalo Sofa", "One Rug", "Another Rug"
    book.save("review.xlsx")
    _, results, messages = generate(table, "--keep review.xlsx")
    assert [result["title"] for result in results] == [FIXED, "Kalo Sofa", "Kalo Rugs"]
    assert "another row has another title for their product: 2 (id a3" in messages


def test_a_note_past_a_csv_files_header_is_read_but_a_shifted_row_is_refused(generate):
    table = IDS + "a1,Kettles,Kalo\n"
    start = 'id,input,title,corrected,approved,lang,kind\na1,"category: Kettles\nbrand: Kalo",Kalo Kettles,'
    Path("review.csv").write_text(f"{start}{FIXED},,en,slots,ask the buyer\n")
    assert generate(table, "--keep review.csv")[1][0]["title"] == FIXED
    Path("review.csv").write_text(f"{start}Kettle, red,,en,slots\n")
    status, _, messages = generate(table, "--keep review.csv")
    assert status == 2 and "more cells than the header" in messages


@pytest.mark.parametrize("name", ["review.csv", "review.xlsx"])
def test_a_sheet_that_a_release_wrote_still_works(generate, name):
    """It recorded `Orchard`, which is now withheld, and which alone tells its first two rows apart."""
    shutil.copy(SHEETS / "0.1.0" / name, name)
    assert [record.slots["Orchard"] for record in read_records(name)] == [("Kent",), ("Devon",), ("Wye",)]
    correct_first_row(name)
    _, results, _ = generate((SHEETS / "0.1.0/pages.csv").read_text(), f"--keep {name}")
    assert [(result["title"], result["flags"]) for result in results[:2]] == [(FIXED, []), ("Kalo Red Juice", [])]
