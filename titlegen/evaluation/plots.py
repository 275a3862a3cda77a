"""Plots for a page, drawn at about a phone's width so that their text is readable on any screen."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle
from typing import Any
from warnings import catch_warnings, filterwarnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from titlegen.evaluation.page import Plot

Interval = tuple[float, float, float]  # a value, and the low and high ends of its interval

# Okabe and Ito's colours, which readers with colour blindness can tell apart, with a purple and a brown for yellow.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5b3f9e", "#8c5a2b")
GREY = "#6b7280"
WIDTH, HEIGHT = 4.2, 2.9  # inches
LONGEST_LABEL = 26
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "titlegen",  # the same figures give the same bytes
    "text.parse_math": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"],
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#c5cad3",
    "axes.labelcolor": "#4b5563",
    "axes.axisbelow": True,
    "grid.color": "#e8eaee",
    "xtick.color": "#4b5563",
    "ytick.color": "#4b5563",
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def line_plot(
    title: str,
    lines: Mapping[str, Mapping[Any, float]],
    x_label: str,
    y_label: str,
    *,
    caption: str = "",
    colours: Mapping[str, str] | None = None,
    percent: str = "",
    log_x: bool = False,
) -> Plot:
    """A line for each name, through its {x: y}. An x is a number or a label. `percent` names axes: `x`, `y`, `xy`."""
    colours = colours or palette(lines)
    with _axes(x_label, y_label, HEIGHT, percent) as axes:
        for name, points in lines.items():
            axes.plot(list(points), list(points.values()), color=colours[name], marker="o", markersize=3, linewidth=1.6)
        if log_x:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:,g}")
            axes.minorticks_off()
        axes.grid(axis="y")
        return Plot(title, _image(axes), [(name, colours[name]) for name in lines], caption)


def interval_plot(title: str, series: Mapping[str, Mapping[str, Interval]], x_label: str, *, caption: str = "") -> Plot:
    """A row for each label, in which each series has a dot and its interval: {series: {label: interval}}."""
    labels = list(dict.fromkeys(label for intervals in series.values() for label in intervals))
    colours = palette(series)
    with _axes(x_label, "", _height(len(labels), 0.22 + 0.04 * len(series))) as axes:
        for position, (name, intervals) in enumerate(series.items()):
            offset = 0.6 * ((position + 0.5) / len(series) - 0.5)
            rows = [labels.index(label) + offset for label in intervals]
            values, lows, highs = ([interval[part] for interval in intervals.values()] for part in range(3))
            axes.hlines(rows, lows, highs, color=colours[name], linewidth=1.6, alpha=0.6)
            axes.plot(values, rows, "o", color=colours[name], markersize=4.5)
        _label_rows(axes, labels)
        return Plot(title, _image(axes), list(colours.items()) if len(series) > 1 else [], caption)


def bar_plot(title: str, bars: Mapping[str, float], x_label: str, *, caption: str = "", percent: str = "") -> Plot:
    """A horizontal bar for each label."""
    with _axes(x_label, "", _height(len(bars), 0.26), percent) as axes:
        axes.barh(range(len(bars)), list(bars.values()), height=0.65, color=PALETTE[0])
        _label_rows(axes, list(bars))
        return Plot(title, _image(axes), [], caption)


def histogram_plot(
    title: str,
    counts: Mapping[str, Sequence[int]],
    bin_width: float,
    x_label: str,
    *,
    caption: str = "",
    colours: Mapping[str, str] | None = None,
) -> Plot:
    """For each name, the share of titles in equal bins that start at 0."""
    colours = colours or palette(counts)
    with _axes(x_label, "Share of titles", HEIGHT, "y") as axes:
        for name, bins in counts.items():
            shares = [count / sum(bins) for count in bins]
            edges = [bin_width * edge for edge in range(len(bins) + 1)]
            axes.stairs(shares, edges, color=colours[name], fill=True, alpha=0.25 / len(counts))
            axes.stairs(shares, edges, color=colours[name], linewidth=1.6)
        axes.grid(axis="y")
        return Plot(title, _image(axes), [(name, colours[name]) for name in counts], caption)


def palette(names: Iterable[str]) -> dict[str, str]:
    return dict(zip(names, cycle(PALETTE)))


@contextmanager
def _axes(x_label: str, y_label: str, height: float, percent: str = "") -> Iterator[Axes]:
    with matplotlib.rc_context(STYLE), catch_warnings():
        filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        axes = Figure(figsize=(WIDTH, height), layout="constrained").add_subplot(xlabel=x_label, ylabel=y_label)
        for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
            if name in percent:
                axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
                axis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        yield axes


def _height(rows: int, row_height: float) -> float:
    return max(HEIGHT if rows > 3 else 2.0, 0.6 + rows * row_height)


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    short = [label if len(label) <= LONGEST_LABEL else f"{label[:12]}…{label[-13:]}" for label in labels]
    axes.set_yticks(range(len(labels)), short)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid()


def _image(axes: Axes) -> str:
    svg = BytesIO()
    axes.figure.figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
