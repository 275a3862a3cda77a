"""What a report shows of training: each network's curves, and how the scores vary with the seed."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, stdev

from data_prep.records import Record
from titlegen.evaluation.figures import DIGITS, Figures
from titlegen.evaluation.metrics import METRICS, Scorer
from titlegen.evaluation.page import Block, Cell, Folded, Heading, Row, Table
from titlegen.evaluation.plots import line_plot
from titlegen.model_folder import Curves
from titlegen.system import Title

SEEDED_METRICS = ("publishable", "bleu2", "bleu", "chrf1", "invented")


def seed_figures(records: Sequence[Record], runs: Sequence[Sequence[Title]], lowercase: bool) -> Figures:
    """For each metric that applies, every run's score, their mean and their standard deviation."""
    scorer = Scorer(lowercase)
    measured = scorer.measure(records, [[title.text for title in titles] for titles in runs])
    figures = {}
    for key in SEEDED_METRICS:
        if values := [estimate.value for run in measured if (estimate := scorer.estimate(key, run[key]))]:
            figures[key] = {
                "values": [round(value, DIGITS) for value in values],
                "mean": round(mean(values), DIGITS),
                "deviation": round(stdev(values), DIGITS),
            }
    return figures


def seed_blocks(seeds: Mapping[str, Figures]) -> Iterator[Block]:
    if not seeds:
        return
    keys = list(next(iter(seeds.values())))
    rows: list[list[Cell | str]] = []
    for name, figures in seeds.items():
        cells = [_spread(figures[key], METRICS[key].format) for key in keys]
        rows.append([name, str(len(figures[keys[0]]["values"])), *cells])
    caption = "The mean and the standard deviation. The section's other figures are from the first seed."
    yield Heading("Over several seeds")
    yield Table(["System", "Seeds", *(METRICS[key].label for key in keys)], rows, caption)


def curve_blocks(curves: Mapping[str, Curves]) -> Iterator[Block]:
    """Systems differ in what their losses and dev scores measure, so each has plots of its own."""
    if curves:
        yield Heading("Training")
    for system, networks in curves.items():
        plots = [
            line_plot(title, _lines(networks, key), "Step", title)
            for key, title in (("loss", "Training loss"), ("dev", "Dev score"))
        ]
        yield Folded(f"The curves of {system}", [Row(plots)])


def _lines(networks: Curves, key: str) -> dict[str, dict[float, float]]:
    return {name: {point["step"]: point[key] for point in curve if key in point} for name, curve in networks.items()}


def _spread(figures: Figures, style: str) -> Cell:
    values = ", ".join(f"{value:{style}}" for value in figures["values"])
    return Cell(f"{figures['mean']:{style}} ± {figures['deviation']:{style}}", values)
