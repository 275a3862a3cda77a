"""The sets of listings: PriceRunner's products, and the cameras of Sortable's challenge."""

import json
import re
from collections import defaultdict
from pathlib import Path

from data_prep.corpora.public.rows import Derived, Row, key, read_table, split_of, words

_PRICERUNNER_SPLITS = {"train": 68, "dev": 76, "test": 88, "unused": 100}
_CAMERA_SPLITS = {"train": 45, "test": 72, "unused": 100}

_HEAD = 50  # characters; a camera that is named later in a listing is not what it sells
_ACCESSORY = re.compile(r"\b(for|für|pour)\b", re.IGNORECASE)
_EURO_LANGUAGES = {
    "de": re.compile(r"kamera|Zoll|schwarz|silber|Gehäuse|\bmit\b|-fach", re.IGNORECASE),
    "fr": re.compile(r"appareil|numérique|noir|argent|objectif|boîtier|Mpix", re.IGNORECASE),
}


def pricerunner(table: Path) -> Derived:
    """Only train has sets of one listing."""
    products: dict[str, Row] = {}
    for row in read_table(table, skipinitialspace=True):
        new = {"id": f"pr{row['Cluster ID']}", "lang": "en", "listings": [], "title": row["Cluster Label"]}
        products.setdefault(row["Cluster ID"], new)["listings"].append(row["Product Title"])
    files = defaultdict(list)
    for product in products.values():
        split = split_of(product["title"], _PRICERUNNER_SPLITS)
        if split == "train" or len(product["listings"]) > 1:
            files[f"listings/pricerunner.{split}.jsonl"].append(product)
    return files


def cameras(products: Path, listings: Path) -> Derived:
    """A listing belongs to a camera if it begins with the maker, and names that model and no other."""
    models = _models_by_maker(products)
    sets = defaultdict(list)
    for listing in _json_lines(listings):
        head, lang = listing["title"][:_HEAD], _language(listing)
        if lang and words(head) and not _ACCESSORY.search(head):
            named = {title for pattern, title in models[words(head)[0]] if pattern.search(head)}
            if len(named) == 1:
                sets[lang, named.pop()].append(listing["title"].strip())
    files = defaultdict(list)
    for (lang, title), texts in sets.items():
        if len(set(texts)) > 1:
            record = {"id": f"cam-{lang}-{key(title)}", "lang": lang, "listings": texts, "title": title}
            files[f"listings/cameras-{lang}.{split_of(title, _CAMERA_SPLITS)}.jsonl"].append(record)
    return files


def _models_by_maker(products: Path) -> dict[str, list[tuple[re.Pattern[str], str]]]:
    """A pattern for each model's spellings, and its title. A bare number or word would match too much."""
    models = defaultdict(list)
    for product in _json_lines(products):
        parts = re.findall(r"[a-z]+|\d+", product["model"].lower())
        if len(parts) > 1:
            pattern = re.compile(rf"(?<![a-z0-9]){'[ _-]?'.join(parts)}(?![a-z0-9])", re.IGNORECASE)
            names = product["manufacturer"], product.get("family", "").strip(), product["model"]
            models[words(product["manufacturer"])[0]].append((pattern, " ".join(filter(None, names))))
    return models


def _language(listing: Row) -> str | None:
    if listing["currency"] != "EUR":
        return "en"
    return next((lang for lang, signs in _EURO_LANGUAGES.items() if signs.search(listing["title"])), None)


def _json_lines(path: Path) -> list[Row]:
    return list(map(json.loads, path.read_bytes().splitlines()))
