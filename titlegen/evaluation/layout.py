"""A section's figures as the page's sentences, tables and plots."""

from collections.abc import Iterable, Iterator, Mapping

from titlegen.evaluation import plots
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.metrics import METRICS
from titlegen.evaluation.page import Block, Cell, Folded, Heading, Part, Plot, Row, Table, Text
from titlegen.evaluation.significance import LEVEL, RESAMPLES

LANGUAGES = {"en": "English", "de": "German", "fr": "French", "unknown": "No language given"}
ASIDES = {"oracle": "the best listing of each set", "suggestions": "first suggestion accepted"}
MOST_SUMMARIES = 3
PUBLISHED_SHARES = (0.25, 0.5, 0.75, 1.0)
READING_AIDS = {
    "Intervals": f"The small figures under a score hold the middle 95% of {RESAMPLES:,} bootstrap resamples.",
    "Shading": f"The best system is bold. Shaded ones cannot be told from it by a paired bootstrap (p ≥ {LEVEL}).",
}


def section_blocks(figures: Figures) -> Iterator[Block]:
    yield Text(_describe_records(figures), "small")
    if figures["with_references"]:
        yield Text(_verdict(figures), "lead")
        yield from _scores(figures)
        yield from _profile(figures)
    else:
        yield Text(" ".join(_summary(figures, name) for name in _ranked(figures)[:MOST_SUMMARIES]), "lead")
        yield from _profile(figures)
        yield Heading("Faithfulness to the input")
        yield from _scores(figures)


def glossary(sections: Iterable[Figures]) -> Part:
    used = {key for figures in sections for key in figures["best"]}
    terms = {metric.label: metric.definition for key, metric in METRICS.items() if key in used} | READING_AIDS
    return Part("How to read the figures", [_term_table(terms)])


def _term_table(terms: Mapping[str, str]) -> Table:
    return Table([], [(term, Cell(text, style="prose")) for term, text in terms.items()])


def _language(code: str) -> str:
    return LANGUAGES.get(code, code)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _share(share: float) -> str:
    """Never rounded to none or all: `0%` invented must mean that nothing was."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"


def _p(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def _describe_records(figures: Figures) -> str:
    records, referenced = figures["records"], figures["with_references"]
    facts = [f"{_count(records, 'record')} with {figures['input']}", ", ".join(map(_language, figures["languages"]))]
    if referenced < records:
        facts.append(f"scores against references cover {referenced:,} of them" if referenced else "no references")
    if figures["malformed"]:
        facts.append(f"{figures['malformed']:,} malformed")
    if figures["lowercase"]:
        facts.append("scored in lower case")
    return " · ".join(facts)


def _verdict(figures: Figures) -> str:
    key = figures["main_metric"]
    metric, scores = METRICS[key], figures["scores"]
    best, *others = _ranked(figures)
    score = f"{metric.label} {scores[best][key]['value']:{metric.format}}"
    if not others:
        return f"{best} scores {score}."
    second = scores[others[0]][key]
    if second["value"] == scores[best][key]["value"]:
        return f"{best} and {others[0]} share the lead with {score}."
    significance = "significant" if second["p"] < LEVEL else "not significant"
    return (
        f"{best} leads with {score}. Next is {others[0]} with {second['value']:{metric.format}}; "
        f"the difference is {significance} ({_p(second['p'])})."
    )


def _summary(figures: Figures, name: str) -> str:
    system, invented = figures["systems"][name], figures["scores"][name]["invented"]["value"]
    return (
        f"{name} has a title for {_share(system['coverage'])} of the records; {_share(system['flagged'])} are "
        f"flagged, and {_share(invented)} hold a word that the input doesn’t support."
    )


def _ranked(figures: Figures) -> list[str]:
    """The systems that compete, best first where there are references."""
    key = figures["main_metric"]
    names = [name for name, system in figures["systems"].items() if system["role"] == "system"]
    if figures["with_references"]:
        names.sort(key=lambda name: (name != figures["best"][key], -figures["scores"][name][key]["value"]))
    return names


def _colours(figures: Figures) -> dict[str, str]:
    """The systems that get a line in the plots, with one colour throughout."""
    return plots.palette(_ranked(figures)[: len(plots.PALETTE)])


def _scores(figures: Figures) -> Iterator[Block]:
    yield _score_table(figures, figures)
    yield from _differences(figures, figures)
    if figures["with_references"]:
        yield Row(list(_score_plots(figures)))
        yield Folded("BLEU-2 by set size", [_size_table(figures)])
        yield from _publishing_table(figures)
        signatures = {METRICS[key].label: signature for key, signature in figures["signatures"].items()}
        yield Folded("sacreBLEU signatures", [_term_table(signatures)])
    for language, group in figures["by_language"].items():
        yield Heading(f"{_language(language)} · {_count(group['records'], 'record')}")
        yield _score_table(figures, group) if group["scores"] else Text("No system writes this language.")
        yield from _differences(figures, group)


def _name_cell(figures: Figures, name: str) -> Cell:
    aside = ASIDES.get(figures["systems"][name]["role"], "")
    return Cell(name, aside, "aside" if aside else "")


def _score_table(figures: Figures, group: Figures) -> Table:
    keys = [key for key in METRICS if any(key in scores for scores in group["scores"].values())]
    header = [Cell(METRICS[key].label, METRICS[key].scale.replace(" to ", "\xa0to\xa0")) for key in keys]
    rows = [
        [_name_cell(figures, name), *(_score_cell(figures, group, name, key) for key in keys)]
        for name in group["scores"]
    ]
    return Table(["System", *header], rows)


def _score_cell(figures: Figures, group: Figures, name: str, key: str) -> Cell:
    score, spec = group["scores"][name].get(key), METRICS[key].format
    if score is None:
        return Cell("–")
    value = _share(score["value"]) if spec.endswith("%") else format(score["value"], spec)
    low, high = format(score["low"], spec), format(score["high"], spec)
    interval = "" if low == high else f"{low.removesuffix('%')}–{high}"
    if figures["systems"][name]["role"] != "system":
        return Cell(value, interval, "aside")
    if len(_ranked(figures)) == 1:
        return Cell(value, interval)
    best = group["best"][key]
    if score["value"] == group["scores"][best][key]["value"]:
        return Cell(value, interval, "best")
    return Cell(value, interval, "tied" if score["p"] >= LEVEL else "", f"{_p(score['p'])} against {best}")


def _differences(figures: Figures, group: Figures) -> Iterator[Block]:
    if not group["comparisons"]:
        return
    metric, names = METRICS[figures["main_metric"]], list(group["scores"])
    cells = {}
    for pair in group["comparisons"]:
        for row, column, sign in ((pair["first"], pair["second"], 1), (pair["second"], pair["first"], -1)):
            value = sign * pair["value"]
            low, high = sorted((sign * pair["low"], sign * pair["high"]))
            style = "" if pair["p"] >= LEVEL else "tied" if value > 0 else "worse"
            hint = f"{low:+z{metric.format}} to {high:+z{metric.format}}"
            cells[row, column] = Cell(f"{value:+z{metric.format}}", _p(pair["p"]), style, hint)
    rows = [[row, *(cells.get((row, column), "") for column in names)] for row in names]
    caption = f"The row’s {metric.label} minus the column’s. Coloured where p < {LEVEL}, each pair tested alone."
    yield Folded(f"Paired differences in {metric.label}", [Table(["", *names], rows, caption)])


def _score_plots(figures: Figures) -> Iterator[Plot]:
    key = figures["main_metric"]
    metric, groups = METRICS[key], figures["by_language"] or {"": figures}
    series = {
        _language(language): {
            name: (scores[key]["value"], scores[key]["low"], scores[key]["high"])
            for name, scores in group["scores"].items()
        }
        for language, group in groups.items()
        if group["with_references"]
    }
    title = f"{metric.label} by language" if len(groups) > 1 else f"{metric.label} by system"
    yield plots.interval_plot(title, series, f"{metric.label} ({metric.scale})", caption="With 95% intervals.")

    bleu2 = f"BLEU-2 ({METRICS['bleu2'].scale})"
    colours = _colours(figures)
    caption = f"Only systems among the best {len(colours)}." if len(colours) < len(_ranked(figures)) else ""
    colours |= {name: plots.GREY for name, system in figures["systems"].items() if system["role"] == "oracle"}
    sizes = {size: group for size, group in figures["by_size"].items() if group["with_references"]}
    if len(sizes) > 1:
        lines = {
            name: {size: group["scores"][name]["bleu2"]["value"] for size, group in sizes.items()} for name in colours
        }
        yield plots.line_plot("BLEU-2 by set size", lines, _size_name(figures), bleu2, caption=caption, colours=colours)

    curves = {
        name: {point["share"]: point["bleu2"] for point in curve}
        for name in colours
        if (curve := figures["systems"][name].get("publishing"))
    }
    if curves:
        title, x_label = "Quality against the share published", "Share published, surest first"
        yield plots.line_plot(title, curves, x_label, bleu2, caption=caption, colours=colours, percent="x")


def _size_name(figures: Figures) -> str:
    return "Listings in the set" if figures["input"] == "listings" else "Slot values in the record"


def _size_table(figures: Figures) -> Table:
    groups = figures["by_size"]
    header = [Cell(size, _count(group["with_references"], "record")) for size, group in groups.items()]
    rows = [
        [_name_cell(figures, name), *(_score_cell(figures, group, name, "bleu2") for group in groups.values())]
        for name in figures["scores"]
    ]
    return Table([_size_name(figures), *header], rows)


def _publishing_table(figures: Figures) -> Iterator[Block]:
    def cell(point: Figures) -> Cell:
        lowest = point["lowest_confidence"]
        return Cell(f"{point['bleu2']:.3f}", "" if lowest is None else f"confidence ≥ {lowest:.2f}")

    rows = [
        [name, *(cell(point) for point in system["publishing"] if point["share"] in PUBLISHED_SHARES)]
        for name, system in figures["systems"].items()
        if system.get("publishing")
    ]
    if rows:
        header = ["Share published", *(f"{share:.0%}" for share in PUBLISHED_SHARES)]
        yield Folded("BLEU-2 of the surest titles", [Table(header, rows)])


def _profile(figures: Figures) -> Iterator[Block]:
    """What can be said of the titles without references."""
    systems = {name: system for name, system in figures["systems"].items() if system["role"] == "system"}
    header = [
        Cell("System"),
        Cell("Coverage", "have a title"),
        Cell("Flagged", "for a look"),
        Cell("Duplicates", "share a title"),
        Cell("Length", "median, range"),
        Cell("Confidence", "median, quartiles"),
        Cell("Flags", style="prose"),
    ]
    yield Heading("Coverage, flags and lengths")
    yield Table(header, [[name, *_profile_cells(system)] for name, system in systems.items()])
    yield Row(list(_profile_plots(figures)))
    repeated = [
        [name, Cell(title, style="prose"), f"{count:,}"]
        for name, system in systems.items()
        for title, count in system["most_repeated"].items()
    ]
    if repeated:
        yield Folded("The most repeated titles", [Table(["System", Cell("Title", style="prose"), "Records"], repeated)])


def _profile_cells(system: Figures) -> Iterator[Cell | str]:
    length, confidence = system["length"], system["confidence"]
    yield from (_share(system[key]) for key in ("coverage", "flagged", "duplicated"))
    yield Cell(f"{length['median']:.0f}", f"{length['min']:.0f}–{length['max']:.0f}") if length else "–"
    yield Cell(f"{confidence['median']:.2f}", f"{confidence['q1']:.2f}–{confidence['q3']:.2f}") if confidence else "–"
    yield Cell(", ".join(f"{flag} ({count:,})" for flag, count in system["flags"].items()) or "–", style="prose")


def _profile_plots(figures: Figures) -> Iterator[Plot]:
    colours = _colours(figures)
    for key, title, x_label in (("length", "Lengths", "Characters"), ("confidence", "Confidence", "Confidence")):
        spreads = {name: spread for name in colours if (spread := figures["systems"][name][key])}
        if spreads:
            width = next(iter(spreads.values()))["bin_width"]
            used = int(max(spread["max"] for spread in spreads.values()) / width) + 2 if key == "length" else None
            counts = {name: spread["histogram"][:used] for name, spread in spreads.items()}
            overflows = any(spread["max"] > width * len(spread["histogram"]) for spread in spreads.values())
            caption = "The last bar holds all that is longer." if overflows else ""
            yield plots.histogram_plot(title, counts, width, x_label, caption=caption, colours=colours)
