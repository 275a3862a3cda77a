"""Whether a run may write to a folder, and whether it goes on from the checkpoints there or starts afresh."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import atomic_path
from data_prep.settings import flatten
from nmt.checkpoints import checkpoint_folders, remove_checkpoints
from titlegen import model_folder, registry

log = logging.getLogger("titlegen")

Run = dict[str, Any]  # all that the weights follow from

_RUN_FILE = Path(model_folder.CHECKPOINTS, "run.json")
_UNFINISHED = "unfinished"  # tells a run that is to replace a model from the run that made that model


def check_destination(folder: Path, overwrite: bool) -> None:
    if model_folder.holds_model(folder):
        if not overwrite:
            raise UserError(f"{folder}: holds a finished model; choose another --out, or pass --overwrite")
        if (folder / _RUN_FILE).exists() and not _read_run(folder):
            raise UserError(f"{folder / _RUN_FILE}: is not titlegen's; move it away, or choose another --out")
    elif folder.is_file() or (folder.exists() and any(folder.iterdir()) and not _read_run(folder)):
        raise UserError(f"{folder}: exists and is not a model folder; choose a new or empty folder")


def begin_or_resume(folder: Path, run: Run, overwrite: bool) -> None:
    """Checkpoints are resumed only by the run that wrote them. A model in the folder stays as it is."""
    model_folder.finish_saving(folder)
    before = flatten(_with_new_defaults(_read_run(folder)))
    is_unfinished = before.pop(_UNFINISHED, not model_folder.holds_model(folder))
    now = flatten(run)
    changed = [key for key in before | now if before.get(key) != now.get(key) and not key.endswith(".trackers")]
    if checkpoints := checkpoint_folders(folder / model_folder.CHECKPOINTS):
        if is_unfinished and not changed:
            log.info(f"resuming the run in {folder}")
        elif overwrite:
            for network in checkpoints:
                remove_checkpoints(network)
        else:
            raise UserError(
                f"{folder}: holds an unfinished run that differs in {', '.join(changed)}; "
                "repeat its command to resume it, or pass --overwrite"
            )
    _write_run(folder, run | {_UNFINISHED: True})


def finish(folder: Path, run: Run) -> None:
    _write_run(folder, run)


def _read_run(folder: Path) -> Run:
    """Empty where no run of ours was begun."""
    with suppress(FileNotFoundError, NotADirectoryError, ValueError):
        match json.loads((folder / _RUN_FILE).read_bytes()):
            case {"system": str(), "settings": dict(), "data": str(), "embeddings": _, "from": _} as run:
                return dict(run)
    return {}


def _with_new_defaults(run: Run) -> Run:
    """An earlier release knew fewer settings. Each later one's default is what that release did."""
    with suppress(UserError, KeyError):
        return run | {"settings": registry.create(run["system"], run["settings"]).settings.model_dump(mode="json")}
    return run


def _write_run(folder: Path, run: Run) -> None:
    with atomic_path(folder / _RUN_FILE) as partial:
        partial.write_text(json.dumps(run, indent=2) + "\n")
