"""A cell of a CSV file, a workbook or a Parquet file is read as the value that its owner sees."""

import csv
import io
import subprocess
import sys
from datetime import datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.files import read_rows


def listings(records):
    return {record.id: record.listings[0] if record.listings else record.problem for record in records}


@pytest.mark.parametrize("delimiter", ";\t|")
def test_titles_may_have_more_commas_than_the_file_has_separators(read, delimiter):
    title = "Kalo K{} Kamera (12,1 Megapixel, 3-fach Zoom, 6,9 cm (2,7 Zoll) Display) rot"
    records = read(f"id{delimiter}listing\n" + "".join(f"k{n}{delimiter}{title.format(n)}\n" for n in range(8)))
    assert listings(records) == {f"k{n}": title.format(n) for n in range(8)}


@pytest.mark.parametrize(
    "content",
    [
        'id,listing\n1,"Big TV\n2,LG 55"\n3,Drill\n',
        'id;listing;lang\n1;"Big TV;en\n3;Drill;en\n2;LG 55";en\n',
        'listing,id\n"Big TV,1\nLG 55",2\nDrill,3\n',
    ],
)
def test_a_stray_quote_and_a_later_inch_mark_merge_no_products(read, content):
    found = listings(read(content))
    assert (found["2"], found["3"], len(found)) == ('LG 55"', "Drill", 3)
    assert sum("stray quotation mark" in text for text in found.values()) == 1


def test_a_cell_of_two_lines_may_have_a_comma(read):
    assert listings(read('id,listing\n1,"Big TV\nblack, new"\n')) == {"1": "Big TV black, new"}


def test_a_backslash_escapes_only_where_the_row_needs_it(read):
    rows = {
        r"Jeans\, blue W32\L34": r"Jeans, blue W32\L34",
        r"Jeans W32\L34": r"Jeans W32\L34",
        r'"TV 55\" QLED"': 'TV 55" QLED',
        r'"TV 55\""': 'TV 55"',
        r'"TV 55\", black"': 'TV 55", black',
        '"Hose 1\\2\\"': "Hose 1\\2\\",
        "Hose\\": "Hose\\",
    }
    records = read("id,listing,lang\n" + "".join(f"{number},{cell},en\n" for number, cell in enumerate(rows)))
    assert list(listings(records).values()) == list(rows.values())


@given(rows=st.lists(st.lists(st.text('a5,;|"\\', min_size=1), min_size=3, max_size=3), min_size=1, max_size=5))
@pytest.mark.parametrize("delimiter", ",;")
def test_whatever_a_csv_writer_wrote_on_one_line_reads_back(tmp_path_factory, delimiter, rows):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["id", "brand", "color"], *rows])
    assert [list(row.values()) for row in read_rows(path)] == rows


def workbook(rows, change):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1500, '#,##0" W"', "1500 W"),
        (2.5, "+0.00;-0.00", "+2.50"),
        (2.5, '0" kg"', "3 kg"),
        (5, r"0\ \k\g", "5 kg"),
        (5, 'General" kg"', "5 kg"),
        (1.5, '# ?/?" in"', "1 1/2 in"),
        (-7, "000", "-007"),
        (30, '0" days, dry"', "30 days, dry"),
        ("30 x 40", '@" cm"', "30 x 40 cm"),
        ("XL", "0.00", "XL"),
        (4006381333931, "General", "4006381333931"),
        (4006381333931, "0.00E+00", "4006381333931"),
        (datetime(2024, 4, 3), "d/m", "3/4"),
        (datetime(2024, 4, 3), "mm-dd-yy", "2024-04-03"),
    ],
)
def test_a_cell_reads_as_its_format_shows_it(read, value, number_format, text):
    content = workbook([["id", "size"], [1, value]], lambda sheet: setattr(sheet["B2"], "number_format", number_format))
    assert read(content)[0].slots == {"size": (text,)}


def test_a_merged_cell_belongs_to_each_of_its_rows(titles):
    rows = [["id", "category", "brand"], [1, "Boots", "Kalo"], [2, "Clogs"], [3, "Socks"]]
    content = workbook(rows, lambda sheet: sheet.merge_cells("C2:C3"))
    assert titles(content) == ["Kalo Boots", "Kalo Clogs", "Socks"]


def test_a_hidden_column_is_private_unless_it_is_named(titles):
    rows = [["id", "category", "material", "color"], [1, "Boots", "Suede", "Tan"]]
    content = workbook(rows, lambda sheet: sheet.column_dimensions.group("C", "D", hidden=True))
    assert titles(content) == ["Boots"]
    assert titles(content, slots=["category", "color"]) == ["Tan Boots"]


def test_a_formula_with_no_stored_value_flags_the_record_that_uses_it(read):
    rows = [["id", "category", "size", "price"], [1, "Hoses", "=1+1", 9], [2, "Hoses", 3, "=2*2"], ["=A3+1", "=B3"]]
    first, second, third = read(workbook(rows, lambda sheet: None))
    assert "row 2, column 3 has a formula with no stored value" in first.problem and "row 4" in third.problem
    assert second.slots == {"category": ("Hoses",), "size": ("3",)}


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table({"id": ["1"], **columns}), buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        (1.1, pa.float32(), "1.1"),
        (Decimal("1.5"), pa.decimal128(38, 18), "1.5"),
        (Decimal(100), pa.decimal128(38, 18), "100"),
        (Decimal(100), pa.decimal128(9, 0), "100"),
    ],
)
def test_parquets_numbers_read_as_they_were_typed(read, value, kind, text):
    for columns in (
        {"size": pa.array([value], kind)},
        {"size": pa.array([[value]], pa.list_(kind))},
        {"slots": pa.array([{"size": value}], pa.struct({"size": kind}))},
        {"slots": pa.array([[("size", value)]], pa.map_(pa.string(), kind))},
    ):
        assert read(parquet(**columns))[0].slots == {"size": (text,)}


def test_a_maps_repeated_key_keeps_each_value(read):
    slots = pa.array([[("color", "red"), ("color", "blue")]], pa.map_(pa.string(), pa.string()))
    assert read(parquet(slots=slots))[0].slots == {"color": ("red", "blue")}


@pytest.mark.parametrize("moment", [pa.array([2**30], pa.date32()), pa.array([2**62], pa.timestamp("us"))])
def test_a_date_out_of_range_matters_only_where_it_is_used(read, moment):
    content = parquet(category=["Boots"], until=moment)
    assert read(content)[0].slots == {"category": ("Boots",)}
    assert "`until`" in read(content, slots=["category", "until"])[0].problem


def test_reading_leaves_the_hosts_csv_limit_and_warnings_alone(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,category,description\n1,Boots,{'x' * 200_000}\n")
    (tmp_path / "a.xlsx").write_bytes(workbook([["id", "category"], [1, "Boots"]], lambda sheet: None))
    program = """
import csv, warnings
import openpyxl
from data_prep.files import read_records
state = lambda: (csv.field_size_limit(), list(warnings.filters))
before = state()
for name in ("a.csv", "a.xlsx"):
    print(*[record.slots["category"][0] for record in read_records(name) if state() == before], state() == before)
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert run.stdout == "Boots True\nBoots True\n"
