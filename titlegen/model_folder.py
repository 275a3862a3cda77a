"""A model on disk: `model.json`, what the system saved, and the shared tokenizer and embeddings."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import atomic_path
from data_prep.own_files import file_digest, file_names, in_the_way, listed, remove_leftovers
from data_prep.records import Kind
from data_prep.settings import Settings
from titlegen import registry
from titlegen.host import host_state_kept
from titlegen.system import System

FORMAT_VERSION = 1
MANIFEST = "model.json"
CHECKPOINTS = "checkpoints"  # needed only to resume training
_CURVES = "system/curves.json"
_DRAFT = ".titlegen-draft"  # a new model while it is written
_NEW = ".titlegen-new"  # the same once it is whole, until its files have replaced the old model's

Curves = dict[str, list[dict[str, float]]]  # for each network, points of `step`, `loss` and perhaps `dev`


class _Manifest(Settings):
    format_version: int
    system: str
    kind: Kind
    settings: dict[str, Any]
    files: dict[str, str]  # each one's SHA-256


def save(folder: Path, name: str, kind: Kind, system: System[Any], curves: Curves | None = None) -> None:
    """Whenever this is cut off, `load` finds a whole model if there was one: the old, or else the new."""
    draft = folder / _DRAFT
    try:
        _write(draft, name, kind, system, curves)
        load(draft)  # a model that cannot be read must not replace one that can
        ours = _own_files(folder)
        if others := in_the_way(draft, folder, ours.__contains__):
            raise UserError(
                f"{listed(others)}: a link, or no part of the model there, and the new model would replace it; "
                "move it away, then repeat the command"
            )
        draft.rename(folder / _NEW)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    finish_saving(folder)


def finish_saving(folder: Path) -> None:
    """Put a new model's files in their places. They are copied, so that it stays whole where it is until the end."""
    new = folder / _NEW
    if new.exists():
        names = [*_read_manifest(new).files, MANIFEST]
        for path in _own_files(folder) - {folder / name for name in names}:
            path.unlink(missing_ok=True)
        for name in names:
            remove_leftovers(folder / name)
            with atomic_path(folder / name) as partial:
                shutil.copyfile(new / name, partial)
        new.rename(folder / _DRAFT)
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)


def load(folder: Path, *overrides: dict[str, Any]) -> tuple[str, Kind, System[Any]]:
    folder = _newest(folder)
    manifest = _read_manifest(folder)
    for name, digest in manifest.files.items():
        if not (folder / name).is_file() or file_digest(folder / name) != digest:
            raise UserError(f"{folder}: {name} is missing or damaged; copy the model folder again")
    system = registry.create(manifest.system, manifest.settings, *overrides)
    if system.needs_shared:
        from data_prep.corpora.shared import Shared

        system.shared = Shared.load(folder / "shared")
    with host_state_kept():
        system.load(folder / "system")
    return manifest.system, manifest.kind, system


def curves(folder: Path) -> Curves:
    folder = _newest(folder)
    return json.loads((folder / _CURVES).read_bytes()) if _CURVES in _read_manifest(folder).files else {}


def digest(folder: Path) -> str:
    """Of the whole model, since its manifest holds each file's."""
    return file_digest(_newest(folder) / MANIFEST)


def holds_model(folder: Path) -> bool:
    """Other tools write a `model.json` too, which is refused."""
    return (_newest(folder) / MANIFEST).exists() and bool(_read_manifest(_newest(folder)))


def _newest(folder: Path) -> Path:
    return folder / _NEW if (folder / _NEW).exists() else folder


def _write(folder: Path, name: str, kind: Kind, system: System[Any], curves: Curves | None) -> None:
    (folder / "system").mkdir(parents=True)
    system.save(folder / "system")
    if curves:
        (folder / _CURVES).write_text(json.dumps(curves))
    if system.needs_shared:
        (folder / "shared").mkdir()
        system.shared.save(folder / "shared")
    manifest = _Manifest(
        format_version=FORMAT_VERSION,
        system=name,
        kind=kind,
        settings=system.settings.model_dump(mode="json"),
        files={name: file_digest(folder / name) for name in file_names(folder)},
    )
    (folder / MANIFEST).write_text(json.dumps(manifest.model_dump(), indent=2) + "\n")
    for path in (*manifest.files, MANIFEST):
        with (folder / path).open("rb+") as file:
            os.fsync(file.fileno())  # or a power cut could leave neither model whole


def _own_files(folder: Path) -> set[Path]:
    """Those of the model in this folder. One that a link leads to may be another model's as well."""
    if not (folder / MANIFEST).exists():
        return set()
    names = [MANIFEST, *(name for name in _read_manifest(folder).files if name.startswith(("system/", "shared/")))]
    return {folder / name for name in names if (folder / name).resolve() == folder.resolve() / name}


def _read_manifest(folder: Path) -> _Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        unfinished = (folder / CHECKPOINTS).exists()
        remedy = "run its `titlegen train` command again to finish it" if unfinished else "`titlegen train` makes one"
        raise UserError(f"{folder}: not a finished model folder ({MANIFEST} is missing); {remedy}")
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise UserError(f"{folder}: a newer titlegen wrote this model; upgrade titlegen to load it")
        return _Manifest.model_validate(manifest)
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path}: damaged, or not titlegen's; copy the model folder again, or name another") from None
