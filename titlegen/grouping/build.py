"""Rebuild the shipped weights, from one half of each data set's products.

usage: python -m titlegen.grouping.build DATA [--out FILE]
"""

import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random

from safetensors.numpy import save_file
from threadpoolctl import threadpool_limits

from data_prep.files import read_records
from data_prep.text.cleaning import clean_text
from titlegen.grouping.catalogues import catalogue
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
    yield from mixed(prices, offers, synthetic)
    yield Lesson.of({name: titles for name, titles in wdc.items() if not is_held_out(name)}, 10)


def mixed(prices: Products, offers: Products, synthetic: Products) -> Iterator[Lesson]:
    """Each pile with how much one of its links counts."""
    chance = Random(0)
    yield Lesson.of(prices, 2.5)
    yield Lesson.of(thinned(prices, chance), 0.5)
    yield Lesson.of(offers, 5)
    yield Lesson.of(thinned(offers, chance), 2)
    yield Lesson.of(with_siblings(thinned(offers, chance, (1, 2, 2, 4, 8)), chance, 0.4), 1.2)
    yield Lesson.of(with_siblings(synthetic, chance, 0.3), 0.4)
    for products, count in ((offers, 160), (prices, 60), (synthetic, 160)):
        yield from (Lesson.of(pile, 12) for pile in small_piles(products, chance, count))
    for sellers in (1, 1, 2, 2, 3, 5, 12) * 5:
        shops = catalogue(chance, chance.choice((5, 15, 40)) if sellers < 12 else 5, sellers)
        yield Lesson.of(shops, 1)
        yield from (Lesson.of(pile, 6) for pile in small_piles(shops, chance, 2 * (sellers > 2)))
    for _ in range(60):  # few products of many kinds, in which the nearest offer is often unrelated
        yield Lesson.of(thinned(catalogue(chance, 6, 3), chance, (0, 0, 1, 1, 2, 2)), 1.5)
    for products in (offers, prices):  # nearly one shop's range
        yield Lesson.of(thinned(products, chance, (1, 1, 1, 1, 1, 1, 2)), 1)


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
    with tempfile.TemporaryDirectory(prefix="titlegen-") as scratch, threadpool_limits(1):  # threads change the sums
        save_file(build(options.data, Path(scratch)), options.out)


if __name__ == "__main__":
    main()
