"""What the derivations share. They use none of the product's analysis of text, so the sets never change with it."""

import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Derived = Mapping[str, Sequence[Row] | Sequence[str] | Path]  # for a file's name: its records, lines or original


def read_table(path: Path, member: str | None = None, **options: Any) -> list[dict[str, str]]:
    content = zipfile.Path(path, member).read_bytes() if member else path.read_bytes()
    return list(csv.DictReader(io.StringIO(content.decode(), newline=""), **options))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def key(text: str) -> str:
    return "".join(words(text))


def bucket(text: str, buckets: int = 100) -> int:
    """The same for all spellings of a title, in any run."""
    return int(hashlib.sha256(key(text).encode()).hexdigest(), 16) % buckets


def split_of(title: str, ends: Mapping[str, int]) -> str:
    """`ends` has the bucket, of 100, before which each split ends. No set writes the split `unused`."""
    return next(split for split, end in ends.items() if bucket(title) < end)
