"""An editor's first screen: how many titles can be published, how many need a look and why, with links to them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from titlegen.evaluation.examples import Examples
from titlegen.evaluation.figures import Figures
from titlegen.evaluation.layout.common import counted, percent
from titlegen.evaluation.page import Block, Cell, Table, Text, Tiles
from titlegen.flags import CONFIDENCE, can_be_published, meaning

RULE = "A title needs a look if it is missing, or has a flag that would keep it out of a product feed."


def readiness(figures: Figures, examples: Examples) -> Iterator[Block]:
    systems = {name: system for name, system in figures["systems"].items() if system["role"] == "system"}
    if len(systems) == 1:
        yield from _one_system(figures, next(iter(systems)), examples)
    else:
        yield _several_systems(figures["records"], systems, examples)
    for name, system in systems.items():
        if "changed" in system:
            whose = f" by {name}" if len(systems) > 1 else ""
            text = f"Changed{whose}: {system['changed']:,} of {counted(figures['records'], 'title')}"
            yield Text(text, "lead", examples.link(view="changed", system=name))
    flags = sum((Counter(system["flags"]) for system in systems.values()), Counter())
    for heading, is_harmless in (("Why they need a look", False), ("Flagged, but can be published", True)):
        rows = [
            [
                Cell(flag),
                Cell(_flag_counts(systems, flag), style="counts", link=examples.link(flag=flag)),
                Cell(meaning(flag), style="prose"),
            ]
            for flag, _ in flags.most_common()
            if can_be_published("a title", [flag]) == is_harmless
        ]
        if rows:
            yield Table([heading, "", ""], rows, style="reasons")
    if any(system["confidence"] for system in systems.values()):
        yield Text(CONFIDENCE, "small")
    if not figures["with_references"] or len(systems) == 1:
        yield from _invented(figures, list(systems), examples)


def _one_system(figures: Figures, name: str, examples: Examples) -> Iterator[Block]:
    system, records = figures["systems"][name], figures["records"]
    ready = system["ready"]
    yield Tiles(
        [
            Cell(f"{ready:,}", "can be published", "ready", link=examples.link(view="ready")),
            Cell(
                f"{records - ready:,}",
                "needs a look first" if records - ready == 1 else "need a look first",
                "look" if records > ready else "",
                link=examples.link(view="look"),
            ),
        ]
    )
    caution = "" if system["flags"] else " This system raised no flag, which doesn’t show that its titles are good."
    yield Text(RULE + caution, "small")


def _several_systems(records: int, systems: Mapping[str, Figures], examples: Examples) -> Table:
    rows = [
        [
            Cell(name),
            Cell(f"{system['ready']:,}", link=examples.link(view="ready", system=name)),
            Cell(f"{records - system['ready']:,}", link=examples.link(view="look", system=name)),
        ]
        for name, system in systems.items()
    ]
    caption = f"{RULE} These counts don’t rank the systems: one that raises no flags passes every title."
    return Table(["System", "Can be published", "Need a look"], rows, caption)


def _flag_counts(systems: Mapping[str, Figures], flag: str) -> str:
    counts = {name: system["flags"][flag] for name, system in systems.items() if flag in system["flags"]}
    if len(systems) == 1:
        return counted(sum(counts.values()), "title")
    return ", ".join(f"{count:,}\xa0from {name}" for name, count in counts.items())


def _invented(figures: Figures, names: list[str], examples: Examples) -> Iterator[Block]:
    """The report's own finding, which no flag tells of."""
    shares = {name: share for name in names if (share := figures["scores"][name]["invented"]["value"])}
    if shares:
        whose = " and ".join(f"{percent(share)} of {name}’s titles" for name, share in shares.items())
        text = f"{whose} have a word or number that their input lacks. No flag says so: check those too."
        yield Text(text, "lead", examples.link(view="invented"))
    else:
        yield Text("No title has a word or number that its input doesn’t support.", "small")
