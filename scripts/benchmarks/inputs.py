"""Any number of distinct records, made from the test files, which no system was tuned on."""

import csv
import string
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from data_prep.files import read_records, write_rows
from data_prep.records import Kind

TEST_FILES = {"listings": "listings/offers.test.jsonl", "slots": "slots/*.test.jsonl"}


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
