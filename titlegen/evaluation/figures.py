"""A section's figures as plain data. The JSON is this, and the page's tables and plots are drawn from it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from titlegen.evaluation.metrics import METRICS
from titlegen.evaluation.scored import Scored, ScoredSystem
from titlegen.evaluation.significance import Array, Estimate
from titlegen.system import Title

Figures = dict[str, Any]

SIZE_BOUNDS = (0, 1, 2, 3, 4, 5, 6, 10, 20, 100)  # where each group of set sizes starts
SHARE_STEPS = 20
CONFIDENCE_BINS = 10
LENGTH_BIN = 10  # characters
LENGTH_BINS = 21  # the last holds all that is longer
MOST_REPEATED = 5
DIGITS = 6  # one title in a million still shows


def section_figures(scored: Scored) -> Figures:
    records = scored.records
    has_slots = any(record.kind == "slots" for record in records)
    main = "bleu" if has_slots else "bleu2"
    languages = _group(record.kind and (record.lang or "unknown") for record in records)
    malformed = languages.pop(None, [])
    sizes = _group(bisect_right(SIZE_BOUNDS, len(record.texts)) - 1 for record in records)
    has_references = any(record.references for record in records)
    return {
        "input": "slots" if has_slots else "listings",
        "languages": list(languages),
        "malformed": len(malformed),
        "main_metric": main,
        "signatures": scored.scorer.signatures(records),
        "systems": {system.name: _system_figures(system) for system in scored.systems},
        **_group_figures(scored, range(len(records)), METRICS, main),
        "by_language": {
            language: _group_figures(scored, indices, METRICS, main, without_refusals=True)
            for language, indices in languages.items()
            if len(languages) > 1
        },
        "by_size": {
            _size_label(size): _group_figures(scored, indices, ["bleu2"])
            for size, indices in sorted(sizes.items())
            if has_references
        },
    }


def _group(keys: Iterable[Any]) -> dict[Any, list[int]]:
    groups = defaultdict(list)
    for index, key in enumerate(keys):
        groups[key].append(index)
    return groups


def _size_label(group: int) -> str:
    smallest = SIZE_BOUNDS[group]
    if group == len(SIZE_BOUNDS) - 1:
        return f"{smallest}+"
    largest = SIZE_BOUNDS[group + 1] - 1
    return str(smallest) if smallest == largest else f"{smallest}–{largest}"


def _group_figures(
    scored: Scored,
    indices: Sequence[int],
    keys: Iterable[str],
    compared: str | None = None,
    without_refusals: bool = False,
) -> Figures:
    """Scores on some of the records. `without_refusals` leaves out a system that lacks their language."""
    systems = [
        system
        for system in scored.systems
        if not (without_refusals and all("unsupported-language" in system.titles[index].flags for index in indices))
    ]
    contenders = [system.name for system in systems if system.role == "system"]
    rows = np.asarray(indices)
    scores: dict[str, Figures] = {system.name: {} for system in systems}
    figures: Figures = {
        "records": len(indices),
        "with_references": sum(bool(scored.records[index].references) for index in indices),
        "scores": scores,
        "best": {},
        "comparisons": [],
    }
    for key in keys:
        estimates = {
            system.name: estimate
            for system in systems
            if (estimate := scored.scorer.estimate(key, system.statistics[key][rows]))
        }
        best = _best(estimates, contenders, METRICS[key].lower_is_better)
        if best:
            figures["best"][key] = best
        for name, estimate in estimates.items():
            scores[name][key] = _describe(estimate, estimate - estimates[best] if best else None)
        if key == compared:
            for first, second in combinations(estimates, 2):
                difference = estimates[first] - estimates[second]
                figures["comparisons"].append({"first": first, "second": second, **_describe(difference, difference)})
    return figures


def _best(estimates: Mapping[str, Estimate], contenders: Collection[str], lower_is_better: bool) -> str | None:
    values = {name: estimate.value for name, estimate in estimates.items() if name in contenders}
    return (min if lower_is_better else max)(values, key=values.__getitem__, default=None)


def _describe(estimate: Estimate, difference: Estimate | None) -> Figures:
    low, high = estimate.interval
    figures = {"value": estimate.value, "low": low, "high": high, "p": difference.p_value if difference else None}
    return {name: None if value is None else round(value, DIGITS) for name, value in figures.items()}


def _system_figures(system: ScoredSystem) -> Figures:
    if system.role != "system":
        return {"role": system.role}
    titles = system.titles
    texts = [title.text for title in titles if title.text]
    return {
        "role": system.role,
        "coverage": round(len(texts) / len(titles), DIGITS),
        "flagged": round(sum(bool(title.flags) for title in titles) / len(titles), DIGITS),
        "ready": sum(system.is_ready),
        **({"changed": sum(system.is_changed)} if any(title.present for title in titles) else {}),
        "flags": dict(Counter(flag for title in titles for flag in dict.fromkeys(title.flags)).most_common()),
        **_duplicates(texts, len(titles)),
        "length": _spread([len(text) for text in texts], LENGTH_BIN, LENGTH_BINS),
        "confidence": _spread(
            [title.confidence for title in titles if title.confidence is not None], 1 / CONFIDENCE_BINS, CONFIDENCE_BINS
        ),
        **_publishing(system),
    }


def _duplicates(texts: Sequence[str], records: int) -> Figures:
    spellings = {text.casefold(): text for text in reversed(texts)}
    repeated = [(key, count) for key, count in Counter(map(str.casefold, texts)).most_common() if count > 1]
    return {
        "duplicated": round(sum(count for _, count in repeated) / records, DIGITS),
        "most_repeated": {spellings[key]: count for key, count in repeated[:MOST_REPEATED]},
    }


def _spread(values: Sequence[float], bin_width: float, bins: int) -> Figures | None:
    if not values:
        return None
    quantiles = np.quantile(values, [0, 0.25, 0.5, 0.75, 1]).round(DIGITS).tolist()
    # Rounded first, or 0.3 / 0.1 would fall just short of its bin.
    positions = (np.asarray(values) / bin_width).round(9).astype(int).clip(max=bins - 1)
    return {
        "mean": round(float(np.mean(values)), DIGITS),
        **dict(zip(("min", "q1", "median", "q3", "max"), quantiles, strict=True)),
        "bin_width": bin_width,
        "histogram": np.bincount(positions, minlength=bins).tolist(),
    }


def _publishing(system: ScoredSystem) -> Figures:
    """Quality when only the surest titles are published. Ties keep their order, and no confidence comes last."""
    confidences = confidence_array(system.titles)
    order = np.argsort(-confidences, kind="stable")
    order = order[system.statistics["bleu2"][order, 1] > 0]
    if not np.isfinite(confidences[order]).any():
        return {"bleu2_confident_half": None, "publishable_confident_half": None, "publishing": []}
    curve = []
    for step in range(1, SHARE_STEPS + 1):
        published = order[: -(-len(order) * step // SHARE_STEPS)]
        curve.append(
            {
                "share": step / SHARE_STEPS,
                "lowest_confidence": system.titles[published[-1]].confidence,
                **{key: _mean(system.statistics[key][published]) for key in ("bleu2", "exact", "publishable")},
            }
        )
    half = curve[SHARE_STEPS // 2 - 1]
    return {**{f"{key}_confident_half": half[key] for key in ("bleu2", "publishable")}, "publishing": curve}


def _mean(statistics: Array) -> float | None:
    total, count = statistics.sum(axis=0)
    return round(float(total / count), DIGITS) if count else None


def confidence_array(titles: Sequence[Title]) -> np.ndarray:
    """Not a number where a title has no confidence, which numpy sorts last."""
    return np.array([title.confidence for title in titles], dtype=np.float64)
