"""`titlegen group`: its scores and speed beside splink's, how its time grows, and what grouping costs the titles."""

import csv
import os
import re
import string
import subprocess
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import titlegen
from data_prep.files import read_records
from titlegen.evaluation.checklist import Checklist
from titlegen.evaluation.groups import pairwise_scores
from titlegen.grouping.labelled import LABELLED, is_held_out, read_labelled

SPLINK = "splink==5.0.0"
PEER = Path(__file__).with_name("splink_peer.py")
SETUPS, WEIGHTS = ("wide", "narrow"), range(0, 22)
REPEATS = 3
Figures = dict[str, Any]
Pile = list[tuple[str, str]]  # titles, with their products


def beside_splink(options: Namespace) -> Iterator[Figures]:
    """Splink gets the setup and the threshold that score best on each very file. Its timed runs use only those."""
    python = _splink_python(options.out / "splink")
    file, out = options.out / "pile.csv", options.out / "grouped.csv"
    for name in LABELLED:
        everything = [
            (title, product) for product, titles in read_labelled(options.data, name).items() for title in titles
        ]
        Random(0).shuffle(everything)
        for part, pile in (("held out", [row for row in everything if is_held_out(row[1])]), ("whole", everything)):
            _write(file, pile)
            truth, peers = [product for _, product in pile], dict[tuple[str, int], Figures]()
            for setup in SETUPS:
                _run(python, "-I", PEER, file, out, setup, *WEIGHTS)
                peers |= {(setup, weight): pairwise_scores(_column(out, str(weight)), truth) for weight in WEIGHTS}
            best = max(peers, key=lambda choice: peers[choice]["f1"] or 0)
            runs = [(_run(python, "-I", PEER, file, out, *best), _group(file, out)) for _ in range(REPEATS)]
            theirs, ours = (min(column, key=lambda run: run["seconds"]) for column in zip(*runs, strict=True))
            where = {"data": name, "products": part, "offers": len(pile)}
            yield where | {"tool": "splink", "setup": best[0], "weight": best[1]} | peers[best] | theirs
            yield where | {"tool": "titlegen"} | pairwise_scores(_column(out, "id"), truth) | ours


def growth(options: Namespace) -> Iterator[Figures]:
    """Synthetic piles of 100,000 and a million offers, made from PriceRunner's."""
    products = read_labelled(options.data, "pricerunner")
    real = [(title, product) for product, titles in products.items() for title in titles]
    shapes: dict[str, Callable[[], Iterator[tuple[str, str]]]] = {
        "many brands": lambda: _copies(real),
        "one brand": lambda: (("acme " + title.partition(" ")[2], product) for title, product in _copies(real)),
        "one title": lambda: ((f"Acme Kettle 1.7L Black {number}", str(number)) for number in count(10**6)),
    }
    file, out = options.out / "pile.csv", options.out / "grouped.csv"
    for shape, rows in shapes.items():
        for size in (100_000, 1_000_000):
            pile = list(islice(rows(), size))
            Random(0).shuffle(pile)
            _write(file, pile)
            truth = [product for _, product in pile]
            yield {"pile": shape, "offers": size} | _group(file, out) | pairwise_scores(_column(out, "id"), truth)


def titles_after_grouping(options: Namespace, split: str = "test") -> Iterator[Figures]:
    """A true set is scored by the title of the group that has most of its offers."""
    sets = list(read_records(options.data / f"listings/offers.{split}.jsonl"))
    pile = [
        {"listing": title, "lang": one.lang, "set": number} for number, one in enumerate(sets) for title in one.listings
    ]
    Random(0).shuffle(pile)
    rows, model = titlegen.group(pile), titlegen.load()
    groups: dict[str, dict[str, Any]] = {}
    votes = [Counter[str]() for _ in sets]
    for row in rows:
        groups.setdefault(row["id"], {"id": row["id"], "lang": row["lang"], "listings": []})["listings"].append(
            row["listing"]
        )
        votes[row["set"]][row["id"]] += 1
    found = {result["id"]: result["title"] for result in model.generate(groups.values())}
    titles = {
        "true sets": [result["title"] for result in model.generate(sets)],
        "grouped": [found[own.most_common(1)[0][0]] for own in votes],
    }
    for name, texts in titles.items():
        fit = [bool(text) and not Checklist(one).faults(text) for one, text in zip(sets, texts, strict=True)]
        yield {"titles of": name, "sets": len(sets), "publishable": sum(fit) / len(fit)}
    yield {"offers": len(rows)} | pairwise_scores([row["id"] for row in rows], [row["set"] for row in rows])


def _copies(pile: Pile) -> Iterator[tuple[str, str]]:
    """Again and again, each time with other letters in the brands and codes and other figures in long numbers."""
    firsts = Counter(title.partition(" ")[0] for title, _ in pile)
    everywhere = Counter(word for title, _ in pile for word in title.split())
    brands = {word for word, times in firsts.items() if 2 * times > everywhere[word]}
    for number in count():
        chance = Random(number)
        letters, digits = (chance.sample(signs, len(signs)) for signs in (string.ascii_lowercase, string.digits))
        cipher = str.maketrans(string.ascii_lowercase + string.digits, "".join(letters + digits))
        for title, product in pile:
            is_own = [word in brands or re.search(r"^[a-z]+\d|\d[a-z]+\d|^\d{3,}$", word) for word in title.split()]
            words = (word.translate(cipher) if own else word for word, own in zip(title.split(), is_own, strict=True))
            yield " ".join(words), f"{number} {product}"


def _splink_python(environment: Path) -> Path:
    if not (environment / "bin/python").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([environment / "bin/pip", "install", "--quiet", SPLINK, "pandas", "pyarrow"], check=True)
    return environment / "bin/python"


def _write(path: Path, pile: Iterable[tuple[str, str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("listing",), *((title,) for title, _ in pile)])


def _column(path: Path, name: str) -> Sequence[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def _group(file: Path, out: Path) -> Figures:
    return _run(sys.executable, "-m", "titlegen", "group", file, "--out", out)


def _run(*words: object) -> Figures:
    """A whole command, from start to exit."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {' '.join(map(str, words))}")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return {"seconds": time.perf_counter() - start, "cpu_seconds": cpu_seconds, "peak_mb": usage.ru_maxrss // 1000}
