"""Rebuild the tables of nouns and feminines from their sources; NOTICE.txt says what those are.

usage: python -m data_prep.languages.build_nouns nouns.csv Lexique383.txt lexicon-fr.json
"""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from data_prep.languages import FOLDER
from data_prep.languages.nouns import UNKNOWN, compound_head


def german_nouns(source: Path) -> dict[str, str]:
    readings: dict[str, set[str]] = defaultdict(set)
    with source.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["pos"] not in ("Substantiv", "Abkürzung,Substantiv") or not row["lemma"].isalpha():
                continue
            if gender := row["genus"] or row["genus 1"]:
                readings[row["lemma"].lower()].add(f"{gender}s")
            for column, form in row.items():
                if column.startswith("nominativ plural") and form.isalpha():
                    readings[form.lower()].add("mp")  # a German plural shows no gender
    # A page's category is plural where it can be (`Stiefel`), unless that hides a feminine (`Weste`, of `West`).
    nouns = {}
    for noun, classes in readings.items():
        if "mp" in classes:
            nouns[noun] = "fs" if "fs" in classes else "mp"
        else:
            nouns[noun] = min(classes) if len(classes) == 1 else UNKNOWN
    # Most nouns are compounds, and need no entry where their last part gives the right answer.
    kept: dict[str, str] = {}
    for noun in sorted(nouns, key=len):
        if kept.get(compound_head(noun, kept)) != nouns[noun]:
            kept[noun] = nouns[noun]
    return kept


def french_words(source: Path, supplement: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Nouns with their classes, and adjectives with their feminines."""
    readings: dict[str, set[str]] = defaultdict(set)
    feminines: dict[str, str] = {}
    # Lexique leaves the gender of some common nouns open (`voiture`).
    genders = {lemma: entry.get("N", {}).get("g") for lemma, entry in json.loads(supplement.read_bytes()).items()}
    with source.open(encoding="latin-1", newline="") as file:
        for form, _, lemma, category, gender, number, *_ in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if " " in form or not form.islower():
                continue
            if category == "NOM":
                number = number or ("p" if form.endswith(("s", "x")) else "s")
                gender = gender or genders.get(lemma) or ""
                readings[form].add(gender + number if gender in ("m", "f") else UNKNOWN)
            elif category == "ADJ" and gender == "f":
                feminines[lemma] = form.removesuffix("s")
            elif category == "ADJ" and lemma.endswith(("e", "é")):
                feminines.setdefault(lemma, lemma if lemma.endswith("e") else f"{lemma}e")
    return {noun: min(classes) if len(classes) == 1 else UNKNOWN for noun, classes in readings.items()}, feminines


def write(table: Mapping[str, str], name: str) -> None:
    lines = (f"{word}\t{table[word]}\n" for word in sorted(table))
    (FOLDER / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    german, *french = map(Path, sys.argv[1:])
    write(german_nouns(german), "de/nouns")
    for table, name in zip(french_words(*french), ("fr/nouns", "fr/feminines"), strict=True):
        write(table, name)
