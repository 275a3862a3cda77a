import csv

import openpyxl
import pytest

from data_prep.files import read_results, write_rows
from data_prep.formats.merchant import supplemental_feed

TITLES = [
    "=1+1",
    "+49 Hülle",
    "-20% Tee",
    "@home",
    "'=quoted",
    "'t Hoekje",
    '55" TV, "big"; 007',
    "#N/A",
    "a_x0041_",
    "",
]
RESULTS = [{"id": f"={n}", "title": title, "confidence": 0.25, "flags": []} for n, title in enumerate(TITLES)] + [
    {"id": "007", "title": "A", "confidence": None, "flags": ["a", "b"], "suggestions": ["=A, B", "C"], "problem": "x"}
]


@pytest.mark.parametrize("ending", ["jsonl", "json", "csv", "tsv", "xlsx", "parquet", "jsonl.gz", "CSV.gz"])
def test_results_read_back_unchanged(tmp_path, ending):
    write_rows(RESULTS, tmp_path / f"out.{ending}")
    rows = read_results(tmp_path / f"out.{ending}")
    assert [
        {name: value for name, value in row.items() if value is not None or name == "confidence"} for row in rows
    ] == RESULTS


def test_no_cell_is_a_formula(tmp_path):
    write_rows(RESULTS, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)
    write_rows(RESULTS, tmp_path / "out.xlsx")
    cells = [row[1] for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2, max_row=9)]
    assert [(cell.value, cell.data_type) for cell in cells] == [(title, "s") for title in TITLES[:8]]


def test_parquet_takes_mixed_ids(tmp_path):
    write_rows([{"id": "a"}, {"id": 2}], tmp_path / "out.parquet")
    assert list(read_results(tmp_path / "out.parquet")) == [{"id": "a"}, {"id": "2"}]


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet"])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, ending):
    def failing():
        yield RESULTS[0]
        raise OSError("disk full")

    path = tmp_path / f"out.{ending}"
    path.write_text("old")
    with pytest.raises(OSError, match="disk full"):
        write_rows(failing(), path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


@pytest.mark.parametrize("as_xml", [False, True])
def test_a_supplemental_feed_marks_its_titles_and_reads_back(tmp_path, as_xml):
    title = 'Black & Decker: 55" <Pro>'
    with supplemental_feed(tmp_path / "feed", as_xml) as add:
        add("007", title)
    assert "trained_algorithmic_media" in (tmp_path / "feed").read_text()
    assert [(row["id"], row["title"]) for row in read_results(tmp_path / "feed")] == [("007", title)]
