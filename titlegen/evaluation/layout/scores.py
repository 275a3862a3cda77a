"""The scores as a verdict and tables."""

from collections.abc import Iterable, Iterator

from titlegen.evaluation.checklist import FAULTS
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.layout.common import counted, language_name, p_text, percent, ranked, term_table
from titlegen.evaluation.layout.score_plots import score_plots, size_name
from titlegen.evaluation.metrics import METRICS
from titlegen.evaluation.page import Block, Cell, Folded, Heading, Row, Table, Text
from titlegen.evaluation.significance import LEVEL

ASIDES = {"oracle": "the best listing of each set", "suggestions": "first suggestion accepted"}
GREEN = f"Green marks the best system, in bold, and those that a paired bootstrap cannot tell from it (p ≥ {LEVEL})."
PUBLISHED_SHARES = (0.25, 0.5, 0.75, 1.0)
CHECKLIST_ONLY = [fault for fault in FAULTS if fault != "invented"]
MAIN_COLUMNS = [key for key in METRICS if key not in CHECKLIST_ONLY]
FAULTLESS = {"invented": 0, "omitted": 0, "brand_kept": 1}  # the scores that need no reference


def against_references(figures: Figures) -> Iterator[Block]:
    yield Text(_verdict(figures) + _checklist_verdict(figures), "lead")
    yield _score_table(figures, figures, MAIN_COLUMNS, GREEN)
    yield from _differences(figures, figures)
    yield Row(list(score_plots(figures)))
    if sum(bool(group["with_references"]) for group in figures["by_size"].values()) > 1:
        yield Folded("BLEU-2 by set size", [_size_table(figures)])
    yield from _publishing_table(figures)
    signatures = {METRICS[key].label: signature for key, signature in figures["signatures"].items()}
    yield Folded("sacreBLEU signatures", [term_table(signatures)])
    if "publishable" in figures["best"]:
        yield Heading("What the checklist finds")
        yield _checklist_table(figures)
    yield from _by_language(figures)


def against_the_input(figures: Figures) -> Iterator[Block]:
    """Nothing where no title has a fault, which the first screen says."""
    if any(score["value"] != FAULTLESS[key] for scores in figures["scores"].values() for key, score in scores.items()):
        yield Heading("Faithfulness to the input")
        yield _score_table(figures, figures, MAIN_COLUMNS, GREEN)
        yield from _by_language(figures)


def _by_language(figures: Figures) -> Iterator[Block]:
    for language, group in figures["by_language"].items():
        yield Heading(f"{language_name(language)} · {counted(group['records'], 'record')}")
        yield _score_table(figures, group, MAIN_COLUMNS) if group["scores"] else Text("No system writes this language.")
        yield from _differences(figures, group)


def _checklist_verdict(figures: Figures) -> str:
    if not (best := figures["best"].get("publishable")):
        return ""
    share = percent(figures["scores"][best]["publishable"]["value"])
    whose = (
        f"{best}’s titles are publishable, and no system has more"
        if len(ranked(figures)) > 1
        else "its titles are publishable"
    )
    return f" By the checklist, {share} of {whose}."


def _checklist_table(figures: Figures) -> Table:
    table = _score_table(figures, figures, ["publishable", *CHECKLIST_ONLY])
    halves = [system.get("publishable_confident_half") for system in figures["systems"].values()]
    if all(half is None for half in halves):
        return table
    cells = ["–" if half is None else percent(half) for half in halves]
    rows = [[*row[:2], cell, *row[2:]] for row, cell in zip(table.rows, cells, strict=True)]
    return Table([*table.header[:2], Cell("Surer half", "publishable"), *table.header[2:]], rows)


def _verdict(figures: Figures) -> str:
    key = figures["main_metric"]
    metric, scores = METRICS[key], figures["scores"]
    best, *others = ranked(figures)
    score = f"{metric.label} {scores[best][key]['value']:{metric.format}}"
    if not others:
        return f"{best} scores {score}."
    second = scores[others[0]][key]
    if second["value"] == scores[best][key]["value"]:
        return f"{best} and {others[0]} share the lead with {score}."
    significance = "significant" if second["p"] < LEVEL else "not significant"
    return (
        f"{best} leads with {score}. Next is {others[0]} with {second['value']:{metric.format}}; "
        f"the difference is {significance} ({p_text(second['p'])})."
    )


def _name_cell(figures: Figures, name: str) -> Cell:
    aside = ASIDES.get(figures["systems"][name]["role"], "")
    return Cell(name, aside, "aside" if aside else "")


def _score_table(figures: Figures, group: Figures, columns: Iterable[str], key_to_colours: str = "") -> Table:
    keys = [key for key in columns if any(key in scores for scores in group["scores"].values())]
    header = [Cell(METRICS[key].label, METRICS[key].scale.replace(" to ", "\xa0to\xa0")) for key in keys]
    rows = [
        [_name_cell(figures, name), *(_score_cell(figures, group, name, key) for key in keys)]
        for name in group["scores"]
    ]
    return Table(["System", *header], rows, key_to_colours if len(ranked(figures)) > 1 else "")


def _score_cell(figures: Figures, group: Figures, name: str, key: str) -> Cell:
    score, spec = group["scores"][name].get(key), METRICS[key].format
    if score is None:
        return Cell("–")
    value = percent(score["value"]) if spec.endswith("%") else format(score["value"], spec)
    low, high = format(score["low"], spec), format(score["high"], spec)
    interval = "" if low == high else f"{low.removesuffix('%')}–{high}"
    if figures["systems"][name]["role"] != "system":
        return Cell(value, interval, "aside")
    if len(ranked(figures)) == 1:
        return Cell(value, interval)
    best = group["best"][key]
    if score["value"] == group["scores"][best][key]["value"]:
        return Cell(value, interval, "best")
    return Cell(value, interval, "tied" if score["p"] >= LEVEL else "", f"{p_text(score['p'])} against {best}")


def _differences(figures: Figures, group: Figures) -> Iterator[Block]:
    if not group["comparisons"]:
        return
    metric, names = METRICS[figures["main_metric"]], list(group["scores"])
    cells = {}
    for pair in group["comparisons"]:
        for row, column, sign in ((pair["first"], pair["second"], 1), (pair["second"], pair["first"], -1)):
            value = sign * pair["value"]
            low, high = sorted((sign * pair["low"], sign * pair["high"]))
            style = "" if pair["p"] >= LEVEL else "better" if value > 0 else "worse"
            hint = f"{low:+z{metric.format}} to {high:+z{metric.format}}"
            cells[row, column] = Cell(f"{value:+z{metric.format}}", p_text(pair["p"]), style, hint)
    rows = [[row, *(cells.get((row, column), "") for column in names)] for row in names]
    caption = (
        f"The row’s {metric.label} minus the column’s: blue where the row is significantly better (p < {LEVEL}), "
        "red where it is significantly worse. Each pair is tested alone."
    )
    yield Folded(f"Paired differences in {metric.label}", [Table(["", *names], rows, caption)])


def _size_table(figures: Figures) -> Table:
    groups = figures["by_size"]
    header = [Cell(size, counted(group["with_references"], "record")) for size, group in groups.items()]
    rows = [
        [_name_cell(figures, name), *(_score_cell(figures, group, name, "bleu2") for group in groups.values())]
        for name in figures["scores"]
    ]
    return Table([size_name(figures), *header], rows)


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
