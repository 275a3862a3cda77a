"""Viterbi's algorithm over words that are kept or dropped, for many lines at once."""

import numpy as np

from titlegen.listings.consensus.table import Array


class Chain:
    def __init__(self, starts: Array, stopping: Array, resuming: Array) -> None:
        """`starts` has each line's first place, and then the number of places. For each place, `stopping` is the cost
        of dropping it after a kept one, and `resuming` that of keeping it after a dropped one."""
        sizes = np.diff(starts)
        longest_first = starts[np.argsort(-sizes, kind="stable")]
        # For each position, the places of the lines that reach it. Those are always the first ones.
        steps = [longest_first[: np.count_nonzero(sizes > step)] + step for step in range(sizes.max())]
        self._steps = [(places, -resuming[places], stopping[places]) for places in steps]

    def best(self, gains: Array) -> Array:
        """Which places to keep, from what keeping each gains. Both are [choices, places]."""
        # How much better the best choice up to here is if it keeps this word than if it drops it.
        leads = [gains[:, self._steps[0][0]]]
        for places, least, most in self._steps[1:]:
            leads.append(gains[:, places] + np.minimum(np.maximum(leads[-1][:, : len(places)], least), most))
        kept, needed = np.empty(gains.shape, bool), np.empty((len(gains), 0), np.float32)
        for (places, least, most), lead in zip(self._steps[::-1], leads[::-1], strict=True):
            lead[:, : needed.shape[1]] -= needed  # the lead that this word needs to stay, given the next one's fate
            kept[:, places] = keeps = lead > 0
            needed = np.where(keeps, least, most)
        return kept
