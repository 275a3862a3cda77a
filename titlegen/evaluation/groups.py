"""The report of a grouping: the groups' sizes, the least sure ones, and precision and recall against true ids."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from data_prep.errors import UserError
from data_prep.files import Reading
from titlegen.evaluation.page import Block, Cell, Folded, Heading, Part, Table, Text, figures_path, write_page
from titlegen.grouping.columns import find_column, find_columns, read_confidence
from titlegen.grouping.files import open_rows

FORMAT_VERSION = 1
SHOWN_GROUPS, SHOWN_OFFERS = 25, 8
SIZES = ((1, "1"), (2, "2"), (5, "3 to 5"), (10, "6 to 10"), (50, "11 to 50"), (float("inf"), "over 50"))
SCORES = {
    "Precision": "Of the pairs of offers in one group, the share that are one product",
    "Recall": "Of the pairs that are one product, the share that are in one group",
    "F1": "The harmonic mean of the two",
}

Figures = dict[str, Any]


class _Offer(NamedTuple):
    id: str
    title: str
    confidence: float | None
    truth: str  # empty where it is not known


def pairwise_scores(found: Sequence[Hashable], true: Sequence[Hashable]) -> dict[str, float | None]:
    """Over all pairs of offers. A figure is None where there is no pair to judge it by."""
    both, merged, wanted = _pairs(zip(found, true, strict=True)), _pairs(found), _pairs(true)
    return {
        "precision": both / merged if merged else None,
        "recall": both / wanted if wanted else None,
        "f1": 2 * both / (merged + wanted) if merged + wanted else None,
    }


def _pairs(labels: Iterable[Hashable]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(labels).values())


def write_groups_report(path: Path, reading: Reading, truth: str | None, out: Path, title: str, note: str) -> None:
    if path.exists() and any(target.exists() and target.samefile(path) for target in (out, figures_path(out))):
        raise UserError(f"{path}: the report would overwrite this input; choose another name for what it writes")
    figures = _figures(_read(path, reading, truth), has_truth=truth is not None)
    report = {"format": FORMAT_VERSION, "title": title, "groups": figures}
    write_page([Part(path.name, list(_blocks(figures)), note)], report, out, title)


def _read(path: Path, reading: Reading, truth: str | None) -> list[_Offer]:
    with open_rows(path, reading) as table:
        named = dict(reading.columns)
        id_column = find_column(table, named.pop("id", "id"))
        listing, true_column = find_columns(table, named)["listing"], find_column(table, truth) if truth else ""
        offers = []
        for number, row in enumerate(table.rows, 1):
            product, title, true_id = (_text(row.get(column)) for column in (id_column, listing, true_column))
            if not product:
                raise UserError(f"{table.name}: offer {number} has no id; report on what `titlegen group` wrote")
            offers.append(_Offer(product, title, read_confidence(row), true_id if truth else ""))
        if not offers:
            raise UserError(f"{table.name}: holds no offers")
        return offers


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _figures(offers: list[_Offer], has_truth: bool) -> Figures:
    groups = _by(offers, lambda offer: offer.id)
    several = [members for members in groups if len(members) > 1]
    sizes = {name: {"products": 0, "offers": 0} for _, name in SIZES}
    for members in groups:
        counts = sizes[next(name for most, name in SIZES if len(members) <= most)]
        counts["products"] += 1
        counts["offers"] += len(members)
    figures = {
        "offers": len(offers),
        "products": len(groups),
        "sizes": sizes,
        "least_sure": _top(
            [one for one in several if _confidence(one) is not None], lambda one: -(_confidence(one) or 0)
        ),
        "largest": _top(several, len),
    }
    if has_truth:
        known = [offer for offer in offers if offer.truth]
        merges = [one for one in _by(known, lambda offer: offer.id) if len({offer.truth for offer in one}) > 1]
        splits = [one for one in _by(known, lambda offer: offer.truth) if len({offer.id for offer in one}) > 1]
        figures["truth"] = {
            "offers": len(known),
            **pairwise_scores([offer.id for offer in known], [offer.truth for offer in known]),
            "wrong_merges": _top(merges, lambda one: _pairs(o.id for o in one) - _pairs(o.truth for o in one)),
            "splits": _top(splits, lambda one: _pairs(o.truth for o in one) - _pairs(o.id for o in one)),
        }
    return figures


def _by(offers: Iterable[_Offer], key: Callable[[_Offer], str]) -> list[list[_Offer]]:
    members = defaultdict(list)
    for offer in offers:
        members[key(offer)].append(offer)
    return list(members.values())


def _confidence(members: list[_Offer]) -> float | None:
    return min((offer.confidence for offer in members if offer.confidence is not None), default=None)


def _top(groups: list[list[_Offer]], key: Callable[[list[_Offer]], float]) -> list[Figures]:
    return [
        {"size": len(members), "confidence": _confidence(members), "offers": _sample(members)}
        for members in heapq.nlargest(SHOWN_GROUPS, groups, key)
    ]


def _sample(members: list[_Offer]) -> list[Figures]:
    """One offer of each found and true product first, so that a mistake shows; then the least sure."""
    ordered = sorted(dict.fromkeys(members), key=lambda offer: offer.confidence or 0)
    firsts = {(offer.id, offer.truth): offer for offer in reversed(ordered)}
    shown = list(dict.fromkeys([*reversed(firsts.values()), *ordered]))[:SHOWN_OFFERS]
    return [offer._asdict() for offer in sorted(shown, key=lambda offer: (offer.id, offer.truth))]


def _blocks(figures: Figures) -> Iterator[Block]:
    truth = figures.get("truth")
    yield Text(f"{figures['offers']:,} offers are of {figures['products']:,} products.", "lead")
    if truth:
        yield Heading("Against the true ids")
        rows: list[list[Cell | str]] = [
            [name, _number(truth[name.lower()]), Cell(meaning, style="prose")] for name, meaning in SCORES.items()
        ]
        yield Table([], rows, f"Over the {truth['offers']:,} offers that have a true id.", "reasons")
    yield Heading("Sizes")
    sizes = [[name, f"{one['products']:,}", f"{one['offers']:,}"] for name, one in figures["sizes"].items()]
    yield Table(["Offers in a group", "Products", "Offers"], sizes)
    lists = [
        (
            "The least sure groups",
            "A group is as sure as its least sure offer. Check these first.",
            figures["least_sure"],
        ),
        ("The largest groups", "A very large group may have swallowed similar products.", figures["largest"]),
    ]
    if truth:
        lists.append(("Wrong merges", "Groups with several true products, the worst first.", truth["wrong_merges"]))
        lists.append(("Splits", "True products in several groups, the worst first.", truth["splits"]))
    for heading, meaning, groups in lists:
        if groups:
            examples = [_group_table(one, bool(truth)) for one in groups]
            yield Heading(heading)
            yield Text(meaning)
            yield from examples[:3]
            if examples[3:]:
                yield Folded(f"{len(examples) - 3} more", examples[3:])


def _group_table(group: Figures, has_truth: bool) -> Table:
    header: list[Cell | str] = ["Id", "Confidence", *["True id"] * has_truth, Cell("Offer", style="prose")]
    rows: list[list[Cell | str]] = [
        [one["id"], _number(one["confidence"]), *[one["truth"]] * has_truth, Cell(one["title"], style="prose")]
        for one in group["offers"]
    ]
    return Table(header, rows, f"{len(rows)} of {group['size']:,} offers" if len(rows) < group["size"] else "")


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"
