"""Splits that don't leak: records with the same reference stay on one side."""

import zlib
from collections.abc import Iterable

import numpy as np

from data_prep.records import Record
from data_prep.text.tokenizer import words


def hold_out(records: Iterable[Record], count: int) -> tuple[list[int], list[int]]:
    """The indices to keep, and about `count` to set aside. At least one reference stays."""
    groups = np.fromiter((_group(record) for record in records), dtype=np.int64)
    ordered = np.sort(groups)
    aside = (groups <= ordered[min(count, len(ordered)) - 1]) & (groups < ordered[-1])
    return np.flatnonzero(~aside).tolist(), np.flatnonzero(aside).tolist()


def _group(record: Record) -> int:
    return zlib.crc32(" ".join(words((record.references or record.texts)[0].lower())).encode())
