"""`titlegen prepare download`: fetch the public files, check their hashes, and derive the sets from them."""

import json
import logging
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from data_prep.corpora.public import listings, slots
from data_prep.corpora.public.rows import Derived
from data_prep.corpora.public.sources import fetch
from data_prep.errors import UserError
from data_prep.own_files import Ledger, filling

log = logging.getLogger("titlegen")

_COMMAND = "download"
_DOWNLOADS = ".titlegen-sources"


class PublicSet(NamedTuple):
    credit: str
    sources: tuple[str, ...]
    derive: Callable[..., Derived]  # from the sources' paths, in that order
    files: list[str]  # in the data folder


def _splits(stem: str, splits: str = "train dev test") -> list[str]:
    return [f"{stem}.{split}.jsonl" for split in splits.split()]


SETS = {
    "pricerunner": PublicSet(
        "Akritidis 2020, Product Classification and Clustering, UCI Machine Learning Repository, "
        "doi:10.24432/C5M91Z; CC BY 4.0",
        ("pricerunner_aggregate.csv",),
        listings.pricerunner,
        _splits("listings/pricerunner"),
    ),
    "cameras": PublicSet(
        "Sortable's coding challenge, 2011; licence not stated",
        ("sortable-products.txt", "sortable-listings.txt"),
        listings.cameras,
        [name for lang in ("en", "de", "fr") for name in _splits(f"listings/cameras-{lang}", "train test")],
    ),
    "slots-en": PublicSet(
        "Myntra's titles, in Aggarwal 2019, Fashion Product Images; licence not stated",
        ("myntra.zip",),
        slots.english,
        _splits("slots/en"),
    ),
    "slots-de": PublicSet(
        "REWE's titles, in L480/rewe-price-data; Apache-2.0 from the collector",
        ("rewe-north.csv", "rewe-south.csv"),
        slots.german,
        _splits("slots/de"),
    ),
    "slots-fr": PublicSet(
        "Cdiscount's competition data; licence not stated",
        ("cdiscount.zip",),
        slots.french,
        [*_splits("slots/fr"), "slots/fr.mono.txt"],
    ),
    "e2e": PublicSet(
        "The E2E NLG challenge, Novikova, Dušek and Rieser 2017; CC BY-SA 4.0",
        ("e2e-dataset.zip",),
        lambda path: {"e2e/e2e-dataset.zip": path},
        ["e2e/e2e-dataset.zip"],
    ),
}
_GROUPS = {"slots": ["slots-en", "slots-de", "slots-fr"]}


def download(names: Sequence[str], out: Path, sources: str | None = None) -> None:
    """The named sets, or all. `sources` is a folder or an address with the files. What is done is not done again."""
    if unknown := [name for name in names if name not in SETS | _GROUPS]:
        raise UserError(f"unknown set {unknown[0]!r}; the sets are: {', '.join(SETS | _GROUPS)}")
    for name in dict.fromkeys(member for given in names or SETS for member in _GROUPS.get(given, [given])):
        public = SETS[name]
        print(f"{name}: {public.credit}", flush=True)
        if all(Ledger(out, _COMMAND).holds(out / file) for file in public.files):
            log.info(f"{name} is already in {out}")
            continue
        derived = public.derive(*(fetch(source, sources, out / _DOWNLOADS) for source in public.sources))
        with filling(out, _COMMAND) as folder:
            for file in public.files:
                _write(derived.get(file, []), folder / file)
        log.info(f"wrote {', '.join(public.files)} in {out}")


def sets_with(files: Iterable[str]) -> list[str]:
    wanted = set(files)
    return [name for name, public in SETS.items() if wanted.intersection(public.files)]


def _write(content: Sequence[Mapping[str, object] | str] | Path, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    if isinstance(content, Path):
        shutil.copyfile(content, path)
    else:
        lines = (row if isinstance(row, str) else json.dumps(row, ensure_ascii=False) for row in content)
        path.write_bytes("".join(f"{line}\n" for line in lines).encode())
