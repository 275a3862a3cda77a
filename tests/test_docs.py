"""The manual's commands and programs, run in order on the files that it names."""

import csv
import re
import shlex
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest

from data_prep.files import write_rows
from data_prep.sample.catalogue import listing_sets, pages
from titlegen import registry
from titlegen.cli import build_parser, main
from titlegen.recipes.recipe import Recipe

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def write_csv(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def write_users_files(page):
    sets = list(listing_sets("de", 30))
    offers = [(row["id"], listing, row["title"]) for row in sets for listing in row["listings"]]
    write_csv("offers.csv", [("id", "listing"), *(offer[:2] for offer in offers)])
    for name in ("pricerunner.csv", "pricerunner_aggregate.csv"):
        write_csv(name, [(" Cluster ID", "Product Title", " Cluster Label"), *offers])
    records = list(pages("de", 30)) if page.stem == "slots" else sets
    for name in ("train", "dev", "test", "corrected", "pages", "titles", "sets", "fusion"):
        write_rows(records, Path(f"{name}.jsonl"))
    Path("other.txt").write_text("".join(f"{row['title']}\n" for row in sets), encoding="utf-8")
    products = [(f"p{at}", f"Pullover {row['id']}", ("Kalo", "Mats", "Ove")[at % 3]) for at, row in enumerate(sets)]
    write_csv("export.csv", [("Handle", "Title", "Vendor"), *products])
    workbook = openpyxl.Workbook()
    for row in (("Marke", "Farbe", "Warenart"), ("Kalo", "rot", "Hemd")):
        workbook.active.append(row)
    workbook.save("pages.xlsx")
    fields = {"id": "1", "title": "Robe & ceinture", "brand": "Kalo", "color": "blanc", "product_type": "Robes"}
    item = "".join(f"<g:{name}>{escape(value)}</g:{name}>" for name, value in fields.items())
    Path("feed.xml").write_text(
        f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel><item>{item}</item></channel></rss>'
    )


def approve_every_title(path):
    workbook = openpyxl.load_workbook(path)
    header, *rows = workbook.active.rows
    for row in rows:
        row[[cell.value for cell in header].index("approved")].value = "x"
    workbook.save(path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_users_files(page)
    create = registry.create

    def create_hurried(name, *layers):
        has_steps = "training" in registry.system_type(name).settings_type.model_fields
        return create(name, *layers, {"training": {"max_steps": 4}} if has_steps else {})

    monkeypatch.setattr(registry, "create", create_hurried)
    for words in commands(page):
        if words[0] == "titlegen" and not any("DATA/" in word or word == "download" for word in words):
            assert main(words[1:]) == 0, words
            if "--review" in words:
                approve_every_title(words[words.index("--review") + 1])
        elif "titlegen" in words:  # needs real data or several devices
            build_parser().parse_args(words[words.index("titlegen") + 1 :])
        elif words[0].endswith(".sh"):
            assert (ROOT / words[0]).is_file()
            assert words[0] != "recipes/run.sh" or Recipe.read(words[1])
    if page.name in ("README.md", "systems.md"):  # the other pages show fragments
        for program in blocks(page, "python"):
            exec(program, {})


def test_the_example_recipes_are_valid(sample, tmp_path):
    recipes = []
    for text in blocks(ROOT / "docs/recipes.md", "yaml"):
        (tmp_path / "example.yaml").write_text(text)
        recipes.append(Recipe.read(str(tmp_path / "example.yaml")))
    labels = [[label for group in recipe.groups for label in group.systems] for recipe in recipes]
    assert labels == [["nmt", "with tags"], ["de gru", "de lstm", "en-de gru"], []]
    (program,), study = blocks(ROOT / "docs/recipes.md", "python"), {}
    exec(program, study)
    study["study"]({"train": [sample / "slots/de.dev.jsonl"]}, recipes[2].study.settings, None, tmp_path)
    assert re.search(r"has \d+ characters", (tmp_path / "report.html").read_text())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
