"""Run every experiment, and write them up as one page."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory
from typing import Any

from data_prep.errors import UserError
from data_prep.settings import flatten
from titlegen.evaluation.page import Cell, Part, Table, Text, write_page
from titlegen.generation.workers import is_main_process
from titlegen.listings.thesis.settings import PAPER
from titlegen.listings.thesis.study import decoding, listing_sets, rescoring
from titlegen.listings.thesis.study.findings import Claim, Findings, estimate_cell
from titlegen.listings.thesis.study.lab import Lab, Layer, StudySettings

log = logging.getLogger("titlegen")

# Each returns None where the data has nothing for it.
EXPERIMENTS = (
    decoding.estimators,
    decoding.thresholds,
    decoding.positions,
    decoding.lengths,
    decoding.feature_importance,
    listing_sets.preselection,
    decoding.reduction,
    rescoring.neighbours,
    rescoring.rescorers,
    listing_sets.larger_sets,
    listing_sets.filtering,
    rescoring.other_language,
    rescoring.benchmarks,
    listing_sets.references_removed,
    rescoring.candidates,
    rescoring.categories,
)
VERDICT_STYLES = {"holds": "best", "not shown": "aside", "reversed": "worse", "fails": "worse"}


def write_chapter(inputs: Mapping[str, Sequence[Path]], layer: Layer, shared: Path, out: Path) -> None:
    """The `thesis` recipe's study. It writes `report.html` and `report.json` in `out`.

    Under `accelerate launch`, every process runs every experiment, and they train each network together.
    """
    settings = StudySettings.from_layers(layer)
    for name, changes in [("gsd", settings.system), *map(settings.benchmark, settings.benchmarks)]:
        if "listings" not in settings.create(name, changes).kinds:  # this also refuses mistyped names and settings
            raise UserError(f"benchmarks: {name} does not read listings; choose a system that does")
    runs = []
    for repeat in range(settings.seeds):
        with TemporaryDirectory(prefix="titlegen-") as scratch:
            lab = Lab(inputs, settings, shared, out, Path(scratch), repeat)
            runs.append(list(_findings(lab)))
            sets = {"train": len(lab.data.train), "dev": len(lab.data.dev), "test": len(lab.test)}
    if not is_main_process():
        return
    found = runs[0]
    sections = [each.section for each in found for _ in each.claims]
    claims = list(zip(*([claim for each in run for claim in each.claims] for run in runs), strict=True))  # by seed
    figures = {
        "settings": settings.model_dump(),
        "sets": sets,
        "departures": _departures(settings),
        "claims": [
            {"section": section, **seeds[0].figures(), "gap_by_seed": [claim.gap.value for claim in seeds]}
            for section, seeds in zip(sections, claims, strict=True)
        ],
        "experiments": {each.heading: each.figures for each in found},
    }
    parts = [Part(f"{each.section} {each.heading}", each.blocks, each.note) for each in found]
    summary = Part("Which findings hold", [*_method(sets, settings), _verdicts(sections, claims)], settings.note)
    write_page([summary, *parts], figures, out / "report.html", settings.title)


def _findings(lab: Lab) -> Iterator[Findings]:
    for number, experiment in enumerate(EXPERIMENTS, 1):
        log.info(f"-- experiment {number} of {len(EXPERIMENTS)}: {experiment.__name__.replace('_', ' ')}")
        if findings := experiment(lab):
            yield findings


def _departures(settings: StudySettings) -> dict[str, Any]:
    """This run's value of each setting that the thesis states otherwise."""
    used = flatten(settings.create("gsd", settings.system).settings.model_dump())
    return {key: used[key] for key, value in flatten(PAPER).items() if used[key] != value}


def _method(sets: Mapping[str, int], settings: StudySettings) -> Iterator[Text]:
    yield Text(
        f"The experiments of Chang 2018, chapter 5, under its section numbers. The systems learned from "
        f"{sets['train']:,} sets of {settings.smallest_set} to {settings.largest_set} listings, made their choices on "
        f"{sets['dev']:,} such sets, and are scored on {sets['test']:,} test sets of any size. BLEU-2 is the mean "
        "sentence score, from 0 to 1. Small print is the 95% bootstrap interval; gaps are paired."
    )
    departures = ", ".join(f"{key}={value}" for key, value in _departures(settings).items())
    told = f"These settings are not the thesis’s: {departures}." if departures else "The settings are the thesis’s."
    yield Text(f"The thesis’s data is private, so every verdict rests on other data. {told}")


def _verdicts(sections: Sequence[str], claims: Sequence[Sequence[Claim]]) -> Table:
    rows: list[list[Cell | str]] = []
    for section, (first, *others) in zip(sections, claims, strict=True):
        verdict = Cell(first.verdict, style=VERDICT_STYLES[first.verdict])
        row: list[Cell | str] = [
            Cell(first.text, section, "prose"),
            first.thesis,
            estimate_cell(first.gap, "+.3f"),
            verdict,
        ]
        if others:
            gaps = [claim.gap.value for claim in (first, *others)]
            row.append(
                Cell(f"{mean(gaps):+.3f} ± {stdev(gaps):.3f}", ", ".join(claim.verdict for claim in (first, *others)))
            )
        rows.append([*row, Cell(first.differs, style="prose")])
    caption = (
        "A verdict needs p < 0.05, with no correction for the number of claims. A claim that nothing changes holds "
        "where no gap is found, so read its interval."
    )
    over_seeds = [f"Mean and standard deviation of {len(claims[0])} seeds"] if len(claims[0]) > 1 else []
    return Table(["Claim", "Gap in the thesis", "Gap here", "Verdict", *over_seeds, "What else differs"], rows, caption)
