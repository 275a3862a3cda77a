"""Plots of the scores: by language, by set size, and against the share published."""

from collections.abc import Iterator

from titlegen.evaluation import plots
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.layout.common import language_name, line_colours, ranked
from titlegen.evaluation.metrics import METRICS
from titlegen.evaluation.page import Plot


def score_plots(figures: Figures) -> Iterator[Plot]:
    key = figures["main_metric"]
    metric, groups = METRICS[key], figures["by_language"] or {"": figures}
    series = {
        language_name(language): {
            name: (scores[key]["value"], scores[key]["low"], scores[key]["high"])
            for name, scores in group["scores"].items()
        }
        for language, group in groups.items()
        if group["with_references"]
    }
    title = f"{metric.label} by language" if len(groups) > 1 else f"{metric.label} by system"
    yield plots.interval_plot(title, series, f"{metric.label} ({metric.scale})", caption="With 95% intervals.")

    bleu2 = f"BLEU-2 ({METRICS['bleu2'].scale})"
    colours = line_colours(figures)
    caption = f"Only systems among the best {len(colours)}." if len(colours) < len(ranked(figures)) else ""
    colours |= {name: plots.GREY for name, system in figures["systems"].items() if system["role"] == "oracle"}
    sizes = {size: group for size, group in figures["by_size"].items() if group["with_references"]}
    if len(sizes) > 1:
        lines = {
            name: {size: group["scores"][name]["bleu2"]["value"] for size, group in sizes.items()} for name in colours
        }
        yield plots.line_plot("BLEU-2 by set size", lines, size_name(figures), bleu2, caption=caption, colours=colours)

    key = "publishable" if "publishable" in figures["best"] else "bleu2"
    curves = {
        name: {point["share"]: point[key] for point in curve if point[key] is not None}
        for name in colours
        if (curve := figures["systems"][name].get("publishing"))
    }
    if curves:
        title, x_label = "Quality against the share published", "Share published, surest first"
        y_label, percent = (bleu2, "x") if key == "bleu2" else ("Publishable, by the checklist", "xy")
        yield plots.line_plot(title, curves, x_label, y_label, caption=caption, colours=colours, percent=percent)


def size_name(figures: Figures) -> str:
    return "Listings in the set" if figures["input"] == "listings" else "Slot values in the record"
