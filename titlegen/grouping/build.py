"""Rebuild the shipped weights, from one half of each data set's products.

usage: python -m titlegen.grouping.build DATA [--out FILE]
"""

import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random

from safetensors.numpy import save_file

from data_prep.files import read_records
from data_prep.text.cleaning import clean_text
from titlegen.grouping.labelled import is_held_out, read_labelled
from titlegen.grouping.learning import fit_likeness, fit_verdict
from titlegen.grouping.lessons import Lesson, Products, small_piles, thinned, with_siblings
from titlegen.grouping.networks import WEIGHTS
from titlegen.grouping.terms import Array
from titlegen.listings.consensus.build import SYNTHETIC


def lessons(data: Path) -> Iterator[Lesson]:
    """The offers' training sets include most of WDC Products, so those with a held-out title are left out."""
    prices = {name: titles for name, titles in read_labelled(data, "pricerunner").items() if not is_held_out(name)}
    wdc = read_labelled(data, "wdc-products")
    held = {clean_text(title) for name in filter(is_held_out, wdc) for title in wdc[name]}
    sets = read_records(data / "listings/offers.train.jsonl")
    offers = {str(record.id): record.listings for record in sets if held.isdisjoint(record.listings)}
    synthetic = {str(record.id): record.listings for record in read_records(SYNTHETIC)}
    return mixed(prices, offers, synthetic)


def mixed(prices: Products, offers: Products, synthetic: Products) -> Iterator[Lesson]:
    """Each pile with how much one of its links counts."""
    chance = Random(0)
    yield Lesson.of(prices, 1.5)
    yield Lesson.of(thinned(prices, chance), 0.5)
    yield Lesson.of(offers, 3)
    yield Lesson.of(thinned(offers, chance), 2)
    yield Lesson.of(with_siblings(thinned(offers, chance, (1, 2, 2, 4, 8)), chance, 0.4), 1.2)
    yield Lesson.of(with_siblings(synthetic, chance, 0.3), 0.7)
    for products, count in ((offers, 120), (prices, 40), (synthetic, 120)):
        yield from (Lesson.of(pile, 4) for pile in small_piles(products, chance, count))


def build(data: Path, scratch: Path) -> dict[str, Array]:
    """Twice, since the groups that the networks meet depend on the networks."""
    piles, weights = list(lessons(data)), dict[str, Array]()
    for turn in range(2):
        weights |= fit_likeness(piles, weights, scratch / f"likeness{turn}")
        weights |= fit_verdict(piles, weights, scratch / f"verdict{turn}")
    return weights


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="holds the files that docs/grouping.md lists")
    parser.add_argument("--out", type=Path, default=WEIGHTS, metavar="FILE")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="titlegen-") as scratch:
        save_file(build(options.data, Path(scratch)), options.out)


if __name__ == "__main__":
    main()
