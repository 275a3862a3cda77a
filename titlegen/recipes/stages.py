"""Skip a stage whose inputs, settings, code and outputs are what they were when it last finished."""

import json
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import atomic_path
from data_prep.own_files import Ledger, file_digest
from titlegen.recipes.code import code_digest

log = logging.getLogger("titlegen")


class Stages:
    def __init__(self, out: Path, ignore_code: bool = False) -> None:
        self._folder, self._ignore_code = out / "stages", ignore_code
        self._ledger = Ledger(out, "recipe")

    def run(
        self, name: str, inputs: Iterable[Path], settings: Any, outputs: Sequence[Path], work: Callable[[], object]
    ) -> None:
        """An output that is a file replaces only what a stage wrote. For a folder, `work` sees to that."""
        path = self._folder / f"{file_name(name)}.json"
        before = _read(path)
        request = json.loads(json.dumps({"inputs": _digests(inputs), "settings": settings}))
        same_request = before.get("request") == request
        if same_request and all(map(Path.exists, outputs)) and before.get("outputs") == _digests(outputs):
            if self._ignore_code or before.get("code") == code_digest():
                log.info(f"== {name}: unchanged, skipped")
                return
            log.info("titlegen's code has changed since this stage ran; --ignore-code would keep its result")
        log.info(f"== {name}")
        if not before or "outputs" in before:  # a stage that was cut off may have written files without noting them
            unknown = [file for file in outputs if file.is_file() and not self._ledger.holds(file)]
            self._ledger.refuse([file for file in unknown if file_digest(file) not in before.get("outputs", ())])
        _write(path, {"request": request})
        start = time.monotonic()
        work()
        self._ledger.note(filter(Path.is_file, outputs))
        seconds = round(time.monotonic() - start, 1)
        _write(path, {"request": request, "code": code_digest(), "outputs": _digests(outputs), "seconds": seconds})


def file_name(label: str) -> str:
    return "".join(character if character.isalnum() or character in "-." else "_" for character in label)


def _digests(paths: Iterable[Path]) -> list[str]:
    files = (file for path in paths for file in (sorted(path.rglob("[!.]*")) if path.is_dir() else [path]))
    return [file_digest(file) for file in files if not file.is_dir()]


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    with suppress(ValueError):
        match json.loads(path.read_bytes()):
            case {"request": {"inputs": list(), "settings": _}} as record:
                return dict(record)
    raise UserError(f"{path}: damaged, or not titlegen's; move it away, or choose another --out")


def _write(path: Path, content: dict[str, Any]) -> None:
    with atomic_path(path) as partial:
        partial.write_text(json.dumps(content, indent=2) + "\n")
