"""Find the folder with a recipe's data, and download the public sets that it lacks if the user agrees."""

import sys
from pathlib import Path

from data_prep.corpora.public.download import SETS, download, sets_with
from data_prep.errors import UserError
from titlegen.recipes.recipe import Recipe

DOWNLOADED = Path("runs/data")


def data_folder(recipe: Recipe, given: Path | None, may_download: bool, sources: str | None) -> Path:
    folder = given or DOWNLOADED
    missing = sets_with(name for name in recipe.data_files if not (folder / name).exists())
    if missing and (may_download or (given is None and _agrees(missing, folder))):
        download(missing, folder, sources)
    return folder


def _agrees(sets: list[str], folder: Path) -> bool:
    offer = "this recipe needs these public sets:\n" + "".join(f"  {name}: {SETS[name].credit}\n" for name in sets)
    if sys.stdin.isatty():
        print(f"{offer}Download them into {folder}? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return True
        offer = ""
    raise UserError(f"{offer}pass --download to fetch them into {folder}, or name the folder that has them with --data")
