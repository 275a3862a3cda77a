import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from data_prep.files import read_records, read_results, write_rows
from titlegen.cli import main
from titlegen.generation import batch
from titlegen.model import Model

PRODUCTS = [
    {"id": "007", "lang": "de", "listings": ["Nikon D3500 Gehäuse"] * 2 + ["Nikon D3500 Gehäuse NEU"]},
    {"id": "b", "lang": "de", "listings": ["=Bosch GSR: Schrauber", "Makita Akku"]},
    {"id": "c", "lang": "en", "listings": ["Sony A7 Camera", "Sony Alpha A7"]},
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_rows(PRODUCTS, "in.jsonl")
    return tmp_path


def generate(command):
    return main(["generate", *command.split()])


def titles(path):
    return {row["id"]: row["title"] for row in read_results(path)}


def write_pages(count):
    write_rows(
        ({"id": n, "lang": "en", "slots": {"brand": f"Acme {n}", "category": "Boots"}} for n in range(count)),
        "in.jsonl",
    )


def test_bad_records_get_a_line_and_are_counted(folder, capfd):
    (folder / "in.jsonl").write_text(
        '{"listings": ["Sony A7"]}\n{oops\n{"lang": "it", "slots": {"a": "b"}}\n{"listings": []}\n'
    )
    assert generate("in.jsonl") == 0
    out, err = capfd.readouterr()
    flags = [json.loads(line)["flags"] for line in out.splitlines()]
    assert flags[1:] == [["malformed"], ["unsupported-language"], ["empty-input"]]
    assert "records: 4; titles: 1; flags: 1 malformed" in err and "line 2 is not JSON" in err


def test_the_columns_used_are_printed(folder, capfd):
    (folder / "in.csv").write_text("SKU,Brand,Category,Price\n1,Acme,Boots,9\n")
    assert generate("in.csv --lang en") == 0
    assert 'id: "SKU"; slots: "Brand", "Category"; not used: "Price"' in capfd.readouterr().err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("missing.csv --out out.csv", "missing.csv: No such file"),
        (". --out out.csv", "Is a directory"),
        ("in.jsonl --out ./in.jsonl", "overwrite an input"),
        ("in.jsonl --review in.jsonl", "overwrite an input"),
        ("in.jsonl --out a.csv --review a.csv", "a file of their own"),
        ("in.jsonl --out a.xls", ".xlsx"),
        ("in.jsonl --feed a.csv", ".xml"),
        ("in.jsonl --lang xx", "unknown language"),
        ("in.jsonl --system rules --out out.csv", "records have listings"),
        ("in.jsonl --model .", "not a finished model"),
        ("in.jsonl --channel etsy", "amazon, ebay, google"),
        ("in.jsonl --max-chars 0", "at least 1"),
        ("in.jsonl --column listing", "ROLE=NAME"),
        ("in.jsonl --encoding nope", "unknown"),
        ("in.jsonl --keep in.jsonl", "not a review sheet"),
    ],
)
def test_a_mistake_is_one_message_and_changes_nothing(folder, capfd, command, cause):
    before = (folder / "in.jsonl").read_bytes()
    assert generate(command) == 2
    out, err = capfd.readouterr()
    assert not out and err.count("\n") == 1 and cause in err
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"in.jsonl": before}


def review(path, **answers):
    """Fill in the sheet: for each id, `corrected` and `approved`."""
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=2):
        row[5].value, row[6].value = answers.get(row[0].value, (None, None))
    book.save(path)


def test_the_review_sheet_has_the_least_sure_first():
    assert generate("in.jsonl --out out.csv --review review.csv --review-size 2") == 0
    least_sure = sorted(read_results("out.csv"), key=lambda row: row["confidence"])[:2]
    sheet = list(read_results("review.csv"))
    assert [row["id"] for row in sheet] == [row["id"] for row in least_sure]
    assert list(sheet[0])[:7] == ["id", "input", "title", "confidence", "flags", "corrected", "approved"]


def test_a_corrected_sheet_goes_back_into_train_and_generate(capfd):
    assert generate("in.jsonl --out first.csv --review review.xlsx") == 0
    first = titles("first.csv")
    review("review.xlsx", b=("Bosch GSR Akkuschrauber", None), c=(None, "X"))

    records = {record.id: record for record in read_records("review.xlsx")}
    assert [records[product["id"]].listings for product in PRODUCTS] == [tuple(p["listings"]) for p in PRODUCTS]
    assert [records[id].references for id in first] == [(), ("Bosch GSR Akkuschrauber",), (first["c"],)]

    assert generate("review.xlsx --out again.csv") == 0
    assert titles("again.csv") == first | {"b": "Bosch GSR Akkuschrauber"}
    assert generate("in.jsonl --keep review.xlsx --max-chars 20 --out again.csv --review next.csv") == 0
    kept = list(read_results("again.csv"))[1]
    assert (kept["title"], kept["flags"]) == ("Bosch GSR Akkuschrauber", ["too-long"])
    assert list(titles("next.csv")) == ["007"]

    assert generate("in.jsonl --review review.xlsx") == 2
    assert "holds corrections" in capfd.readouterr().err


def test_a_sheet_of_pages_holds_their_slots_and_an_unclear_mark_is_refused(capfd):
    write_rows([{"id": "p", "lang": "de", "slots": {"Farbe": ["rot", "blau"], "Format": "16: 9"}}], "in.jsonl")
    assert generate("in.jsonl --review review.xlsx") == 0
    assert next(read_records("review.xlsx")).slots == next(read_records("in.jsonl")).slots
    review("review.xlsx", p=(None, "maybe"))
    assert generate("in.jsonl --keep review.xlsx") == 2
    assert "`approved` is 'maybe'" in capfd.readouterr().err


def test_a_feed_leaves_out_records_with_no_title():
    write_rows([PRODUCTS[0], {"id": "d", "listings": []}], "in.jsonl")
    assert generate("in.jsonl --out out.jsonl --feed feed.tsv") == 0
    assert titles("feed.tsv") | {"d": ""} == titles("out.jsonl") and "d" not in titles("feed.tsv")


def test_a_title_that_was_cut_blindly_stays_out_of_the_feed():
    write_rows([{"id": "a", "listings": ["Ring Gold plated"]}, {"id": "b", "listings": ["Ring"]}], "in.jsonl")
    assert generate("in.jsonl --system most-frequent --max-chars 10 --out out.jsonl --feed feed.tsv") == 0
    assert [row["flags"] for row in read_results("out.jsonl")] == [["shortened", "cut"], []]
    assert titles("feed.tsv") == {"b": "Ring"}


def test_both_of_two_distant_pages_are_flagged(monkeypatch, capfd):
    monkeypatch.setattr(batch, "MOST_RECORDS", 1)
    slots = [{"category": "Boots"}, {"category": "Rugs"}, {"category": "Boots", "color": "N/A"}]
    write_rows(({"lang": "en", "slots": page} for page in slots), "in.jsonl")
    assert generate("in.jsonl") == 0
    assert ["duplicate" in json.loads(line)["flags"] for line in capfd.readouterr().out.splitlines()] == [
        True,
        False,
        True,
    ]


KILLED_AT_ID_6 = """
import os, signal, sys
from titlegen import cli, model
from titlegen.generation import batch
batch.MOST_RECORDS = 3
write = model.Model.write_titles
model.Model.write_titles = lambda self, records, **options: (
    os.kill(os.getpid(), signal.SIGKILL) if records[0].id == 6 else write(self, records, **options))
cli.main(sys.argv[1:])
"""


@pytest.mark.parametrize(("options", "redone"), [("", [6, 9]), ("--max-chars 9", [0, 3, 6, 9])])
def test_a_killed_run_resumes_unless_its_options_changed(folder, monkeypatch, options, redone):
    write_pages(10)
    command = [sys.executable, "-c", KILLED_AT_ID_6, "generate", "in.jsonl", "--out", "out.jsonl"]
    assert subprocess.run(command, env=os.environ | {"TITLEGEN_THREADS": "1"}).returncode == -signal.SIGKILL
    assert not (folder / "out.jsonl").exists()

    assert generate(f"in.jsonl --out whole.jsonl {options}") == 0
    done, write = [], Model.write_titles
    monkeypatch.setenv("TITLEGEN_THREADS", "1")
    monkeypatch.setattr(batch, "MOST_RECORDS", 3)
    monkeypatch.setattr(
        Model, "write_titles", lambda self, records, **kw: done.append(records[0].id) or write(self, records, **kw)
    )
    assert generate(f"in.jsonl --out out.jsonl {options}") == 0
    assert done == redone
    assert (folder / "out.jsonl").read_bytes() == (folder / "whole.jsonl").read_bytes()
    assert sorted(path.name for path in folder.iterdir()) == ["in.jsonl", "out.jsonl", "whole.jsonl"]


LAUNCHED = """
import os, sys
from titlegen import cli, model
from titlegen.generation import batch
batch.MOST_RECORDS = 3
write = model.Model.write_titles
def noted(self, records, **options):
    with open(f"rank{os.environ['RANK']}", "a") as file:
        print(*(record.id for record in records), file=file)
    return write(self, records, **options)
model.Model.write_titles = noted
sys.exit(cli.main(sys.argv[1:]))
"""


def test_two_launched_processes_share_the_work_and_lose_no_record(folder, capfd):
    write_pages(14)
    (folder / "launched.py").write_text(LAUNCHED)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port}"
    command = [
        sys.executable,
        "-m",
        "accelerate.commands.launch",
        *launch.split(),
        "launched.py",
        "generate",
        "in.jsonl",
    ]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""}
    launched = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert launched.returncode == 0, launched.stderr

    shares = [list(map(int, (folder / f"rank{rank}").read_text().split())) for rank in (0, 1)]
    assert shares == [[0, 1, 2, 6, 7, 8, 12, 13], [3, 4, 5, 9, 10, 11]]
    assert generate("in.jsonl") == 0
    assert launched.stdout == capfd.readouterr().out


def test_a_plain_run_imports_no_heavy_library():
    script = "import sys; from titlegen.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", script, "generate", "in.jsonl"], capture_output=True, text=True, check=True
    )
    assert not {"torch", "datasets", "pyarrow", "openpyxl", "lxml"} & set(run.stdout.splitlines()[-1].split())


def test_a_private_output_stays_private_when_it_is_written_again():
    write_rows(PRODUCTS, "in.jsonl")
    Path("out.jsonl").touch(0o600)
    assert generate("in.jsonl --out out.jsonl") == 0
    assert titles("out.jsonl") and Path("out.jsonl").stat().st_mode & 0o777 == 0o600
