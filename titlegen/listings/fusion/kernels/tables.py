"""The rows and bits that the kernels read and write."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Text = NDArray[np.uint8]  # UTF-8, in small letters
Integers = NDArray[np.int32]
Floats = NDArray[np.float32]
Rows = NDArray[Any]


class Trait(IntEnum):
    """Bits that the search's constraints know of a candidate. From `GOVERNED` on, they depend on its set."""

    LINK = 1 << 0
    COLOUR = 1 << 1
    NUMBER = 1 << 2
    UNIT = 1 << 3
    CODE = 1 << 4
    GOVERNOR = 1 << 5
    GOVERNED = 1 << 6
    CONTESTED = 1 << 7
    DISPUTED = 1 << 8
    REQUIRED = 1 << 9
    STARTS_WORD = 1 << 10  # somewhere; a form with a digit always counts as doing so
    ENDS_WORD = 1 << 11
    BARRED = 1 << 12  # of a word, which then offers nothing


# An occurrence's bits: how its form came from a listing's words, and where those stand.
EXACT, CUT_LEFT, CUT_RIGHT, JOINED = 1, 2, 4, 8
AFTER_MARK, BEFORE_MARK, CAPITALISED, UNDER_GOVERNOR = 16, 32, 64, 128
OCCURRENCE_BITS = 8

NONE = -1


def _row(*fields: str) -> np.dtype[Any]:
    return np.dtype([(field, np.int32) for field in fields])


# Places count atoms, which are runs of letters, and numbers. Texts stand apart, and rows have their sizes in bytes.
WORD = _row(
    "forms",
    "atoms",
    "bare",  # its letters and digits
    "joins",  # whether it could be a part of a model number that a seller spaced out
    "compounds",  # whether it could be a part of a word
)
FORM = _row("key", "text", "start", "end", "bits", "kind", "traits", "sense", "splits", "has_vector")
# Through all the listings, with one more place before and after each. Candidate 0, the boundary, stands there.
OCCURRENCE = _row("candidate", "listing", "start", "end", "bits")

# A candidate's columns: its hashed features, and then these.
FEATURES = 11
SENSE, TRAITS, SOURCE, VECTOR = range(FEATURES, FEATURES + 4)
CANDIDATE_COLUMNS = VECTOR + 1
