import csv
import json
import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from data_prep.files import Reading, read_results, read_rows, write_rows
from data_prep.sample.catalogue import listing_sets
from titlegen.cli import main
from titlegen.evaluation.groups import pairwise_scores
from titlegen.grouping.files import grouped_records

OFFERS = [
    {"ID": "007", "Product Title": "Kalo Aqua K200 Kettle 1.7L", "Price": "1.50", "truth": "kettle"},
    {"ID": "008", "Product Title": "Orvo Crisp T40 Toaster <script>", "Price": "=1+1", "truth": "toaster"},
    {"ID": "009", "Product Title": "KALO Kettle Aqua K200, 1,7 l", "Price": "", "truth": "kettle"},
]


@pytest.fixture(autouse=True)
def _in_a_folder_with_offers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_rows(OFFERS, "offers.csv")


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "jsonl", "json", "parquet", "csv.gz"])
def test_the_rows_come_back_whole_and_generate_takes_them(ending):
    write_rows(OFFERS, f"pile.{ending}")
    assert main(["group", f"pile.{ending}", "--out", f"groups.{ending}"]) == 0
    rows = [{name.lower(): cell for name, cell in row.items()} for row in read_rows(f"groups.{ending}")]
    kept = [[row[name] for name in ("old_id", "product title", "price", "truth")] for row in rows]
    assert kept == [list(offer.values()) for offer in OFFERS]
    assert rows[0]["id"] == rows[2]["id"] != rows[1]["id"]
    assert all(0.5 < row["confidence"] <= 1 for row in rows)

    assert main(["generate", f"groups.{ending}", "--out", "titles.jsonl"]) == 0
    kettle, toaster = read_results("titles.jsonl")
    assert (kettle["id"], toaster["id"]) == (rows[0]["id"], rows[1]["id"])
    assert "K200" in kettle["title"] and "T40" in toaster["title"]


def test_generate_takes_a_grouped_merchant_feed():
    feed = {"link": "https://example.com", "availability": "in stock", "condition": "new", "product_type": "Kitchen"}
    write_rows([{"id": one["ID"], "title": one["Product Title"], **feed} for one in OFFERS], "feed.tsv")
    assert main(["group", "feed.tsv", "--out", "groups.tsv"]) == 0
    assert main(["generate", "groups.tsv", "--out", "titles.jsonl"]) == 0
    assert [set(result["flags"]) - {"unsure"} for result in read_results("titles.jsonl")] == [set(), set()]


def test_grouped_records_are_those_of_the_two_steps():
    assert main(["group", "offers.csv", "--out", "groups.csv"]) == 0
    first, second, third = table("groups.csv")
    assert [(one.id, one.lang, one.listings) for one in grouped_records(Path("offers.csv"), "en", Reading())] == [
        (first["id"], "en", (first["listing"], third["listing"])),
        (second["id"], "en", (second["listing"],)),
    ]


def test_adding_keeps_the_earlier_rows():
    write_rows([{"title": "Orvo Toaster Crisp T40"}], "new.csv")
    assert main(["group", "offers.csv", "--out", "groups.csv"]) == 0
    assert main(["group", "new.csv", "--add-to", "groups.csv", "--out", "all.csv"]) == 0
    *earlier, new = table("all.csv")
    assert earlier == [row | {"title": ""} for row in table("groups.csv")]
    assert new["id"] == earlier[1]["id"]


def test_another_process_gives_the_same_result():
    write_rows([{"title": title} for one in listing_sets("de", 100) for title in one["listings"]], "pile.csv")
    assert main(["group", "pile.csv", "--out", "groups.jsonl"]) == 0
    command = [sys.executable, "-m", "titlegen", "group", "-"]
    seeded = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.run(command, input=Path("pile.csv").read_bytes(), env=seeded, capture_output=True, check=True)
    assert printed.stdout == Path("groups.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("title\nKettle\n", ["--out", "pile.csv"], "would overwrite an input"),
        ("title\nKettle\n", ["--out", "groups.pdf"], "the ending chooses the format"),
        ("title\nKettle\n", ["--add-to", "offers.csv"], "add only to what"),
        ("title\n", [], "holds no offers"),
        ("", [], "holds no offers"),
        ("Kalo Kettle\nOrvo Toaster\n", [], "add the line `title`"),
        ("sku,title\n1,Kettle\n2,Toaster, red\n3,Pan\n", [], "row 3 has more cells"),
        ('{"title": "Kettle"}\n[1]\n', [], "record 2 is not an object"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(content, arguments, message, capsys):
    Path("pile.csv").write_text(content)
    assert main(["group", "pile.csv", "--out", "groups.csv", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert Path("pile.csv").read_text() == content and not Path("groups.csv").exists()


def test_pairwise_scores():
    assert pairwise_scores("aaab", "xxyy") == {"precision": 1 / 3, "recall": 1 / 2, "f1": 2 / 5}
    assert pairwise_scores("ab", "xy") == {"precision": None, "recall": None, "f1": None}


def test_the_report_shows_sizes_doubts_and_mistakes():
    rows = [("a", 0.9, "x"), ("a", 0.9, "x"), ("a", 0.6, "y"), ("b", 1, "y"), ("c", 0.5, ""), ("c", 0.8, "")]
    write_rows([{"id": a, "confidence": b, "listing": f"<i>{c}", "true id": c} for a, b, c in rows], "groups.csv")
    for _ in range(2):  # the second replaces the first
        assert main(["report", "--groups", "groups.csv", "--truth", "true id"]) == 0
    figures = json.loads(Path("report.json").read_text())["groups"]
    assert [figures["sizes"][size]["products"] for size in ("1", "2", "3 to 5")] == [1, 1, 1]
    assert [group["confidence"] for group in figures["least_sure"]] == [0.5, 0.6]
    truth = figures["truth"]
    assert (truth["offers"], truth["precision"], truth["recall"]) == (4, 1 / 3, 1 / 2)
    assert [[offer["id"] for offer in group["offers"]] for group in truth["splits"]] == [["a", "b"]]
    assert [[offer["truth"] for offer in group["offers"]] for group in truth["wrong_merges"]] == [["x", "y"]]
    page = Path("report.html").read_text()
    assert "0.33" in page and "&lt;i&gt;y" in page and "<i>y" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give NAME=OUTPUT and --test"),
        (["--groups", "offers.csv", "--truth", "cluster"], 'no column "cluster"'),
        (["--groups", "offers.csv", "mine=offers.csv"], "a page of its own"),
    ],
)
def test_a_report_of_groups_refuses_what_it_cannot_use(arguments, message, capsys):
    assert main(["report", *arguments]) == 2
    assert message in capsys.readouterr().err


def test_parquets_lists_and_dates_survive():
    columns = {"title": [OFFERS[0]["Product Title"]], "sizes": [[1, 2]], "day": [date(2024, 1, 2)], "stock": [3]}
    pq.write_table(pa.table(columns), "pile.parquet")
    assert main(["group", "pile.parquet", "--out", "groups.parquet"]) == 0
    (row,) = pq.read_table("groups.parquet").to_pylist()
    assert (json.loads(row["sizes"]), row["day"], row["stock"]) == ([1, 2], "2024-01-02", 3)


def test_one_option_does_both_steps():
    assert main(["group", "offers.csv", "--out", "groups.csv"]) == 0
    assert main(["generate", "groups.csv", "--out", "two.jsonl"]) == 0
    assert main(["generate", "offers.csv", "--group", "--out", "one.jsonl"]) == 0
    assert list(read_results("one.jsonl")) == list(read_results("two.jsonl"))


def test_a_pile_gets_titles_in_each_language():
    titles = ["Kalo K2000 Kettle with Filter, White", "Kalo K2000 Wasserkocher mit Filter, weiß"]
    write_rows([{"title": title, "ean": "4006381333931"} for title in titles], "pile.csv")
    assert main(["generate", "pile.csv", "--group", "--each-language", "--out", "titles.csv"]) == 0
    english, german, french = table("titles.csv")
    assert "Kettle" in english["title"] and "Wasserkocher" in german["title"]
    assert (french["lang"], french["title"], french["flags"]) == ("fr", "", "no-listing-in-language")
    assert main(["generate", "pile.csv", "--group", "--each-language", "--review", "review.csv"]) == 2
