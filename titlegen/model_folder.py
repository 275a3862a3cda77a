"""A model on disk: `model.json`, what the system saved, and the shared tokenizer and embeddings."""

import hashlib
import json
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import atomic_path
from data_prep.records import Kind
from data_prep.settings import Settings
from titlegen import registry
from titlegen.host import host_state_kept
from titlegen.system import System

FORMAT_VERSION = 1
MANIFEST = "model.json"
CHECKPOINTS = "checkpoints"  # needed only to resume training


class _Manifest(Settings):
    format_version: int
    system: str
    kind: Kind
    settings: dict[str, Any]
    files: dict[str, str]  # each one's SHA-256


def save(folder: Path, name: str, kind: Kind, system: System[Any]) -> None:
    """The manifest comes last, so a folder that has one is complete."""
    own = folder / "system"
    own.mkdir(parents=True, exist_ok=True)
    system.save(own)
    if system.needs_shared:
        (folder / "shared").mkdir(exist_ok=True)
        system.shared.save(folder / "shared")
    files = sorted(path for part in (own, folder / "shared") for path in part.rglob("*") if path.is_file())
    manifest = _Manifest(
        format_version=FORMAT_VERSION,
        system=name,
        kind=kind,
        settings=system.settings.model_dump(mode="json"),
        files={path.relative_to(folder).as_posix(): file_digest(path) for path in files},
    )
    with atomic_path(folder / MANIFEST) as partial:
        partial.write_text(json.dumps(manifest.model_dump(), indent=2) + "\n")


def load(folder: Path, *overrides: dict[str, Any]) -> tuple[str, Kind, System[Any]]:
    manifest = _read_manifest(folder)
    for name, digest in manifest.files.items():
        if not (folder / name).is_file() or file_digest(folder / name) != digest:
            raise UserError(f"{folder}: {name} is missing or damaged; copy the model folder again")
    system = registry.create(manifest.system, manifest.settings, *overrides)
    if system.needs_shared:
        from data_prep.shared import Shared

        system.shared = Shared.load(folder / "shared")
    with host_state_kept():
        system.load(folder / "system")
    return manifest.system, manifest.kind, system


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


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
        raise UserError(f"{path}: damaged; copy the model folder again") from None
