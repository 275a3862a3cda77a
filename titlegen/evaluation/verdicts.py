"""For one record, what is wrong with each system's title, and which titles beat which."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from data_prep.records import Record
from titlegen.evaluation.checklist import FAULTS
from titlegen.evaluation.scored import Scored, ScoredSystem
from titlegen.evaluation.sentence_bleu import Reference, scoring_words

DIGITS = 4


class Verdict(NamedTuple):
    faults: list[str]  # the checklist's, `invented`, `omitted` and `changed-brand`
    score: float | None  # BLEU-2
    likeness: float | None  # mean BLEU-2 against the listings, where systems are compared with no reference
    rank: int  # among the record's titles; the lower one wins


def judge(scored: Scored, index: int) -> list[Verdict]:
    """Flags and confidence don't count, or a system would lose by being honest about its doubts."""
    record = scored.records[index]
    needs_likeness = not record.references and len(scored.systems) > 1
    listings = [Reference(scoring_words(text)) for text in record.listings if needs_likeness]
    findings, costs = [], []
    for system in scored.systems:
        text, faults = system.titles[index].text, _faults(system, index)
        score = round(float(system.statistics["bleu2"][index, 0]), DIGITS) if record.references else None
        likeness = _likeness(text, listings) if listings else None
        findings.append((faults, score, likeness))
        if score is None:
            costs.append((not text, len(faults), -(likeness or 0)))
        else:
            costs.append((not text, record.has_checklist and bool(faults), -score))
    order = sorted(costs)
    return [Verdict(*found, order.index(cost)) for found, cost in zip(findings, costs, strict=True)]


def winning_rule(records: Sequence[Record]) -> str:
    """What `judge` does with these records, in words."""
    sentences = {
        "The title with the higher BLEU-2 against the reference wins.": any(record.references for record in records),
        "But one that passes its record’s checklist beats one that fails it.": any(
            record.references and record.has_checklist for record in records
        ),
        "With no reference, the title wins that invents or omits less, or else that is more like the sellers’ "
        "listings. That is only a hint, so read both.": any(
            record.kind and not record.references for record in records
        ),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _faults(system: ScoredSystem, index: int) -> list[str]:
    kept, brands = system.statistics["brand_kept"][index]
    faults = [fault for fault in (*FAULTS, "omitted") if system.statistics[fault][index, 0]]
    return faults + ["changed-brand"] * bool(kept < brands)


def _likeness(title: str, listings: Sequence[Reference]) -> float:
    counted = Reference(scoring_words(title))
    return round(fmean(listing.bleu2_of(counted) for listing in listings), DIGITS)
