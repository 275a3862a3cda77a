"""The public piles whose products are known, and which of those products are kept for scoring."""

import csv
import zlib
from collections import defaultdict
from pathlib import Path

from titlegen.grouping.lessons import Products

# Each file, with its columns of titles and of products.
LABELLED = {
    "pricerunner": ("sources/pricerunner_aggregate.csv", "Product Title", " Cluster ID"),
    "wdc-products": ("grouping/wdc-products.csv", "listing", "product"),
}


def is_held_out(product: str) -> bool:
    return zlib.crc32(product.encode()) % 2 == 1


def read_labelled(data: Path, name: str) -> Products:
    file, title, product = LABELLED[name]
    products = defaultdict(list)
    with (data / file).open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            products[row[product]].append(row[title])
    return products
