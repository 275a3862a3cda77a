"""Run every experiment, and write them up as one page."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.errors import UserError
from titlegen import registry
from titlegen.evaluation.page import Cell, Part, Table, Text, write_page
from titlegen.listings.thesis.study import decoding, listing_sets, rescoring
from titlegen.listings.thesis.study.findings import Findings, estimate_cell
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
    """The `thesis` recipe's study. It writes `report.html` and `report.json` in `out`."""
    settings = StudySettings.from_layers(layer)
    for name, changes in [("gsd", settings.system), *settings.benchmarks.items()]:
        if "listings" not in registry.create(name, changes).kinds:  # this also refuses mistyped names and settings
            raise UserError(f"benchmarks: {name} does not read listings; choose a system that does")
    found = []
    with TemporaryDirectory(prefix="titlegen-") as scratch:
        lab = Lab(inputs, settings, shared, out, Path(scratch))
        for number, experiment in enumerate(EXPERIMENTS, 1):
            log.info(f"-- experiment {number} of {len(EXPERIMENTS)}: {experiment.__name__.replace('_', ' ')}")
            if findings := experiment(lab):
                found.append(findings)
        sets = {"train": len(lab.data.train), "dev": len(lab.data.dev), "test": len(lab.test)}
    figures = {
        "settings": settings.model_dump(),
        "sets": sets,
        "claims": [{"section": each.section} | claim.figures() for each in found for claim in each.claims],
        "experiments": {each.heading: each.figures for each in found},
    }
    parts = [Part(f"{each.section} {each.heading}", each.blocks, each.note) for each in found]
    write_page([_summary(found, sets, settings), *parts], figures, out / "report.html", settings.title)


def _summary(found: Sequence[Findings], sets: Mapping[str, int], settings: StudySettings) -> Part:
    method = (
        f"The experiments of Chang 2018, chapter 5, under its section numbers. The systems learned from "
        f"{sets['train']:,} sets of {settings.smallest_set} to {settings.largest_set} listings, made their choices on "
        f"{sets['dev']:,} such sets, and are scored on {sets['test']:,} test sets of any size. BLEU-2 is the mean "
        "sentence score, from 0 to 1. Small print is the 95% bootstrap interval; gaps are paired."
    )
    rows: list[list[Cell | str]] = [
        [
            Cell(claim.text, each.section, "prose"),
            claim.thesis,
            estimate_cell(claim.gap, "+.3f"),
            Cell(claim.verdict, style=VERDICT_STYLES[claim.verdict]),
        ]
        for each in found
        for claim in each.claims
    ]
    caption = (
        "A verdict needs p < 0.05, with no correction for the number of claims. A claim that nothing changes holds "
        "where no gap is found, so read its interval."
    )
    table = Table(["Claim", "Gap in the thesis", "Gap here", "Verdict"], rows, caption)
    return Part("Which findings hold", [Text(method), table], settings.note)
