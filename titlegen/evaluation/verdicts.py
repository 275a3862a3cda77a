"""For each record, what is wrong with each system's title, and which titles beat which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from titlegen.evaluation.checklist import FAULTS
from titlegen.evaluation.scored import Scored, ScoredSystem
from titlegen.evaluation.sentence_bleu import scoring_words


class Verdict(NamedTuple):
    faults: list[str]  # the checklist's, `invented`, `omitted` and `changed-brand`
    score: float | None  # BLEU-2
    left_out: list[str]  # with no reference to go by: words that most of the listings have and the title lacks
    rank: int  # among the record's titles; the lower one wins


def judge(scored: Scored) -> Iterator[list[Verdict]]:
    """Flags and confidence don't count, or a system would lose by being honest about its doubts."""
    for index, record in enumerate(scored.records):
        common = [] if record.references or len(scored.systems) == 1 else _common_words(record.listings)
        findings, costs = [], []
        for system in scored.systems:
            text, faults = system.titles[index].text, _faults(system, index)
            letters = "".join(scoring_words(text)) if common else ""
            left_out = [word for word in common if word not in letters]
            score = round(float(system.statistics["bleu2"][index, 0]), 4) if record.references else None
            findings.append((faults, score, left_out))
            if score is None:
                costs.append((not text, len(faults), float(len(left_out))))
            else:
                costs.append((not text, record.has_checklist and bool(faults), -score))
        order = sorted(costs)
        yield [Verdict(*found, order.index(cost)) for found, cost in zip(findings, costs, strict=True)]


def _faults(system: ScoredSystem, index: int) -> list[str]:
    kept, brands = system.statistics["brand_kept"][index]
    faults = [fault for fault in (*FAULTS, "omitted") if system.statistics[fault][index, 0]]
    return faults + ["changed-brand"] * bool(kept < brands)


def _common_words(listings: Sequence[str]) -> list[str]:
    counts = Counter(word for listing in listings for word in dict.fromkeys(scoring_words(listing)))
    return [word for word, count in counts.items() if count > max(1, len(listings) / 2)]
