"""Time titlegen beside its fastest peer. Prints a JSON line for each figure, and adds it to OUT/figures.jsonl."""

import json
from argparse import ArgumentParser
from pathlib import Path

from titlegen.cli import tuning


def main() -> None:
    tuning.tune_process()  # as the command line does
    tuning.tune_for_networks()
    from benchmarks import commands, grouping, networks, optimizations, page

    parts = {
        "peer": networks.defaults_beside_peer,
        "gru": networks.gru_beside_peer,
        "transformer": networks.transformer_beside_peer,
        "optimizations": optimizations.optimizations,
        "systems": commands.systems,
        "stages": commands.stages,
        "million": commands.million,
        "growth": commands.growth,
        "grouping": grouping.beside_splink,
        "grouping-growth": grouping.growth,
        "grouping-titles": grouping.titles_after_grouping,
        "page": page.report_page,
    }
    parser = ArgumentParser(prog="scripts/benchmark.sh", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}; default: all")
    parser.add_argument("--data", type=Path, required=True, help="laid out as for the recipes")
    parser.add_argument("--models", type=Path, action="append", default=[], help="a folder with models below it")
    parser.add_argument("--only", action="append", metavar="SYSTEM", help="time this system alone; repeatable")
    parser.add_argument("--patience", type=float, default=60, help="skip a run that would take more seconds")
    parser.add_argument("--steps", type=int, default=1000, help="of training at the small size")
    parser.add_argument("--turns", type=int, default=3, help="of each side's training; the median ratio counts")
    parser.add_argument("--out", type=Path, default=Path("runs/benchmark"))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {unknown.pop()!r}; the parts are: {', '.join(parts)}")
    options.out = options.out.resolve()
    options.out.mkdir(parents=True, exist_ok=True)
    with (options.out / "figures.jsonl").open("a") as kept:
        for part in options.parts or parts:
            for figures in parts[part](options):
                rounded = {
                    name: round(value, 3) if isinstance(value, float) else value for name, value in figures.items()
                }
                for file in (None, kept):
                    print(json.dumps({"part": part, **rounded}), file=file, flush=True)


main()
