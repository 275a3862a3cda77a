"""Run a recipe: prepare, train, generate and report. A rerun skips the stages that are unchanged."""

import shlex
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from titlegen.cli import exit_status, options, prepare, tuning
from titlegen.recipes.data import DOWNLOADED, data_folder
from titlegen.recipes.recipe import Recipe
from titlegen.recipes.runner import Options, Runner


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="recipes/run.sh", description=__doc__)
    parser.add_argument("name", metavar="NAME", help="a recipe's name, or the path of a YAML file")
    parser.add_argument("--data", type=Path, metavar="DATA", help=f"the folder with its data; default: {DOWNLOADED}")
    parser.add_argument("--download", action="store_true", help="fetch the public sets that DATA lacks, unasked")
    prepare.add_sources(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/NAME")
    parser.add_argument(
        "--with", dest="wanted", action="append", default=[], metavar="LABEL", help="also run this costly system"
    )
    parser.add_argument("--seeds", type=int, default=1, metavar="N", help="run each system with so many seeds")
    parser.add_argument("--launch", type=shlex.split, default=[], metavar="OPTIONS", help="for `accelerate launch`")
    parser.add_argument("--ignore-code", action="store_true", help="keep stages that an earlier titlegen finished")
    options.add_settings(parser)
    parsed = parser.parse_args(arguments)
    if parsed.seeds < 1:
        parser.error("--seeds must be at least 1")
    out = parsed.out or Path("runs", Path(parsed.name).stem)

    def run() -> None:
        tuning.tune_process()
        tuning.tune_for_networks()
        recipe = Recipe.read(parsed.name).asking_for(parsed.wanted)
        chosen = Options(options.settings_from(parsed), parsed.seeds, parsed.launch, parsed.ignore_code)
        with redirect_stdout(sys.stderr):  # standard output has only the report's path
            data = data_folder(recipe, parsed.data, parsed.download or bool(parsed.sources), parsed.sources)
        print(Runner(recipe, data, out, chosen).run().resolve())

    return exit_status(run)


if __name__ == "__main__":
    sys.exit(main())
