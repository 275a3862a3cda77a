"""A sheet is replaced only if nobody has worked on it."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from data_prep.files import read_rows
from titlegen.flags import MEANINGS

PAGES = 'id,category,brand\n007,Kettles,"=Kalo, Inc"\n1.0,,Orso\n'
LISTINGS = "id,listing\n1,Kalo K1 Kettle\n1,Kalo K1 Kettle red\n2,Orso Sofa\n"
WORK = {
    "correction and note": lambda sheet: (sheet.cell(2, 6, "Kalo Kettle"), sheet.cell(2, 14, "ask the buyer")),
    "note at the side": lambda sheet: sheet.cell(2, 14, "ask the buyer"),
    "note below": lambda sheet: sheet.cell(9, 1, "ask the buyer"),
    "note above": lambda sheet: (sheet.insert_rows(1), sheet.cell(1, 1, "ask the buyer")),
    "title edited in place": lambda sheet: sheet.cell(2, 3, "Kalo Kettle"),
    "row deleted": lambda sheet: sheet.delete_rows(3),
    "comment": lambda sheet: setattr(sheet["C2"], "comment", Comment("too short", "")),
    "colour": lambda sheet: setattr(sheet["C2"], "fill", PatternFill("solid", fgColor="FFFF00")),
    "struck through": lambda sheet: setattr(sheet["C2"], "font", Font(strike=True)),
    "corrected in a copy": lambda sheet: sheet.parent.copy_worksheet(sheet).cell(2, 6, "Kalo Kettle"),
    "another tab": lambda sheet: sheet.parent.create_sheet("notes", 0).cell(1, 1, "ask the buyer"),
}


def is_refused_and_whole(generate, option, name):
    before = Path(name).read_bytes()
    status, _, messages = generate(PAGES, f"{option} {name}")
    return status == 2 and "choose another name" in messages and Path(name).read_bytes() == before


@pytest.mark.parametrize("table", [PAGES, LISTINGS], ids=["pages", "listings"])
@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.tsv.gz", "a.jsonl", "a.json", "a.parquet"])
def test_an_untouched_sheet_is_replaced(generate, table, name):
    generate(table, f"--review {name}")
    assert generate("id,category\nb,Rugs\n", f"--review {name}")[0] == 0
    assert [row["title"] for row in read_rows(name)] == ["Rugs"]


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("option", ["--review", "--out"])
def test_a_workbook_that_someone_worked_on_is_kept(generate, option, work):
    generate(PAGES, "--review review.xlsx")
    book = openpyxl.load_workbook("review.xlsx")
    WORK[work](book.active)
    book.save("review.xlsx")
    assert is_refused_and_whole(generate, option, "review.xlsx")


def test_a_title_edited_in_a_csv_file_is_kept(generate):
    generate(PAGES, "--review review.csv")
    Path("review.csv").write_bytes(Path("review.csv").read_bytes().replace(b",Orso,", b",Orso Sofa,"))
    assert is_refused_and_whole(generate, "--review", "review.csv")


@pytest.mark.parametrize("content", [b"\xd0\xcf\x11\xe0 locked with a password", b"PK\x03\x04 cut", b"id,title\n1,A\n"])
def test_review_replaces_nothing_that_it_cannot_read_as_a_sheet(generate, content):
    Path("review.xlsx").write_bytes(content)
    assert is_refused_and_whole(generate, "--review", "review.xlsx")


def test_the_sheet_explains_its_flags(generate):
    generate(PAGES, "--review review.xlsx")
    assert [row["explanation"] for row in read_rows("review.xlsx")] == [MEANINGS["no-category"], ""]
