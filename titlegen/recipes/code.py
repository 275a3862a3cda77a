"""Tell one state of the installed code from another."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from data_prep.own_files import file_digest

_PACKAGES = ("data_prep", "nmt", "titlegen")
_NOT_CODE = {"__pycache__", "library"}  # a stage's own settings are compared, so the recipes' files don't count


@cache
def code_digest() -> str:
    """Of the three packages' source, word lists and shipped weights."""
    digest = hashlib.sha256()
    for root in (Path(str(files(package))) for package in _PACKAGES):
        for path in sorted(root.rglob("[!.]*")):
            if path.is_file() and _NOT_CODE.isdisjoint(path.relative_to(root).parts):
                digest.update(file_digest(path).encode())
    return digest.hexdigest()
