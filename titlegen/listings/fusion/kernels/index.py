"""Find hashed features in a sorted vocabulary. Hashes are evenly spread, so their leading bits say where to look."""

import numpy as np

from nmt.compiling import compiled
from titlegen.listings.fusion.kernels.tables import Floats, Integers

SHIFT = 13


def first_places(vocabulary: Integers) -> Integers:
    """Where the hashes with each value of the leading bits begin."""
    return vocabulary.searchsorted(np.arange(1 << 31 - SHIFT, dtype=np.int32) << SHIFT).astype(np.int32)


@compiled
def find_features(hashes: Integers, vocabulary: Integers, firsts: Integers) -> tuple[Integers, Floats]:
    """Each one's place and 1 if it has one, and otherwise any place and 0."""
    places, known = np.empty(len(hashes), np.int32), np.empty(len(hashes), np.float32)
    last = len(vocabulary) - 1
    # Loops with no branch do nearly all the work, so that the processor can wait for many reads at once.
    for index, wanted in enumerate(hashes):
        places[index] = min(firsts[wanted >> SHIFT], last)
    for index, wanted in enumerate(hashes):
        places[index] = min(places[index] + (vocabulary[places[index]] < wanted), last)
    for index, wanted in enumerate(hashes):
        while vocabulary[places[index]] < wanted and places[index] < last:
            places[index] += 1
        known[index] = vocabulary[places[index]] == wanted
    return places, known
