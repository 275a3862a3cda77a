"""Any number of distinct records, made from the test files, which no system was tuned on."""

import csv
import string
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from data_prep.files import read_records, write_rows
from data_prep.records import Kind

TEST_FILES = {"listings": "listings/offers.test.jsonl", "slots": "slots/*.test.jsonl"}

_Product = tuple[int, str, str, str]  # its number, name, brand and category
_OPTIONS = [(colour, size) for colour in ("Black", "Navy Blue") for size in ("S", "M")]
_DESCRIPTION = '<p class="lead">Made to last, and easy to care for.</p>\n' * 5
_OTHER_CELLS = ["19.90", "1", "", "", "deny", "", "https://shop.example/images/1.jpg", "", "true", ""] * 4
_OTHER_COLUMNS = [f"Meta: {number}" for number in range(len(_OTHER_CELLS))]  # a real export has about 50 columns


def records_file(data: Path, kind: Kind, count: int, folder: Path) -> Path:
    path = folder / f"{kind}-{count}.jsonl"
    if not path.exists():
        write_rows(_varied(data, kind, count), path)
    return path


def shuffled_table(data: Path, count: int, folder: Path) -> Path:
    """One row for each listing, with a product's rows far apart."""
    path = folder / f"listings-{count}.csv"
    if not path.exists():
        rows = [(row["id"], row["lang"], text) for row in _varied(data, "listings", count) for text in row["listings"]]
        Random(1).shuffle(rows)
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "lang", "listing"), *rows])
    return path


def export_file(data: Path, platform: str, variants: int, folder: Path) -> Path:
    """A synthetic export with so many variants, four to a product, each product with a name of its own."""
    path = folder / f"{platform}-{variants}.csv"
    if not path.exists():
        pages = [page for page in read_records(data / "slots/en.test.jsonl") if "name" in page.slots]
        random = Random(1)
        chosen = (random.choice(pages).slots for _ in range(variants // len(_OPTIONS)))
        products = (
            (number, f"{' '.join(slots['name'])} ZQ{number}", slots["brand"][0], slots["category"][0])
            for number, slots in enumerate(chosen)
        )
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(EXPORTS[platform](products))
    return path


def _shopify(products: Iterable[_Product]) -> Iterator[list[object]]:
    options = [f"Option{number} {part}" for number in (1, 2) for part in ("Name", "Value")]
    yield ["Handle", "Title", "Body (HTML)", "Vendor", "Type", *options, "Variant SKU", *_OTHER_COLUMNS]
    for number, name, brand, category in products:
        for at, (colour, size) in enumerate(_OPTIONS):
            shared = [text * (not at) for text in (name, _DESCRIPTION, brand, category)]
            named = ["Color" * (not at), colour, "Size" * (not at), size]
            yield [f"p{number}", *shared, *named, f"S{number}-{at}", *_OTHER_CELLS]


def _woocommerce(products: Iterable[_Product]) -> Iterator[list[object]]:
    """Its exporter puts the variations after all the products."""
    attributes = [f"Attribute {number} {part}" for number in (1, 2) for part in ("name", "value(s)")]
    yield ["ID", "Type", "SKU", "Name", "Description", "Brands", "Categories", "Parent", *attributes, *_OTHER_COLUMNS]
    names = []
    for number, name, brand, category in products:
        names.append(name)
        choices = ["Color", "Black, Navy Blue", "Size", "S, M"]
        yield [number, "variable", f"S{number}", name, _DESCRIPTION, brand, category, "", *choices, *_OTHER_CELLS]
    for number, name in enumerate(names):
        for at, (colour, size) in enumerate(_OPTIONS):
            own = [f"{number}-{at}", "variation", "", f"{name} - {colour}, {size}", "", "", "", f"S{number}"]
            yield [*own, "Color", colour, "Size", size, *_OTHER_CELLS]


EXPORTS = {"shopify": _shopify, "woocommerce": _woocommerce}


def _varied(data: Path, kind: Kind, count: int) -> Iterator[dict[str, Any]]:
    """Each record gets other digits and a code of its own, so that no cache knows more than it would in real use."""
    originals = [record for path in sorted(data.glob(TEST_FILES[kind])) for record in read_records(path)]
    random = Random(1)
    for number in range(count):
        record = random.choice(originals)
        digits = str.maketrans(string.digits[1:], "".join(random.sample(string.digits[1:], 9)))
        code = f"zq{number}"
        row: dict[str, Any] = {"id": number, "lang": record.lang, "title": record.references[0].translate(digits)}
        if kind == "listings":
            first, *others = (listing.translate(digits) for listing in record.listings)
            yield row | {"listings": [f"{first} {code}", *others]}
        else:
            slots = {name: [value.translate(digits) for value in values] for name, values in record.slots.items()}
            first, *others = slots.get("name", [""])
            yield row | {"slots": slots | {"name": [f"{first} {code.upper()}".strip(), *others]}}
