"""Files whose names we choose, in a folder that the user chose. They replace only what we wrote there ourselves."""

import filecmp
import hashlib
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.errors import UserError


class Ledger:
    """The SHA-256 of each file that a command has written in a folder, kept there in a hidden file."""

    def __init__(self, folder: Path, command: str) -> None:
        self._command = command
        self._path = folder / f".titlegen-{command}.sha256"

    def holds(self, path: Path) -> bool:
        return path.is_file() and self._path.exists() and file_digest(path) in self._path.read_text().split()

    def note(self, paths: Iterable[Path]) -> None:
        digests = [file_digest(path) for path in paths if not self.holds(path)]
        with self._path.open("a") as file:
            file.writelines(f"{digest}\n" for digest in digests)

    def refuse(self, others: list[Path]) -> None:
        if others:
            raise UserError(
                f"{listed(others)}: not known to be as `{self._command}` wrote it, and would be replaced; "
                "move it away, or choose another --out"
            )


@contextmanager
def filling(folder: Path, command: str) -> Iterator[Path]:
    """An empty folder to write in. Its files move to `folder` once all are whole, if no other file is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    ledger = Ledger(folder, command)
    with TemporaryDirectory(prefix=".titlegen-", dir=folder) as temporary:
        new = Path(temporary)
        yield new
        ledger.refuse(in_the_way(new, folder, ledger.holds))
        names = file_names(new)
        ledger.note(new / name for name in names)
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(new / name, folder / name)


def in_the_way(new: Path, folder: Path, is_ours: Callable[[Path], bool]) -> list[Path]:
    """The files of `folder` that would be lost if those of `new` took their places."""
    pairs = [(new / name, folder / name) for name in file_names(new)]
    return [old for one, old in pairs if old.exists() and not (is_ours(old) or filecmp.cmp(one, old, shallow=False))]


def remove_leftovers(path: Path) -> None:
    """What `atomic_path` left of this file when its process was killed. No other process may be writing it."""
    for leftover in path.parent.glob(".*.partial"):
        if re.fullmatch(rf"\.{re.escape(path.name)}\.\d+\.partial", leftover.name):
            leftover.unlink()


def file_names(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*")) if path.is_file()]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def listed(paths: list[Path]) -> str:
    return ", ".join(map(str, paths[:3])) + (f" and {len(paths) - 3} more" if len(paths) > 3 else "")
