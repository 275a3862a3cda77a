"""Each form in which people save a catalogue gives the clean file's records, and so its titles."""

import csv
import gzip
import io
import json
import sys
import unicodedata
import zipfile
from html import escape

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import titlegen
from data_prep.files import Reading, read_records, write_rows

PRODUCTS = [
    {
        "id": "007",
        "lang": "de",
        "listings": ["Nikon D3500 Gehäuse schwarz NEU", "Nikon D3500 Gehäuse, schwarz; 1.50 kg"],
        "title": "Nikon D3500 Gehäuse",
    },
    {"id": "NA", "lang": "en", "listings": ['Samsung Q60 55" TV', 'NEW Samsung Q60 55" TV black'], "title": "Q60 TV"},
    {"id": "1.50", "lang": "fr", "listings": ["Black & Decker Perceuse à percussion – cœur"], "title": "Perceuse"},
]
PAGES = [
    {"id": "007", "lang": "de", "slots": {"category": "Stiefel", "brand": "NA", "color": "grün"}, "title": "Stiefel"},
    {"id": "b2", "lang": "fr", "slots": {"category": "Robes", "brand": "Café & Co", "size": "1.50"}, "title": "Robe"},
    {"id": "b3", "lang": "en", "slots": {"category": "TVs", "brand": "007", "size": '55"'}, "title": "TVs"},
]
LISTING_ROWS = [["id", "listing", "title", "lang"]] + [
    [product["id"], listing, product["title"], product["lang"]]
    for product in PRODUCTS
    for listing in product["listings"]
]
PAGE_ROWS = [["id", "category", "brand", "color", "size", "title", "lang"]] + [
    [
        page["id"],
        *(page["slots"].get(name, "") for name in ("category", "brand", "color", "size")),
        page["title"],
        page["lang"],
    ]
    for page in PAGES
]


def text(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return buffer.getvalue()


def cells(rows, change):
    """The text columns changed."""
    return [rows[0]] + [[row[0], *map(change, row[1:-1]), row[-1]] for row in rows[1:]]


def workbook(*sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def objects(rows):
    return [{name: cell or None for name, cell in zip(rows[0], row, strict=True)} for row in rows[1:]]


def parquet(rows, schema=None):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows, schema), buffer)
    return buffer.getvalue()


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def zipped(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


TABLE_FORMS = {
    "commas.csv": text,
    "semicolons.csv": lambda rows: text(rows, delimiter=";"),
    "pipes.csv": lambda rows: text(rows, delimiter="|"),
    "all quoted.csv": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "separator line.csv": lambda rows: "sep=;\n" + text(rows, delimiter=";"),
    "quoted.tsv": lambda rows: text(rows, delimiter="\t"),
    "bare inch marks.tsv": lambda rows: "".join("\t".join(row) + "\n" for row in rows),
    "bare inch marks.csv": lambda rows: (
        text(rows).replace('""', "″").replace('"Samsung Q60 55″ TV"', 'Samsung Q60 55" TV').replace("″", '""')
    ),
    "excel.txt": lambda rows: text(rows, delimiter="\t", lineterminator="\r\n").encode("cp1252"),
    "excel unicode.txt": lambda rows: text(rows, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "utf-16 with no mark.csv": lambda rows: text(rows).encode("utf-16-le"),
    "windows-1252.csv": lambda rows: text(rows, delimiter=";").encode("cp1252"),
    "byte-order mark.csv": lambda rows: text(rows).encode("utf-8-sig"),
    "crlf.csv": lambda rows: text(rows, lineterminator="\r\n"),
    "cr.csv": lambda rows: text(rows, lineterminator="\r"),
    "header case and spaces.CSV": lambda rows: text([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "title above.csv": lambda rows: text([["Export, May"], ["Language", "all"], [], *rows], delimiter=";"),
    "empty rows.csv": lambda rows: text([rows[0], [], rows[1], [""] * 4, *rows[2:], []]),
    "empty cells.csv": lambda rows: text([["", *row, ""] for row in rows]),
    "joined exports.csv": lambda rows: text(rows[:2]) + "\ufeff" + text([rows[0], *rows[2:]]),
    "columns reversed.csv": lambda rows: text([row[::-1] for row in rows]),
    "links and prices.csv": lambda rows: text(
        [
            [*rows[0], "EAN", "Image URL", "Preis", "Description"],
            *([*row, "40", "http://x", "9", "Nice"] for row in rows[1:]),
        ]
    ),
    "line breaks in quotes.csv": lambda rows: text(cells(rows, lambda cell: cell.replace(" ", "\r\n", 1))),
    "decomposed.csv": lambda rows: unicodedata.normalize("NFD", text(rows)),
    "no-break spaces.csv": lambda rows: text(rows).replace(" ", "\u00a0"),
    "entities.csv": lambda rows: text(
        cells(rows, lambda cell: escape(cell).replace("ä", "&auml;").replace("é", "&#233;"))
    ),
    "entities doubled.csv": lambda rows: text(cells(rows, lambda cell: escape(escape(cell)))),
    "padded with nul.csv": lambda rows: text(rows).replace("TV", "TV\0", 1),
    "mojibake.csv": lambda rows: text(rows).replace("ä", "Ã¤").replace("ü", "Ã¼"),
    "locales.csv": lambda rows: text(rows).replace(",de\n", ",de.\n").replace(",fr\n", ",fr.UTF-8\n"),
    "regional languages.csv": lambda rows: text(rows).replace(",de\n", ",de-DE\n").replace(",fr\n", ",FR_fr\n"),
    "packed.csv.gz": lambda rows: gzip.compress(text(rows).encode()),
    "packed.zip": lambda rows: zipped("export.csv", text(rows)),
    "wrong ending.json": text,
    "sheet.xlsx": workbook,
    "notes first.xlsx": lambda rows: workbook([["Read me"]], [["Export"], [], *([None, *row] for row in rows)]),
    "rows.parquet": lambda rows: parquet(objects(rows)),
    "rows.jsonl": lambda rows: lines(objects(rows)),
    "rows.json": lambda rows: json.dumps(objects(rows), indent=1),
}
RECORD_FORMS = {
    "array.json": json.dumps,
    "indented.json": lambda records: json.dumps(records, indent=2),
    "wrapped.json": lambda records: json.dumps({"products": records}, indent=2),
    "one after another.json": lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
    "packed.jsonl.gz": lambda records: gzip.compress(lines(records).encode()),
    "windows.jsonl": lambda records: lines(records).replace("\n", "\r\n\r\n").encode("utf-16"),
    "windows-1252.jsonl": lambda records: lines(records).encode("cp1252"),
    "key case.jsonl": lambda records: lines({name.title(): value for name, value in row.items()} for row in records),
}
JOBS = pytest.mark.parametrize(
    ("records", "rows"), [(PRODUCTS, LISTING_ROWS), (PAGES, PAGE_ROWS)], ids=["listings", "slots"]
)


@pytest.fixture(scope="module")
def model():
    return titlegen.load()


@pytest.fixture
def outcome(tmp_path, model):
    """What a file gives: each record's input and references, and its title."""

    def read(name, content, lang=None, **reading):
        path = tmp_path / name if name != "-" else name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        records = list(read_records(path, lang, Reading(**reading)))
        results = list(model.generate(records))
        assert all(result["title"] for result in results)
        slots = [{name.lower(): values for name, values in record.slots.items()} for record in records]
        return results, slots, [(record.lang, record.listings, record.references) for record in records]

    return read


@JOBS
@pytest.mark.parametrize("name", TABLE_FORMS)
def test_a_table_in_any_form_gives_the_clean_files_titles(outcome, records, rows, name):
    assert outcome(name, TABLE_FORMS[name](rows)) == outcome("clean.jsonl", lines(records))


@JOBS
@pytest.mark.parametrize("name", RECORD_FORMS)
def test_records_in_any_form_give_the_clean_files_titles(outcome, records, rows, name):
    assert outcome(name, RECORD_FORMS[name](records)) == outcome("clean.jsonl", lines(records))


@JOBS
@pytest.mark.parametrize("form", ["commas.csv", "sheet.xlsx", "rows.parquet", "packed.csv.gz", "rows.jsonl"])
def test_standard_input(outcome, monkeypatch, records, rows, form):
    content = TABLE_FORMS[form](rows)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode() if isinstance(content, str) else content))
    )
    assert outcome("-", None) == outcome("clean.jsonl", lines(records))


@JOBS
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.parquet", "a.json"])
def test_records_that_we_wrote_read_back(outcome, tmp_path, records, rows, name):
    write_rows(records, tmp_path / name)
    assert outcome(name, None) == outcome("clean.jsonl", lines(records))


@pytest.mark.parametrize(
    "slots", [pa.map_(pa.string(), pa.string()), pa.struct([(name, pa.string()) for name in PAGE_ROWS[0][1:5]])]
)
def test_parquet_with_nested_slots(outcome, slots):
    schema = pa.schema([("id", pa.string()), ("lang", pa.string()), ("slots", slots), ("title", pa.string())])
    assert outcome("a.parquet", parquet(PAGES, schema)) == outcome("clean.jsonl", lines(PAGES))


def test_a_products_rows_need_not_be_adjacent(outcome):
    shuffled = [LISTING_ROWS[place] for place in (0, 1, 3, 5, 4, 2)]
    assert outcome("a.csv", text(shuffled)) == outcome("clean.jsonl", lines(PRODUCTS))


def test_pricerunners_columns_are_mapped(outcome):
    header = ["Product ID", "Product Title", " Merchant ID", " Cluster ID", " Cluster Label", " Category Label"]
    rows = [header] + [[place, row[1], 9, row[0], row[2], "TVs"] for place, row in enumerate(LISTING_ROWS[1:])]
    columns = {"id": "Cluster ID", "listing": "product title", "title": "Cluster Label"}
    clean = lines(product | {"lang": "en"} for product in PRODUCTS)
    assert outcome("a.csv", text(rows), "en", columns=columns) == outcome("clean.jsonl", clean)


def test_slots_can_be_chosen_and_renamed(outcome):
    rows = [["id", "Art", "brand", "color", "size", "title", "lang", "Regal"], *([*row, "A3"] for row in PAGE_ROWS[1:])]
    chosen = ["category=Art", "brand", "color", "size"]
    assert outcome("a.csv", text(rows), slots=chosen) == outcome("clean.jsonl", lines(PAGES))


THESIS = [
    {"Product": {"ID": product["id"], "gold": product["title"], "items": dict(enumerate(product["listings"]))}}
    for product in PRODUCTS
]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(THESIS),
        lines(THESIS),
        "\n".join(json.dumps(product, indent=2) for product in THESIS),
        json.dumps({"Product": [product["Product"] for product in THESIS]}),
        "{\n" + ",\n".join(f'"Product": {json.dumps(product["Product"], indent=2)}' for product in THESIS) + "}",
    ],
    ids=["array", "lines", "one after another", "wrapped", "repeated key"],
)
def test_the_thesiss_json(outcome, content):
    assert outcome("a.json", content) == outcome("clean.jsonl", lines(product | {"lang": None} for product in PRODUCTS))


def test_parallel_text(outcome, tmp_path):
    (tmp_path / "a.tgt").write_text("Stiefel\nRobe\nTVs\n")
    source = (
        "<de> _cat Stiefel _brand NA _color grün\n"
        "_lang fr _cat Robes _brand $brand|Café & Co _size 1.50\n"
        '_category TVs _brand 007 _size 55"\n\n \n'
    )
    clean = lines(page | {"id": number} for number, page in enumerate(PAGES, 1))
    assert outcome("a.src", source, "en") == outcome("clean.jsonl", clean)


FEED = {
    "id": "A1",
    "title": "Ancien titre",
    "description": "Très belle robe",
    "link": "https://shop.example/a1",
    "image_link": "https://shop.example/a1.jpg",
    "availability": "in_stock",
    "price": "19.90 EUR",
    "condition": "new",
    "gtin": "4006381333931",
    "google_product_category": "2271",
    "product_type": "Mode > Femme > Robes",
    "brand": "Café & Co",
    "color": "noir/blanc",
    "gender": "female",
    "age_group": "adult",
    "custom_label_0": "soldes",
}
FEED_SLOTS = {name: FEED[name] for name in ("brand", "gender", "condition")}
FEED_SLOTS |= {"category": FEED["product_type"], "color": ["noir", "blanc"]}
ITEM = "".join(f"<g:{name}>{escape(value)}</g:{name}>" for name, value in FEED.items() if name != "title")
ITEM += "<title><![CDATA[Ancien titre]]></title><g:shipping><g:price>1 EUR</g:price><g:size>9</g:size></g:shipping>"
GOOGLE = 'xmlns:g="http://base.google.com/ns/1.0"'
RSS = f"<rss {GOOGLE}><channel><title>Boutique</title><language>fr-FR</language><item>{ITEM}</item></channel></rss>"


@pytest.mark.parametrize(
    ("name", "content", "lang"),
    [
        ("feed.tsv", text([FEED, FEED.values()], delimiter="\t"), "fr"),
        ("spaces.txt", text([[name.replace("_", " ") for name in FEED], FEED.values()], delimiter="\t"), "fr"),
        ("rss.xml", RSS, None),
        ("latin.xml", ('<?xml version="1.0" encoding="ISO-8859-1"?>' + RSS).encode("latin-1"), None),
        (
            "atom.xml",
            f'<feed xmlns="http://www.w3.org/2005/Atom" {GOOGLE}><entry><id>tag:1</id>{ITEM}</entry></feed>',
            "fr",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_merchant_feeds(outcome, name, content, lang):
    clean = {"id": "A1", "lang": "fr", "slots": FEED_SLOTS, "title": "Ancien titre"}
    assert outcome(name, content, lang, columns={"title": "title"}) == outcome("clean.jsonl", lines([clean]))
    assert outcome(name, content, lang)[0][0]["title"] == "Café & Co Ancien titre - Noir/Blanc"


def test_links_and_gtins_do_not_make_a_table_a_feed(outcome):
    content = "id,title,Kategorie,Marke,Spannung,GTIN,Link\n1,Alt,Schrauber,Bosch,18 V,40,http://x\n"
    clean = {"id": "1", "slots": {"Kategorie": "Schrauber", "Marke": "Bosch", "Spannung": "18 V"}, "title": "Alt"}
    assert outcome("a.csv", content, "de") == outcome("clean.jsonl", lines([clean]), "de")


def test_a_childs_gender_and_a_language_given_over_the_feeds(tmp_path):
    (tmp_path / "feed.xml").write_text(RSS.replace(">adult<", ">kids<"), encoding="utf-8")
    (record,) = read_records(tmp_path / "feed.xml", "de")
    assert (record.lang, record.product.facts["gender"]) == ("de", ("girls",))


def test_a_feeds_titles_can_be_read_as_listings(outcome):
    rows = [
        ["id", "title", "link", "availability", "brand"],
        ["A1", "NEW Sony A7 Camera", "http://x", "in_stock", "Sony"],
    ]
    assert outcome("a.tsv", text(rows, delimiter="\t"), columns={"listing": "title"}) == outcome(
        "b.jsonl", lines([{"id": "A1", "listings": [rows[1][1]]}])
    )


@pytest.mark.parametrize("handle", ["Handle", "URL handle"])
def test_shopify(outcome, handle):
    content = (
        f"{handle},Title,Body (HTML),Vendor,Product Category,Type,Tags,Published,Option1 Name,Option1 Value,"
        "Option2 Name,Option2 Value,Variant SKU,Variant Grams,Variant Price,Image Src,"
        "Fabric (product.metafields.shopify.fabric)\n"
        'tee,Old tee,"<p>Soft,\nwarm</p>",Acme,Tops,T-Shirts,"a, b",TRUE,Size,S,Color,Black,T1,90,9.00,,cotton\n'
        "tee,,,,,,,,,M,,Black,T2,95,9.00,,\n"
        "tee,,,,,,,,,,,,,,,https://shop.example/2.jpg,\n"
        "mug,Old mug,,Acme,Home > Mugs,,,TRUE,Title,Default Title,,,M1,300,5.00,,\n"
    )
    results = outcome("a.csv", content, "en", columns={"title": "Title"})[0]
    assert {result["id"]: result["title"] for result in results} == {
        "tee": "Acme Black Cotton T-Shirts",
        "T1": "Acme Black Cotton T-Shirts, Size S",
        "T2": "Acme Black Cotton T-Shirts, Size M",
        "mug": "Acme Mugs",
    }


def test_ebay(outcome):
    content = (
        "Info;Version=1.0.0;Template=fx_category_template_EBAY_DE\n"
        "*Action(SiteID=Germany|Country=DE|Currency=EUR);CustomLabel;*Category;*Title;Relationship;*StartPrice;"
        "*C:Marke;C:Produktart;C:Farbe;C:Herstellernummer;C:Herstellungsland und -region\n"
        "Add;S1;53557;Alter Titel;;19,90;Acme;Stiefel;Schwarz|Grün;X-1;China\n"
    )
    slots = {"Marke": "Acme", "Farbe": ["Schwarz", "Grün"], "category": "Stiefel"}
    clean = {"id": "S1", "lang": "de", "slots": slots, "title": "Alter Titel"}
    assert outcome("a.csv", content.encode("cp1252"), columns={"title": "Title"}) == outcome(
        "clean.jsonl", lines([clean])
    )
