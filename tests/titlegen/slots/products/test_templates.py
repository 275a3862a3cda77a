"""A house style as a template, given or learned."""

import pytest

import titlegen
from data_prep.files import read_records, read_results, write_rows
from titlegen.cli import main

SHOP = "{brand} {name} – {color}, {size} | Musterladen"
JUMPER = {"name": "Pullover Jonna", "brand": "Kalo", "color": "Rot", "size": "38"}
JACKETS = {"Kategorie": "Jacken", "Farbe": "Rot"}


def written(templates, slots, lang="de", **options):
    model = titlegen.load(settings={"templates": templates})
    return next(model.generate([{"lang": lang, "slots": slots}], **options))


@pytest.mark.parametrize(
    ("template", "missing", "title"),
    [
        (SHOP, [], "Kalo Pullover Jonna – Rot, Größe 38 | Musterladen"),
        (SHOP, ["color"], "Kalo Pullover Jonna – Größe 38 | Musterladen"),
        (SHOP, ["brand", "size"], "Pullover Jonna – Rot | Musterladen"),
        (SHOP, ["color", "size"], "Kalo Pullover Jonna | Musterladen"),
        ("{name} von {brand} in {color} (Gr. {size})", [], "Pullover Jonna von Kalo in Rot (Gr. 38)"),
        ("{name} von {brand} in {color} (Gr. {size})", ["brand", "size"], "Pullover Jonna in Rot"),
        ("{Marke}: {name} {Farbe}/{size:plain}", ["color"], "Kalo: Pullover Jonna/38"),
        ("{title} kaufen", [], "Kalo Pullover Jonna - Rot, Größe 38 kaufen"),
        ("{name} | {details}", ["brand"], "Pullover Jonna | Rot, Größe 38"),
        ("{color} {category}", ["brand"], "Rot Pullover Jonna"),
    ],
)
def test_a_missing_value_takes_its_punctuation_along(template, missing, title):
    slots = {name: value for name, value in JUMPER.items() if name not in missing}
    assert written(template, slots)["title"] == title == written(template, slots | {"name": title})["title"]


def test_a_value_moves_from_the_end_of_the_name_but_not_from_a_phrase():
    assert (
        written(SHOP, JUMPER | {"name": "Kalo Pullover Rot 38"})["title"]
        == "Kalo Pullover – Rot, Größe 38 | Musterladen"
    )
    assert (
        written(SHOP, JUMPER | {"name": "Pullover in Rot"})["title"] == "Kalo Pullover in Rot – Größe 38 | Musterladen"
    )


def test_a_brand_in_another_spelling_moves_at_once():
    slots = {"name": "Dr Kalo Boot", "vendor": "Dr. Kalo"}
    assert written("{name} by {brand}", slots, "en")["title"] == "Boot by Dr. Kalo"
    assert written("{name} by {brand}", slots | {"name": "Dr. Kalo 2015"}, "en")["title"] == "Dr. Kalo 2015"


def test_a_name_loses_nothing_that_has_no_place():
    assert written("{name} | Laden", JUMPER | {"name": "Kalo Pullover Rot"})["title"] == "Kalo Pullover Rot | Laden"


def test_what_keeps_a_title_true_stays_without_a_place():
    assert written("{name} | Laden", JUMPER | {"condition": "used"})["title"] == "Pullover Jonna - gebraucht | Laden"
    assert "für iPhone 12" in written("{category} | Laden", {"category": "Hüllen", "für": "iPhone 12"})["title"]


@pytest.mark.parametrize(
    ("template", "lang", "slots", "title"),
    [
        ("{color} {category} online kaufen | Laden", "de", JACKETS, "Rote Jacken online kaufen | Laden"),
        ("{category} in {color} von {brand}", "de", JACKETS, "Jacken in Rot"),
        (SHOP, "de", JACKETS | {"Marke": "Kalo", "Material": "Leder"}, "Kalo Jacken aus Leder – Rot | Musterladen"),
        ("{category} {color} pas chères", "fr", {"category": "Robes", "color": "Blanc"}, "Robes blanches pas chères"),
        ("Shop {color} {category}", "en", {"category": "boots", "color": "red"}, "Shop Red Boots"),
    ],
)
def test_a_page_is_filled_through_the_grammar(template, lang, slots, title):
    assert written(template, slots, lang)["title"] == title


def test_the_first_template_that_fits_counts():
    templates = [
        {"lang": "fr", "text": "{name} F"},
        {"category": "Schuhe", "text": "{name} S"},
        {"lang": "de", "text": "{name} D"},
    ]
    cases = [("fr", "Schuhe"), ("de", "Schuhe > Damen"), ("de", "Hüte"), ("en", "Hats")]
    titles = [written(templates, {"name": "Boot", "category": path}, lang)["title"] for lang, path in cases]
    assert [title[-2:] for title in titles] == [" F", " S", " D", "ts"]


@pytest.mark.parametrize(
    ("limit", "title"),
    [(45, "Kalo Pullover Jonna – Rot, Größe 38"), (30, "Kalo Pullover Jonna – Rot"), (19, "Kalo Pullover Jonna")],
)
def test_a_limit_takes_the_fixed_text_first_and_then_whole_facts(limit, title):
    assert written(SHOP, JUMPER, max_chars=limit)["title"] == title


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{brand} {color}", "what the thing is"),
        ("{name} {colr}", "did you mean {color}"),
        ("{name} {size", "no partner"),
    ],
)
def test_a_wrong_template_is_refused(template, message):
    with pytest.raises(titlegen.UserError, match=message):
        written(template, JUMPER)


def test_a_template_shows_a_column_and_its_text_counts_as_supported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("id,name,material,Vintage Year,Margin\n1,Table,Oak,1962,40\n")
    template = "{material} {name} ({vintage year}) | Fine Furniture"
    assert main(["generate", "in.csv", "--lang=en", "--template", template, "--out=out.csv"]) == 0
    assert [row["title"] for row in read_results("out.csv")] == ["Oak Table (1962) | Fine Furniture"]
    assert main(["report", "--test=in.csv", "--slots=name,material,Vintage Year", "out.csv", "--out=r.html"]) == 0
    assert "No title has a word or number that its input doesn’t support" in (tmp_path / "r.html").read_text()


NAMES = [f"{name} {kind}" for name in ("Jonna", "Mats", "Lene", "Ove") for kind in ("Shirt", "Hoodie", "Jacket")]


def feed(path, style, names=NAMES):
    rows = [
        {
            "id": at,
            "title": style.format(name=name, color=color),
            "link": "x",
            "price": 1,
            "brand": "Kalo",
            "color": color,
        }
        for at, (name, color) in enumerate((name, color) for name in names for color in ("Red", "Blue"))
    ]
    write_rows(rows, path)
    return list(read_records(path, "en"))


@pytest.mark.parametrize(
    ("style", "title"),
    [
        ("Kalo | {name} ({color}) | Hill Outfitters", "Kalo | Ida Scarf (Red) | Hill Outfitters"),
        ("{name}, {color}", "Kalo Ida Scarf, Red"),
        ("{name}", "Kalo Ida Scarf - Red"),  # to copy the name would be no style
        ("{name} Shirt", "Kalo Ida Scarf - Red"),  # nor is what the shop sells a fixed phrase
    ],
)
def test_training_on_a_shops_file_learns_where_things_stand(tmp_path, style, title):
    titlegen.train(feed(tmp_path / "own.csv", style), tmp_path / "model")
    new = feed(tmp_path / "new.csv", "{name}", ["Ida Scarf"])
    assert next(titlegen.load(tmp_path / "model").generate(new))["title"] == title


def test_training_on_a_review_sheet_learns_its_corrections(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    feed("own.csv", "{name}")
    assert main(["generate", "own.csv", "--lang=en", "--out=out.csv", "--review=review.csv"]) == 0
    rows = [
        row | {"corrected": f"{row['old_title']} / {row['title'].split()[-1]} buy online"}
        for row in read_results("review.csv")
    ]
    write_rows(rows, "review.csv")
    assert main(["train", "review.csv", "own.csv", "--lang=en", "--out=model"]) == 0
    new = feed("new.csv", "{name}", ["Ida Scarf"])
    assert next(titlegen.load("model").generate(new))["title"] == "Ida Scarf / Red buy online"


def test_another_system_never_gets_a_whole_title_as_its_input(tmp_path):
    records = feed(tmp_path / "own.csv", "Kalo {name} - {color}")
    (page, *_) = titlegen.load("rules").systems["slots"].inputs(records)
    assert page.slots == {"name": ("Jonna Shirt",), "brand": ("Kalo",), "color": ("Red",)}
