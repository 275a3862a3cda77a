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
A_TENTH = {"mmr": {"share": 0.1}}
TIMINGS = 5
HUGE_SET = 1000  # from this size on, the thesis keeps a tenth of the listings and not half
KEPT_OF_A_HUGE_SET = (2, 5, 10, 15, 20)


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
    found.claim(
        text,
        "plotted only",
        scores["gsd-att"][larger],
        scores["most-frequent"][larger],
        differs=f"Only {larger.sum()} sets.",
    )
    return found


def filtering(lab: Lab) -> Findings:
    found = Findings("5.5", "MMR, attention and their cost", "MMR filters each set; the weights stay the same.")
    for name, system in _best_systems(lab).items():
        scores = {"unfiltered": lab.scores(system), "halved": lab.scores(vary(system, HALVED))}
        found.compare(name, scores, caption="As in the thesis’s table 5.15.")
        if name == "gsd-att":
            found.by_size("gsd-att by set size", lab.test, scores)
            text = "Halving a set by MMR changes little"
            found.claim(text, "-0.008", scores["halved"], scores["unfiltered"], expects_gap=False)
    _removing_most(lab, found)
    _costs(lab, found)
    _cost_of_what_is_kept(lab, found)
    return found


def _removing_most(lab: Lab, found: Findings) -> None:
    """Table 5.17, on the largest sets that there are."""
    if large := [record for record in lab.test if len(record.listings) > lab.settings.largest_set]:
        system, sizes = vary(lab.rescored(), SD), [len(record.listings) for record in large]
        scores = {"unfiltered": lab.scores(system, large), "a tenth": lab.scores(vary(system, A_TENTH), large)}
        differs = f"{len(large)} sets of {min(sizes)} to {max(sizes)} listings; the thesis’s have {HUGE_SET:,} or more."
        found.compare("sd-att with 90% of the listings removed", scores, caption=differs)
        text = "Removing 90% of a large set changes little"
        found.claim(text, "+0.004", scores["a tenth"], scores["unfiltered"], expects_gap=False, differs=differs)


def _costs(lab: Lab, found: Findings) -> None:
    costs = {}
    for size in lab.settings.timed_sizes:
        mmr = A_TENTH if size >= HUGE_SET else HALVED
        systems = [lab.rescored(), vary(lab.rescored(), mmr), lab.rescored({"model": "birnn"})]
        records = _pooled(lab.test, size, math.ceil(lab.settings.timed_listings / size))
        plain, filtered, birnn = _least_seconds(systems, records)
        costs[f"{size:,} listings"] = {
            "gsd-att, ms a set": 1000 * plain / len(records),
            "With MMR, times that": filtered / plain,
            "gsd-att, times gsd-birnn": plain / birnn,
        }
    caption = (
        f"CPU time from listings to title, the least of {TIMINGS} runs, on synthetic sets pooled from the test "
        f"listings. MMR keeps half of a set, or a tenth from {HUGE_SET:,} listings on, where the thesis has 1.5. "
        "For attention it has 1.2 to 1.4."
    )
    found.table("Cost", costs, ".2f", caption)


def _cost_of_what_is_kept(lab: Lab, found: Findings) -> None:
    """Table 5.16."""
    size = max(lab.settings.timed_sizes)
    shares = {kept: kept / size for kept in KEPT_OF_A_HUGE_SET if kept < size} | {size: 1.0}
    systems = [vary(lab.rescored(), SD | {"mmr": {"share": share}}) for share in shares.values()]
    seconds = _least_seconds(systems, _pooled(lab.test, size, math.ceil(lab.settings.timed_listings / size)))
    rows = {
        f"{kept:,} listings": {"Time, times the first": each / seconds[0]}
        for kept, each in zip(shares, seconds, strict=True)
    }
    caption = "sd-att, on such synthetic sets. The thesis has 1, 1, 1.08, 1.21 and 1.39, and 1.05 for all of 1,000."
    found.table(f"What MMR keeps of {size:,} listings", rows, ".2f", caption)


def references_removed(lab: Lab) -> Findings:
    found = Findings("5.9", "References removed from the sets", "A set that holds nothing else keeps them.")
    counts = np.array([sum(_is_reference(listing, record) for listing in record.listings) for record in lab.test])
    found.table("References among the listings", {"Test sets": {"Share that holds one": np.mean(counts > 0)}}, ".1%")
    left = np.array([len(without_references(record).listings) for record in lab.test])
    found.by_size("References in a set (figure 5.22)", lab.test, {"mean": counts}, "Listings")
    found.by_size("A set’s size without them (figure 5.24)", lab.test, {"mean": left}, "Listings")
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


def _least_seconds(systems: Sequence[Thesis], records: Sequence[Record]) -> list[float]:
    """Taking turns spreads any change in the machine's load over all the systems."""
    return np.min([[_seconds(system, records) for system in systems] for _ in range(TIMINGS)], axis=0).tolist()


def _seconds(system: Thesis, records: Sequence[Record]) -> float:
    start = time.process_time()
    titles_of(system, records)
    return time.process_time() - start
