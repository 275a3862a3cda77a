"""The report: any systems' titles compared in one self-contained page, with the same figures as JSON beside it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import write_rows
from data_prep.records import Record
from data_prep.text.grounding import Source, ground
from titlegen import model_folder
from titlegen.evaluation.curves import curve_blocks, seed_blocks, seed_figures
from titlegen.evaluation.descriptions import describe
from titlegen.evaluation.examples import collect_examples
from titlegen.evaluation.figures import Figures, section_figures
from titlegen.evaluation.layout.glossary import glossary
from titlegen.evaluation.layout.section import section_blocks
from titlegen.evaluation.outputs import read_titles
from titlegen.evaluation.page import Part, figures_path, refuse_foreign_figures, write_page
from titlegen.evaluation.scored import score, with_fixed_text
from titlegen.host import host_state_kept
from titlegen.system import Title

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Section:
    """One set of records, and each system's file of titles for them."""

    name: str
    records: Sequence[Record]
    outputs: Mapping[str, Path]
    note: str = ""  # shown under the heading, such as the data's credit
    lowercase: bool = False  # for BLEU, chrF1 and TER
    systems: Mapping[str, str] = field(default_factory=dict)  # which system wrote an output that has another name
    models: Mapping[str, Path] = field(default_factory=dict)  # the folder behind an output, for its curves
    other_seeds: Mapping[str, Sequence[Path]] = field(default_factory=dict)  # an output's further runs


@host_state_kept()
def write_report(
    sections: Sequence[Section], out: Path, title: str = "Title report", provenance: Path | None = None
) -> Figures:
    """Write the page and its JSON, and return the figures. `provenance` gets the sources of every title's words."""
    refuse_overwriting([path for section in sections for path in section.outputs.values()], out, provenance)
    titles = [_read_outputs(section) for section in sections]  # all first, so that a bad file is refused at once
    parts: list[Part] = []
    report: Figures = {"format": FORMAT_VERSION, "title": title, "sections": []}
    for number, (section, outputs) in enumerate(zip(sections, titles, strict=True), 1):
        scored = score(section.records, outputs, section.lowercase)
        figures: Figures = {"name": section.name, "note": section.note, "lowercase": section.lowercase}
        figures |= section_figures(scored)
        figures |= _training_figures(section, outputs)
        report["sections"].append(figures)
        files = {name: Path(path).name for name, path in section.outputs.items()}
        kinds = {name: describe(section.systems.get(name, name), file) for name, file in files.items()}
        examples = collect_examples(scored, number, kinds, list(files.values()))
        blocks = list(section_blocks(figures, kinds, examples))
        before_examples = blocks.index(examples)
        blocks[before_examples:before_examples] = [*seed_blocks(figures["seeds"]), *curve_blocks(figures["curves"])]
        parts.append(Part(section.name, blocks, section.note, has_search=True))
    write_page([*parts, *glossary(parts)], report, out, title)
    if provenance:
        write_rows((row for pair in zip(sections, titles, strict=True) for row in _provenance(*pair)), provenance)
    return report


def refuse_overwriting(inputs: Iterable[Path], out: Path, provenance: Path | None = None) -> None:
    written = [path for path in (out, figures_path(out), provenance) if path]
    for path in inputs:
        if path.exists() and any(target.exists() and target.samefile(path) for target in written):
            raise UserError(f"{path}: the report would overwrite this input; choose another name for what it writes")
    if provenance and provenance.suffix != ".jsonl":
        raise UserError(f"{provenance}: provenance is written as JSON Lines; give it a name that ends in .jsonl")
    refuse_foreign_figures(out)


def _read_outputs(section: Section) -> dict[str, list[Title]]:
    if not any(record.kind for record in section.records):
        raise UserError(f"{section.name}: has no record with `listings` or `slots`; test on the systems' input file")
    if not section.outputs:
        raise UserError(f"{section.name}: has no output to report on; name at least one")
    return {name: read_titles(Path(path), section.records) for name, path in section.outputs.items()}


def _training_figures(section: Section, outputs: Mapping[str, list[Title]]) -> Figures:
    runs = {
        name: [outputs[name], *(read_titles(Path(path), section.records) for path in paths)]
        for name, paths in section.other_seeds.items()
    }
    return {
        "seeds": {name: seed_figures(section.records, titles, section.lowercase) for name, titles in runs.items()},
        "curves": {name: found for name, path in section.models.items() if (found := model_folder.curves(Path(path)))},
    }


def _provenance(section: Section, outputs: Mapping[str, Sequence[Title]]) -> Iterator[dict[str, Any]]:
    def shown(source: Source) -> Source:
        return source + 1 if isinstance(source, int) else source

    for index, record in enumerate(with_fixed_text(section.records, outputs)):
        grounding = ground(record)
        for system, titles in outputs.items():
            text = titles[index].text
            words = [
                {"word": origin.word, "supported": origin.supported, "from": list(map(shown, origin.sources))}
                for origin in grounding.trace(text)
            ]
            yield {"section": section.name, "id": record.id, "system": system, "title": text, "words": words}
