"""What one experiment found: blocks for the page, the same figures for the JSON, and the thesis's claims tested."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from data_prep.records import Record
from titlegen.evaluation.page import Block, Cell, Heading, Plot, Row, Table
from titlegen.evaluation.plots import line_plot
from titlegen.evaluation.significance import LEVEL, Array, Estimate, estimate_mean

SIZE_BUCKETS = {"1": 1, "2": 2, "3": 3, "4": 4, "5–6": 5, "7–10": 7, "11–30": 11, "31+": 31}  # each one's smallest


@dataclass(frozen=True)
class Claim:
    text: str
    thesis: str  # the gap that the thesis reports
    gap: Estimate
    expects_gap: bool  # if not, the claim is that two things score alike
    differs: str = ""  # from the thesis's experiment, beyond what holds for the whole study

    @property
    def verdict(self) -> str:
        if self.gap.p_value >= LEVEL:
            return "not shown" if self.expects_gap else "holds"
        if not self.expects_gap:
            return "fails"
        return "holds" if self.gap.value > 0 else "reversed"

    def figures(self) -> dict[str, Any]:
        told = {"claim": self.text, "thesis": self.thesis, "differs": self.differs}
        return told | {"gap": _gap_figures(self.gap), "verdict": self.verdict}


@dataclass
class Findings:
    section: str  # the thesis's
    heading: str
    note: str
    blocks: list[Block] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)

    def claim(
        self, text: str, thesis: str, first: Array, second: Array, expects_gap: bool = True, differs: str = ""
    ) -> None:
        """That `first` exceeds `second`, which are scores of the same sets."""
        self.claims.append(Claim(text, thesis, estimate_mean(first) - estimate_mean(second), expects_gap, differs))

    def compare(self, title: str, scores: Mapping[str, Array], measure: str = "BLEU-2", caption: str = "") -> None:
        """A table of means, each also paired against the first."""
        means = {label: estimate_mean(each) for label, each in scores.items()}
        first = next(iter(means))
        rows: list[list[Cell | str]] = []
        self.figures[title] = figures = {}
        for label, mean in means.items():
            figures[label] = {"value": mean.value, "interval": mean.interval}
            against: list[Cell | str] = ["", ""]
            if label != first:
                gap = mean - means[first]
                figures[label]["gap"] = _gap_figures(gap)
                against = [estimate_cell(gap, "+.3f"), f"{gap.p_value:.3f}"]
            rows.append([label, estimate_cell(mean), *against])
        self.blocks += [Heading(title), Table(["", measure, "Gap to the first row", "p"], rows, caption)]

    def table(self, title: str, rows: Mapping[str, Mapping[str, Any]], style: str = "", caption: str = "") -> None:
        """{row: {column: value}}, with the values in the format `style`."""
        self.figures[title] = rows
        header = [Cell(column, style=_cell(value, style).style) for column, value in next(iter(rows.values())).items()]
        cells = [[Cell(label), *(_cell(value, style) for value in row.values())] for label, row in rows.items()]
        self.blocks += [Heading(title), Table(["", *header], cells, caption)]

    def plot(self, plot: Plot, figures: Any) -> None:
        """Plots that follow one another stand side by side."""
        self.figures[plot.title] = figures
        last = self.blocks[-1] if self.blocks else None
        if isinstance(last, Row):
            self.blocks[-1] = Row([*last.blocks, plot])
        else:
            self.blocks.append(Row([plot]))

    def by_size(
        self, title: str, records: Sequence[Record], scores: Mapping[str, Array], measure: str = "BLEU-2"
    ) -> None:
        bucket_of = np.digitize([len(record.listings) for record in records], list(SIZE_BUCKETS.values())) - 1
        buckets = {name: bucket_of == index for index, name in enumerate(SIZE_BUCKETS) if index in bucket_of}
        lines = {label: {name: each[held].mean() for name, held in buckets.items()} for label, each in scores.items()}
        counts = f"Sets at each size: {', '.join(str(held.sum()) for held in buckets.values())}."
        self.plot(line_plot(title, lines, "Listings in the set", measure, caption=counts), lines)


def estimate_cell(estimate: Estimate, style: str = ".3f") -> Cell:
    low, high = estimate.interval
    return Cell(f"{estimate.value:{style}}", f"{low:{style}} to {high:{style}}")


def _cell(value: Any, style: str) -> Cell:
    return Cell(value, style="prose") if isinstance(value, str) else Cell(f"{value:{style}}")


def _gap_figures(gap: Estimate) -> dict[str, Any]:
    return {"value": gap.value, "interval": gap.interval, "p": gap.p_value}
