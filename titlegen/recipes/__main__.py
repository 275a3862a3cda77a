"""Run a recipe: prepare, train, generate and report. A rerun skips the stages that are unchanged."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from titlegen.cli import exit_status, options, tuning
from titlegen.recipes.recipe import Recipe
from titlegen.recipes.runner import Runner


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="recipes/run.sh", description=__doc__)
    parser.add_argument("name", metavar="NAME", help="a recipe's name, or the path of a YAML file")
    parser.add_argument("--data", type=Path, metavar="DATA", help="the folder with the recipe's data files")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/NAME")
    options.add_settings(parser)
    parsed = parser.parse_args(arguments)
    out = parsed.out or Path("runs", Path(parsed.name).stem)

    def run() -> None:
        tuning.tune_process()
        tuning.tune_for_networks()
        print(Runner(Recipe.read(parsed.name), parsed.data, out, options.settings_from(parsed)).run().resolve())

    return exit_status(run)


if __name__ == "__main__":
    sys.exit(main())
