"""Run a recipe: prepare, train, generate and report. A rerun skips the stages that are unchanged."""

import logging
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from data_prep.errors import UserError
from titlegen.cli import options
from titlegen.recipes.recipe import Recipe
from titlegen.recipes.runner import Runner


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="recipes/run.sh", description=__doc__)
    parser.add_argument("name", metavar="NAME", help="a recipe's name, or the path of a YAML file")
    parser.add_argument("--data", type=Path, metavar="DATA", help="the folder with the recipe's data files")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/NAME")
    options.add_settings(parser)
    parsed = parser.parse_args(arguments)
    log = logging.getLogger("titlegen")
    log.handlers, log.level = [logging.StreamHandler(sys.stderr)], logging.INFO
    try:
        out = parsed.out or Path("runs", Path(parsed.name).stem)
        report = Runner(Recipe.read(parsed.name), parsed.data, out, options.settings_from(parsed)).run()
    except UserError as error:
        print(f"titlegen: {error}", file=sys.stderr)
        return 2
    print(report.resolve())
    return 0


if __name__ == "__main__":
    sys.exit(main())
