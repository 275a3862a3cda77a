"""Each platform's export in, and the same export with better titles out. The files are synthetic."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

from data_prep.files import read_results, write_rows
from data_prep.formats import platforms
from titlegen.cli import main

EXPORTS = Path(__file__).parents[2] / "exports"
TITLES = {
    "shopify.csv": {
        "jumper": "Kalo Strickjacke Jonna",
        "J-1": "Kalo Strickjacke Jonna - Rot, Größe S",
        "mug": "Kalo Becher Mats",
        "jumper/Blau/M": "Kalo Strickjacke Jonna - Blau, Größe M",
    },
    "woocommerce.csv": {
        "21": "Kalo Fell Hoodie - Red, Zip: No",
        "20": "Kalo Fell Hoodie",
        "30": "Juno Dress - Green",
        "22": "Kalo Fell Hoodie - Blue, Zip: Yes",
    },
    "woocommerce-de.csv": {
        "5": "Kalo Apfelsaft naturtrüb",
        "6": "Kalo Apfelsaft naturtrüb - 0,5 l",
        "7": "Kalo Apfelsaft naturtrüb - 1 l",
    },
    "woocommerce-fr.csv": {
        "5": "Kalo Robe Albane",
        "6": "Kalo Robe Albane - taille 38",
        "7": "Kalo Robe Albane - taille 40",
    },
    "magento.csv": {
        "T-S": "Kalo Rolltop™ Bag - Black, 20 l",
        "T-L": "Kalo Rolltop™ Bag - Black, 30 l",
        "T": "Kalo Rolltop™ Bag",
    },
    "prestashop-fr.csv": {"1": "Kalo Lampe Brume - Vert, reconditionné", "2": "Kalo Vase Galet"},
    "shopware-5-de.csv": {
        "SW1/*": "Kalo Kräuterlikör",
        "SW1": "Kalo Kräuterlikör - 0,2 Liter",
        "SW2": "Kalo Schnapsglas",
        "SW1.1": "Kalo Kräuterlikör - 0,7 Liter",
    },
    "shopware-6-de.csv": {"SW10": "Kalo Wanderstock Grat", "SW10.1": "Kalo Wanderstock Grat 120 cm"},
    "akeneo-de.csv": {"A1": "Becher Oda - Schwarz", "A2": "Becher Oda - Weiß"},
    "amazon.txt": {
        "P": "Kalo Ridge Boot",
        "C1": "Kalo Ridge Boot - Brown, Size 8",
        "C2": "Kalo Ridge Boot - Black, Size 9",
    },
    "amazon-template.txt": {"K1": 'Kalo 12" Steel Pan - Grey'},
    "ebay.csv": {
        "S1": "Kalo Oxford Shirt - Used",
        "S1-BM": "Kalo Oxford Shirt - Used, Blue, Size M",
        "S1/White/L": "Kalo Oxford Shirt - Used, White, Size L",
        "S2": "Very Long Name of a Poplin Shirt with Button-Down Collar, Chest Pocket and Yoke",  # no room for more
    },
    "ebay-active.csv": {"111": "Kalo Desk Fan", "F-B": "Kalo Desk Fan - Black", "111/White": "Kalo Desk Fan - White"},
    "merchant-de.tsv": {
        "a": "Kalo Tischset Lene - Schwarz, 4er-Pack, Leinen",
        "c": "Kalo Serviette",
        "b": "Kalo Tischset Lene - Schwarz, 4er-Pack, Filz",
    },
    "idealo-de.csv": {"B1": "Kalo Bürostuhl Numa - Schwarz", "B2": "Kalo Tischlampe Oda - gebraucht"},
    "merchant.xml": {"a": "Kalo Salt & Pepper Mill - Grey", "b": "Kalo Café Glass", "c": "Kalo Jug"},
    "table.csv": {
        "1": "Kalo Garden Hose - Green, Length 15 m",
        "2": "Kalo Garden Hose - Green, Length 30 m",
        "3": "Kalo Hose Reel",
    },
}
LANGUAGES = {name: (re.findall(r"-(de|fr)\.", name) or ["de" if name == "shopify.csv" else "en"])[0] for name in TITLES}
TABLES = [name for name in TITLES if not name.endswith(".xml")]


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """The results by id, and the messages."""
    monkeypatch.chdir(tmp_path)

    def command(path, *options, lang="en"):
        capfd.readouterr()
        status = main(["generate", str(path), "--lang", lang, "--out", "out.jsonl", *options])
        messages = capfd.readouterr().err
        return {row["id"]: row for row in read_results("out.jsonl")} if not status else None, messages

    return command


def titles(results):
    return {id: result["title"] for id, result in results.items()}


def rows_of(path):
    text = Path(path).read_text(encoding="utf-8")
    delimiter = "\t" if "\t" in text else ";" if ";" in text.split("\n")[0] else ","
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_every_platform_has_an_example():
    assert all(any(name.startswith(platform) for name in TITLES) for platform in platforms.built_in())


@pytest.mark.parametrize("name", TITLES)
def test_each_product_and_variant_gets_its_title(run, name):
    results, _ = run(EXPORTS / name, lang=LANGUAGES[name])
    assert list(titles(results).items()) == list(TITLES[name].items())
    assert not any(result["flags"] for result in results.values())


@pytest.mark.parametrize(
    "template", [[], ["--template", "{brand} {name} ({color}) – {size} | Shop"]], ids=["", "styled"]
)
@pytest.mark.parametrize("name", TITLES)
def test_a_second_run_changes_nothing(run, name, template):
    first, _ = run(EXPORTS / name, "--write-back", f"once-{name}", *template, lang=LANGUAGES[name])
    second, messages = run(f"once-{name}", "--write-back", f"twice-{name}", *template, lang=LANGUAGES[name])
    assert titles(second) == titles(first) and "titles changed: 0 of" in messages
    assert Path(f"twice-{name}").read_bytes() == Path(f"once-{name}").read_bytes() != (EXPORTS / name).read_bytes()


@pytest.mark.parametrize("name", TABLES)
def test_only_title_cells_change(run, name):
    run(EXPORTS / name, "--write-back", name, lang=LANGUAGES[name])
    rows = list(zip(rows_of(EXPORTS / name), rows_of(name), strict=True))
    changed = [(at, new) for row in rows for at, (old, new) in enumerate(zip(*row, strict=True)) if old != new]
    assert len({column for column, _ in changed}) == 1
    assert {title for _, title in changed} <= set(TITLES[name].values())


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\n"), ("utf-8", "\r")]
)
def test_a_files_encoding_and_line_endings_stay(run, encoding, ending):
    text = (EXPORTS / "shopify.csv").read_text(encoding="utf-8").replace("\n", ending).rstrip()
    Path("in.csv").write_bytes(text.encode(encoding))
    run("in.csv", "--write-back", "back.csv", lang="de")
    expected = text.replace("Strickjacke Jonna (Kopie)", "Kalo Strickjacke Jonna")
    assert Path("back.csv").read_bytes() == expected.encode(encoding)


def test_a_title_that_the_encoding_cannot_hold_stays(run):
    Path("in.csv").write_bytes(content := "id,name,brand\n1,Küchenwaage für Gäste,&#321;ada\n".encode("cp1252"))
    _, messages = run("in.csv", "--write-back", "back.csv", lang="de")
    assert Path("back.csv").read_bytes() == content and "1 with a character that the file's encoding lacks" in messages


def test_a_new_title_is_never_a_formula(run):
    Path("in.csv").write_text("id,name,brand\n1,Mug,=Kalo\n")
    run("in.csv", "--write-back", "back.csv")
    assert Path("back.csv").read_text() == "id,name,brand\n1,'=Kalo Mug,=Kalo\n"


def test_a_workbook_keeps_all_but_its_titles(run):
    book = openpyxl.Workbook()
    for row in (
        ["A note"],
        [],
        ["id", "name", "brand", "price"],
        ["007", "Mug & Lid", "Kalo", "=1+2"],
        [8, "Jug", None, 4],
    ):
        book.active.append(row)
    book.active["B4"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("notes")["A1"] = "Mug & Lid"
    book.save("in.xlsx")
    run("in.xlsx", "--write-back", "back.xlsx")
    old, new = zipfile.ZipFile("in.xlsx"), zipfile.ZipFile("back.xlsx")
    assert [name for name in old.namelist() if old.read(name) != new.read(name)] == ["xl/worksheets/sheet1.xml"]
    sheet = openpyxl.load_workbook("back.xlsx").active
    assert list(sheet.values)[3:] == [("007", "Kalo Mug & Lid", "Kalo", "=1+2"), (8, "Jug", None, 4)]
    assert sheet["B4"].font.bold


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "utf-16"])
def test_a_feed_keeps_all_but_its_titles(run, encoding):
    text = (EXPORTS / "merchant.xml").read_text(encoding="utf-8").replace("UTF-8", encoding)
    Path("in.xml").write_bytes(text.encode(encoding))
    run("in.xml", "--write-back", "back.xml")
    text = text.replace("<![CDATA[Salt & Pepper Mill]]></title >", "Kalo Salt &amp; Pepper Mill - Grey</title>")
    assert Path("back.xml").read_bytes() == text.replace(">Jug<", ">Kalo Jug<").encode(encoding)


@pytest.mark.parametrize("name", ["merchant-de.tsv", "merchant.xml"])
def test_for_google_a_new_title_is_marked_and_has_no_plain_title_beside_it(run, name):
    options = ["--channel", "google", "--write-back"]
    run(EXPORTS / name, *options, name, lang=LANGUAGES[name])
    text = Path(name).read_text(encoding="utf-8")
    assert text.count("trained_algorithmic_media") == 2
    assert not re.search(r"\tTischset Lene\t|<title><!\[CDATA|<g:title>Jug", text)
    results, messages = run(name, *options, f"twice-{name}", lang=LANGUAGES[name])
    assert titles(results) == TITLES[name] and "titles changed: 0 of 3" in messages
    assert Path(f"twice-{name}").read_text(encoding="utf-8") == text


def test_a_doubtful_title_is_not_written_back(run):
    content = "Handle,Title,Vendor\nmug,Mug with Free Shipping Label,Kalo\n"
    Path("in.csv").write_text(content)
    Path("rules.yaml").write_text("banned_words: [kalo]")
    _, messages = run("in.csv", "--write-back", "back.csv", "--channel", "rules.yaml")
    assert Path("back.csv").read_text() == content and "old titles kept in back.csv: 1 (1 banned-word)" in messages


@pytest.mark.parametrize(
    ("content", "out", "message"),
    [
        ("id,category\n1,Mugs\n", "back.csv", "has no column of products' names"),
        ('{"id": 1, "name": "Mug"}\n', "back.csv", "only CSV, TSV, xlsx and XML feeds"),
        ("id,name\n1,Mug\n", "back.xlsx", "let it end in .csv"),
        ("id,name\n1,Mug\n", "in.csv", "would overwrite an input"),
    ],
)
def test_what_cannot_be_written_back_is_refused_before_any_work(run, content, out, message):
    Path("in.csv").write_text(content)
    results, messages = run("in.csv", "--write-back", out)
    assert results is None and message in messages
    assert [path.name for path in Path().iterdir()] == ["in.csv"] and Path("in.csv").read_text() == content


def test_before_and_after(run):
    results, messages = run(EXPORTS / "shopify.csv", "--review", "review.csv", lang="de")
    assert results["jumper"]["old_title"] == "Strickjacke Jonna (Kopie)" and results["jumper"]["removed"] == ["Kopie"]
    assert results["J-1"]["added"] == ["Vendor: Kalo", "Farbe: Rot", "Größe: Größe S"]
    assert messages.count("titles changed: 1 of 2; variants with no title of their own that got one: 2") == 1
    sheet = {row["id"]: row for row in read_results("review.csv")}
    assert "mug" not in sheet
    assert [sheet["jumper"][column] for column in ("old_title", "added", "removed")] == [
        "Strickjacke Jonna (Kopie)",
        ["Vendor: Kalo"],
        ["Kopie"],
    ]
    assert run(EXPORTS / "shopify.csv", "--review", "review.csv", lang="de")[0]  # it is known to be untouched


def test_variants_build_on_their_products_correction(run):
    row = {"id": "jumper", "input": "brand: Kalo\ncategory: Jacken", "title": "Kalo Jacken", "lang": "de"}
    write_rows([row | {"corrected": "Wolljacke JONNA", "approved": "", "kind": "slots"}], "earlier.csv")
    for source, target in ((EXPORTS / "shopify.csv", "once.csv"), ("once.csv", "twice.csv")):
        results, _ = run(source, "--keep", "earlier.csv", "--write-back", target, lang="de")
        assert [results[id]["title"] for id in ("jumper", "J-1")] == [
            "Wolljacke JONNA",
            "Wolljacke JONNA - Rot, Größe S",
        ]
        assert results["J-1"]["old_title"] == rows_of(source)[1][1]
        assert not results["jumper"]["flags"] and rows_of(target)[1][1] == "Wolljacke JONNA"


def test_a_correction_holds_after_the_title_under_review_was_written_back(run):
    run(EXPORTS / "woocommerce.csv", "--review", "review.csv", "--write-back", "once.csv")
    write_rows(
        [row | {"corrected": "Fell Top" * (row["id"] == "20")} for row in read_results("review.csv")], "review.csv"
    )
    results, _ = run("once.csv", "--keep", "review.csv")
    assert [(results[id]["title"], results[id]["flags"]) for id in ("20", "21")] == [
        ("Fell Top", []),
        ("Fell Top - Red, Zip: No", []),
    ]


def test_the_next_platform_takes_no_code(run):
    Path("in.csv").write_text("Ref,Label,Maker,Choice,Of\np,Cap,Kalo,,\nv,,,Tint/Red,p\n")
    pairs = [{"values": "choice", "packed": "(?P<name>.+)/(?P<value>.+)"}]
    described = {"name": "ours", "signatures": [["ref", "label"]], "id": ["ref"], "title": ["label"], "pairs": pairs}
    described |= {"slots": {"brand": ["maker"]}, "variants": {"parent": ["of"], "parent_as": {"ref": "{}"}}}
    Path("ours.yaml").write_text(json.dumps(described))
    assert titles(run("in.csv", "--platform", "ours.yaml")[0]) == {"p": "Kalo Cap", "v": "Kalo Cap - Red"}
    assert "choose akeneo, amazon" in run("in.csv", "--platform", "theirs")[1]
