"""The slot sets. Their titles are real, and their slots are derived from them. These word lists define the sets."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from data_prep.corpora.public.rows import Derived, Row, bucket, key, read_table, split_of
from data_prep.corpora.public.spans import Title, plain, same_but_for_number

_SPLITS = {"dev": 4, "test": 9, "unused": 14, "train": 100}
_BRAND_BUCKETS, _UNSEEN_BRANDS = 16, {0: "test", 1: "unused"}  # all titles of such a brand go to that split
_TITLES_OF_AN_UNSEEN_BRAND = 8
_FRENCH_TRAIN = 1500  # it is the low-resource language

_GERMAN_ADJECTIVES = """
fein grün vegan rot frisch weiß mild schwarz jung klein zart italienisch bunt sanft deutsch hell leicht süß mediterran
cremig klassisch scharf ungarisch natürlich gelb polnisch echt pikant pflegend fruchtig braun herzhaft knusprig bayrisch
bayerisch kernig roh japanisch erfrischend indisch gekocht gesalzen geröstet gemahlen getrocknet gefüllt geräuchert
griechisch französisch vegetarisch groß würzig gemischt passiert geschält
"""
_FRENCH_COLOURS = """
noir noire noirs noires, blanc blanche blancs blanches, bleu bleue bleus bleues, vert verte verts vertes,
gris grise grises, rouge rouges, rose roses, violet violette violets violettes, jaune jaunes, marron, orange,
beige beiges, doré dorée dorés dorées, argenté argentée argentés argentées,
transparent transparente transparents transparentes
"""
_CUT_OR_GARBLED = re.compile(r"…|\.\.|[\x80-\x9f]|\d{9}")
_UNFIT_LINE = re.compile(r"…|@|[\x80-\x9f]|(\d[ .]?){9}")  # also addresses and telephone numbers


def english(myntra: Path) -> Derived:
    table = [row for row in read_table(myntra, "styles.csv") if None not in row]  # some rows have too many cells
    colours = sorted({row["baseColour"] for row in table} - {"NA", "Multi"}, key=lambda name: (-len(name), name))
    return _split("en", (_english_page(row, colours) for row in table))


def german(*regions: Path) -> Derived:
    forms = {base + end: base for base in _GERMAN_ADJECTIVES.split() for end in ("", "e", "er", "es", "en", "em")}
    return _split("de", (_german_page(row, forms) for region in regions for row in read_table(region)))


def french(cdiscount: Path) -> Derived:
    table = read_table(cdiscount, "cdiscount_test.csv")
    colours = {form: forms.split()[0] for forms in _FRENCH_COLOURS.split(",") for form in forms.split()}
    files = _split("fr", (_french_page(row, colours) for row in table))
    train = "slots/fr.train.jsonl"
    files[train] = sorted(files[train], key=lambda record: bucket(record["id"], 10**9))[:_FRENCH_TRAIN]
    titles = {key(record["title"]) for records in files.values() for record in records}
    return {**files, "slots/fr.mono.txt": list(dict.fromkeys(_description_lines(table, titles)))}


def _english_page(row: Row, colours: list[str]) -> Row | None:
    """The brand is whatever stands before the gender."""
    title = Title(text := row["productDisplayName"])
    at = next((index for index, token in enumerate(title.tokens[:6]) if same_but_for_number(token, row["gender"])), 0)
    if not at:
        return None
    title.claim("brand", 0, at)
    title.claim("gender", at, at + 1, row["gender"])
    if not title.find("category", row["articleType"], same_but_for_number):
        return None
    for colour in colours:
        if plain(colour) in plain(text):
            title.find("color", colour)
    return title.finish({"with": "with", "of": "of"})


def _german_page(row: Row, adjectives: dict[str, str]) -> Row | None:
    title = Title(row["name"])
    if row["brand"] in ("", "None") or not title.find("brand", row["brand"], as_written=True):
        return None
    size = row["grammage"].split(" (")[0]
    if amount := _amount(size):
        title.find("size", size, lambda span, _: _amount(span) == amount)
    title.claim_forms("feature", adjectives)
    return title.finish({"mit": "with", "für": "for", "in": "in", "aus": "material", "ohne": "without"})


def _amount(text: str) -> tuple[str | None, float, str] | None:
    """The packs, and what each holds in grams, millilitres or pieces."""
    if not (match := re.fullmatch(r"(\d+x)?(\d+(?:,\d+)?) ?(kg|g|ml|l|stück)", text.lower())):
        return None
    packs, number, unit = match.groups()
    smaller = {"kg": "g", "l": "ml"}.get(unit)
    return packs, round(float(number.replace(",", ".")) * (1000 if smaller else 1), 3), smaller or unit


def _french_page(row: Row, colours: dict[str, str]) -> Row | None:
    if _CUT_OR_GARBLED.search(row["Libelle"]) or row["Libelle"].isupper():
        return None
    title = Title(row["Libelle"])
    if row["Marque"] not in ("", "AUCUNE"):
        title.find("brand", row["Marque"], as_written=True)
    names = [name for name in row["Categorie3"].split(" - ") if name]
    names += [name.split()[0] for name in names]
    if not any(title.find("category", name, same_but_for_number, as_written=True) for name in names):
        return None
    title.claim_forms("color", colours)
    return title.finish({"pour": "for", "avec": "with", "en": "material"})


def _description_lines(table: Iterable[Row], titles: set[str]) -> Iterator[str]:
    """Monolingual French, from the products that no split has."""
    for row in table:
        if key(row["Libelle"]) not in titles:
            for part in re.split(r" - |(?<=[a-zé]{3})\. ", row["Description"].replace("Voir la présentation", "")):
                line = " ".join(part.split())
                if len(line.split()) > 2 and key(line) not in titles and not _UNFIT_LINE.search(line):
                    yield line


def _split(lang: str, pages: Iterable[Row | None]) -> dict[str, list[Row]]:
    """By title, with no title and no set of slots twice. Some brands occur in test alone."""
    files: dict[str, list[Row]] = defaultdict(list)
    titles, slot_sets, brands = set[str](), set[str](), Counter[str]()
    for page in filter(None, pages):
        title, slots = key(page["title"]), key(json.dumps(page["slots"], ensure_ascii=False))
        if title in titles or slots in slot_sets:
            continue
        titles.add(title)
        slot_sets.add(slots)
        brand = page["slots"].get("brand")
        if unseen := brand and _UNSEEN_BRANDS.get(bucket(brand, _BRAND_BUCKETS)):
            brands[key(brand)] += 1
            if brands[key(brand)] > _TITLES_OF_AN_UNSEEN_BRAND:
                continue
        split = unseen or split_of(page["title"], _SPLITS)
        files[f"slots/{lang}.{split}.jsonl"].append({"id": f"{lang}-{len(titles)}", "lang": lang, **page})
    return files
