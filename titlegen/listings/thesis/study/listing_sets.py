"""Experiments that change the sets: their quality (thesis 5.2.6), size (5.4), filtering (5.5) and references (5.9)."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from data_prep.records import Record
from titlegen.evaluation.metrics import sentence_scores
from titlegen.evaluation.sentence_bleu import scoring_words
from titlegen.listings.thesis.study.findings import Findings
from titlegen.listings.thesis.study.lab import SD, Lab, oracle_scores, titles_of, vary
from titlegen.listings.thesis.system import Thesis

PRESELECTED = 0.3
HALVED = {"mmr": {"share": 0.5}}
TIMINGS = 5


def preselection(lab: Lab) -> Findings:
    note = "The listings are chosen by their BLEU-2 against the reference, which no real use can do."
    found = Findings("5.2.6", "The best and the worst listings", note)
    parts = {"all": lab.test} | {
        f"{name} {PRESELECTED:.0%}": [preselect(record, best) for record in lab.test]
        for name, best in {"best": True, "worst": False}.items()
    }
    scores = {
        name: {label: lab.scores(system, records) for label, records in parts.items()}
        for name, system in _best_systems(lab).items()
    }
    for name, each in scores.items():
        found.compare(name, each)
    whole, best, worst = scores["gsd-att"].values()
    found.claim(f"The best {PRESELECTED:.0%} of the listings beat the whole set", "+0.120", best, whole)
    found.claim(f"The whole set beats its worst {PRESELECTED:.0%}", "+0.278", whole, worst)
    return found


def preselect(record: Record, best: bool) -> Record:
    scores = np.array(sentence_scores(record.listings, record.references))
    chosen = np.argsort(-scores if best else scores, kind="stable")[: math.ceil(PRESELECTED * len(scores))]
    return replace(record, listings=tuple(record.listings[index] for index in sorted(chosen)))


def larger_sets(lab: Lab) -> Findings | None:
    largest = lab.settings.largest_set
    larger = np.array([len(record.listings) > largest for record in lab.test])
    if larger.all() or not larger.any():
        return None
    found = Findings("5.4", "Sets larger than those of training", f"No training set had over {largest} listings.")
    scores = {"most-frequent": lab.scores(lab.create("most-frequent", {})), "oracle": oracle_scores(lab.test)}
    scores |= {name: lab.scores(system) for name, system in _best_systems(lab).items()}
    for title, held in {f"Up to {largest} listings": ~larger, f"Over {largest} listings": larger}.items():
        found.compare(title, {name: each[held] for name, each in scores.items()}, caption=f"{held.sum()} sets.")
    text = "gsd-att beats most-frequent on sets larger than it trained on"
    found.claim(text, "plotted only", scores["gsd-att"][larger], scores["most-frequent"][larger])
    return found


def filtering(lab: Lab) -> Findings:
    found = Findings("5.5", "MMR, attention and their cost", "MMR keeps half of each set; the weights stay the same.")
    for name, system in _best_systems(lab).items():
        scores = {"unfiltered": lab.scores(system), "filtered": lab.scores(vary(system, HALVED))}
        found.compare(name, scores)
        if name == "gsd-att":
            found.by_size("gsd-att by set size", lab.test, scores)
            text = "Filtering by MMR changes little"
            found.claim(text, "-0.008", scores["filtered"], scores["unfiltered"], expects_gap=False)

    systems = [lab.rescored(), vary(lab.rescored(), HALVED), lab.rescored({"model": "birnn"})]
    costs = {}
    for size in lab.settings.timed_sizes:
        records = _pooled(lab.test, size, math.ceil(lab.settings.timed_listings / size))
        # Taking turns spreads any change in the machine's load over all three.
        plain, filtered, birnn = np.min([[_seconds(each, records) for each in systems] for _ in range(TIMINGS)], axis=0)
        costs[f"{size:,} listings"] = {
            "gsd-att, ms a set": 1000 * plain / len(records),
            "With MMR, times that": filtered / plain,
            "gsd-att, times gsd-birnn": plain / birnn,
        }
    caption = (
        f"CPU time from listings to title, the least of {TIMINGS} runs, on synthetic sets pooled from the test "
        "listings. The thesis has 1.5 for MMR on sets of 1,000 or more, and 1.2 to 1.4 for attention."
    )
    found.table("Cost", costs, ".2f", caption)
    return found


def references_removed(lab: Lab) -> Findings:
    found = Findings("5.9", "References removed from the sets", "A set that holds nothing else keeps them.")
    holds = np.array([any(_is_reference(listing, record) for listing in record.listings) for record in lab.test])
    found.table("References among the listings", {"Test sets": {"Share that holds one": holds.mean()}}, ".1%")
    scores = {}
    for title, records in {"As they are": lab.test, "Removed": [without_references(r) for r in lab.test]}.items():
        scores[title] = {"oracle": oracle_scores(records)}
        scores[title] |= {name: lab.scores(system, records) for name, system in _best_systems(lab).items()}
        found.compare(title, scores[title])
    found.by_size("With references removed", lab.test, scores["Removed"])
    before, after = (each["oracle"] - each["gsd-att"] for each in scores.values())
    found.claim("Removing references costs the oracle more than gsd-att", "plotted only", before, after)
    return found


def without_references(record: Record) -> Record:
    others = tuple(listing for listing in record.listings if not _is_reference(listing, record))
    return replace(record, listings=others or record.listings)


def _is_reference(listing: str, record: Record) -> bool:
    return scoring_words(listing) in map(scoring_words, record.references)


def _best_systems(lab: Lab) -> dict[str, Thesis]:
    return {"gsd-att": lab.rescored(), "sd-att": vary(lab.rescored(), SD)}


def _pooled(records: Sequence[Record], size: int, count: int) -> list[Record]:
    listings = cycle(listing for record in records for listing in record.listings)
    return [Record(number, "listings", listings=tuple(islice(listings, size))) for number in range(count)]


def _seconds(system: Thesis, records: Sequence[Record]) -> float:
    start = time.process_time()
    titles_of(system, records)
    return time.process_time() - start
