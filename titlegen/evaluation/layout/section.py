"""What a section shows, and in which order."""

from collections.abc import Iterator, Mapping

from titlegen.evaluation.descriptions import Description
from titlegen.evaluation.examples import Examples
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.layout import scores
from titlegen.evaluation.layout.common import counted, language_name
from titlegen.evaluation.layout.profile import profile
from titlegen.evaluation.layout.readiness import readiness
from titlegen.evaluation.page import Block, Cell, Heading, Table, Text


def section_blocks(figures: Figures, kinds: Mapping[str, Description], examples: Examples) -> Iterator[Block]:
    """Whoever compares systems on references gets the scores first. Anyone else gets what to do with the titles."""
    yield Text(_describe_records(figures), "small")
    if not figures["with_references"]:
        yield from (*readiness(figures, examples), *_systems(kinds), examples)
        yield from (*scores.against_the_input(figures), *profile(figures))
    elif len(kinds) == 1:
        yield from (*readiness(figures, examples), *_systems(kinds))
        yield from (Heading("Scores"), *scores.against_references(figures), *profile(figures), examples)
    else:
        yield from (*scores.against_references(figures), *_systems(kinds))
        yield from (Heading("What can be published"), *readiness(figures, examples), *profile(figures), examples)


def _systems(kinds: Mapping[str, Description]) -> Iterator[Block]:
    if len(kinds) == 1:
        yield from (Text(kind.of(name), "small") for name, kind in kinds.items())
    else:
        rows = [[Cell(name, kind.family), Cell(kind.text, style="prose")] for name, kind in kinds.items()]
        yield Heading("The systems")
        yield Table([], rows)


def _describe_records(figures: Figures) -> str:
    records, referenced = figures["records"], figures["with_references"]
    facts = [
        f"{counted(records, 'record')} with {figures['input']}",
        ", ".join(map(language_name, figures["languages"])),
    ]
    if referenced < records:
        facts.append(f"scores against references cover {referenced:,} of them" if referenced else "no references")
    if figures["malformed"]:
        facts.append(f"{figures['malformed']:,} malformed")
    if figures["lowercase"]:
        facts.append("scored in lower case")
    return " · ".join(facts)
