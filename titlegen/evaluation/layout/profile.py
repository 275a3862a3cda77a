"""What can be said of the titles without references: how many there are, how long and how sure."""

from collections.abc import Iterator

from titlegen.evaluation import plots
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.layout.common import line_colours, percent
from titlegen.evaluation.page import Block, Cell, Folded, Heading, Plot, Row, Table

COLUMNS = (
    Cell("Coverage", "have a title"),
    Cell("Flagged", "have a flag"),
    Cell("Duplicates", "share a title"),
    Cell("Length", "median, range"),
    Cell("Confidence", "median, quartiles"),
)
MISSING = "–"


def profile(figures: Figures) -> Iterator[Block]:
    systems = {name: system for name, system in figures["systems"].items() if system["role"] == "system"}
    columns = zip(COLUMNS, *map(_cells, systems.values()), strict=True)
    header, *rows = zip(*(column for column in columns if set(column[1:]) != {MISSING}), strict=True)
    yield Heading("Coverage and lengths")
    yield Table(["System", *header], [[name, *cells] for name, cells in zip(systems, rows, strict=True)])
    yield Row(list(_plots(figures)))
    repeated = [
        [name, Cell(title, style="prose"), f"{count:,}"]
        for name, system in systems.items()
        for title, count in system["most_repeated"].items()
    ]
    if repeated:
        yield Folded("The most repeated titles", [Table(["System", Cell("Title", style="prose"), "Records"], repeated)])


def _cells(system: Figures) -> Iterator[Cell | str]:
    length, sure = system["length"], system["confidence"]
    yield from (percent(system[key]) for key in ("coverage", "flagged", "duplicated"))
    yield Cell(f"{length['median']:.0f}", f"{length['min']:.0f}–{length['max']:.0f}") if length else MISSING
    yield Cell(f"{sure['median']:.2f}", f"{sure['q1']:.2f}–{sure['q3']:.2f}") if sure else MISSING


def _plots(figures: Figures) -> Iterator[Plot]:
    colours = line_colours(figures)
    for key, title, x_label in (("length", "Lengths", "Characters"), ("confidence", "Confidence", "Confidence")):
        spreads = {name: spread for name in colours if (spread := figures["systems"][name][key])}
        if spreads:
            width = next(iter(spreads.values()))["bin_width"]
            used = int(max(spread["max"] for spread in spreads.values()) / width) + 2 if key == "length" else None
            counts = {name: spread["histogram"][:used] for name, spread in spreads.items()}
            overflows = any(spread["max"] > width * len(spread["histogram"]) for spread in spreads.values())
            caption = "The last bar holds all that is longer." if overflows else ""
            yield plots.histogram_plot(title, counts, width, x_label, caption=caption, colours=colours)
