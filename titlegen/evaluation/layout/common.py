"""Wording and order that all parts of the page share."""

from collections.abc import Mapping

from data_prep.languages import KNOWN
from titlegen.evaluation import plots
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.page import Cell, Table

LANGUAGES = {code: language.name for code, language in KNOWN.items()} | {"unknown": "No language given"}


def language_name(code: str) -> str:
    return LANGUAGES.get(code, code)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Never rounded to none or all: `0%` invented must mean that nothing was."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"


def p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def ranked(figures: Figures) -> list[str]:
    """The systems that compete, best first where there are references."""
    key = figures["main_metric"]
    names = [name for name, system in figures["systems"].items() if system["role"] == "system"]
    if figures["with_references"]:
        names.sort(key=lambda name: (name != figures["best"][key], -figures["scores"][name][key]["value"]))
    return names


def line_colours(figures: Figures) -> dict[str, str]:
    """The systems that get a line in the plots, with one colour throughout."""
    return plots.palette(ranked(figures)[: len(plots.PALETTE)])


def term_table(terms: Mapping[str, str]) -> Table:
    return Table([], [(term, Cell(text, style="prose")) for term, text in terms.items()])
