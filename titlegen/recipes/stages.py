"""Skip a stage whose inputs, settings and outputs are what they were when it last finished."""

import json
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from data_prep.files import atomic_path
from titlegen.model_folder import file_digest

log = logging.getLogger("titlegen")


class Stages:
    def __init__(self, out: Path) -> None:
        self._folder = out / "stages"

    def run(
        self, name: str, inputs: Iterable[Path], settings: Any, outputs: Sequence[Path], work: Callable[[bool], object]
    ) -> None:
        """`work` is told whether this very stage was begun before and did not finish."""
        path = self._folder / f"{file_name(name)}.json"
        before = json.loads(path.read_bytes()) if path.exists() else {}
        request = json.loads(json.dumps({"inputs": _digests(inputs), "settings": settings}))
        same_request = before.get("request") == request
        if same_request and all(map(Path.exists, outputs)) and before.get("outputs") == _digests(outputs):
            log.info(f"== {name}: unchanged, skipped")
            return
        log.info(f"== {name}")
        _write(path, {"request": request})
        start = time.monotonic()
        work(same_request and "outputs" not in before)
        _write(path, {"request": request, "outputs": _digests(outputs), "seconds": round(time.monotonic() - start, 1)})


def file_name(label: str) -> str:
    return "".join(character if character.isalnum() or character in "-." else "_" for character in label)


def _digests(paths: Iterable[Path]) -> list[str]:
    files = (file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path]))
    return [file_digest(file) for file in files if not file.is_dir()]


def _write(path: Path, content: dict[str, Any]) -> None:
    with atomic_path(path) as partial:
        partial.write_text(json.dumps(content, indent=2) + "\n")
