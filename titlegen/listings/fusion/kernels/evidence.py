"""What the listings say of each candidate, and of each pair of them."""

import math

import numpy as np

from nmt.compiling import borrowed, compiled
from titlegen.listings.fusion.kernels.tables import OCCURRENCE, OCCURRENCE_BITS, Floats, Integers, Rows, Trait

MEANS = OCCURRENCE_BITS + 7  # what is averaged over a candidate's occurrences
SINGLE_FEATURES = OCCURRENCE_BITS + MEANS + 11
PAIR_FEATURES = 7
# How a candidate stands to another in the listings.
JUST_BEFORE, JUST_AFTER, NEAR_BEFORE, BEFORE, AFTER, TOGETHER, OVERLAPPING = range(PAIR_FEATURES)
NEARNESS = 0.6  # what is left of a skip-bigram's count for each atom skipped

_NEAR = (NEARNESS ** np.arange(31)).astype(np.float32)


@compiled
def count_evidence(occurrences: bytes, ends: Rows, listings: Floats, traits: Integers) -> tuple[Floats, Floats, Floats]:
    """For a batch: the sets' occurrences and where each set's end, [sets, listings, (weight, foreign)], and traits.

    Returns each candidate's share of the votes, which is 0 for padding; [sets, candidates, SINGLE_FEATURES]; and
    [sets, PAIR_FEATURES, first, second].
    """
    rows, (sets, count) = borrowed(np.frombuffer(occurrences, OCCURRENCE)), traits.shape
    share, singles = np.zeros((sets, count), np.float32), np.zeros((sets, count, SINGLE_FEATURES), np.float32)
    pairs = np.zeros((sets, PAIR_FEATURES, count, count), np.float32)
    for one in range(sets):
        own, sellers = rows[ends[one - 1] if one else 0 : ends[one]], listings[one, :, 0].sum()
        closings = np.flatnonzero(own["candidate"] == 0)
        holders = np.zeros((len(closings) - 1, count), np.float32)  # each listing's vote, for those that it has
        for occurrence in own:
            holders[occurrence["listing"], occurrence["candidate"]] = listings[one, occurrence["listing"], 0] / sellers
        for votes in holders:
            for candidate in range(count):
                share[one, candidate] += votes[candidate]
        for listing, votes in enumerate(holders):
            _add_pairs(own[closings[listing] : closings[listing + 1] + 1], votes, share[one], pairs[one])
        _write_singles(own, closings, listings[one], sellers, share[one], traits[one], singles[one])
    return share, singles, pairs


@compiled
def _add_pairs(listed: Rows, votes: Floats, share: Floats, pairs: Floats) -> None:
    """From a listing's occurrences, between its boundaries. Some features are shares of the first one's votes."""

    def add(feature: int, first: int, second: int, weight: float) -> None:
        pairs[feature, first, second] = min(pairs[feature, first, second] + weight, np.float32(1))

    vote = votes[0]
    for one in listed:
        first, part = one["candidate"], vote / share[one["candidate"]]
        for other in listed:
            second, skipped = other["candidate"], other["start"] - one["end"]
            if skipped >= 0:
                add(BEFORE, first, second, vote)
                add(AFTER, second, first, vote)
                add(NEAR_BEFORE, first, second, part * _NEAR[min(skipped, len(_NEAR) - 1)])
                if skipped == 0:
                    add(JUST_BEFORE, first, second, part)
                    add(JUST_AFTER, second, first, vote / share[second])
            elif one["start"] < other["end"]:
                pairs[OVERLAPPING, first, second] = 1
    for first in range(len(votes)):
        if votes[first]:
            scale = np.float32(1) / share[first]
            for second in range(len(votes)):
                add(TOGETHER, first, second, votes[second] * scale)


@compiled
def _write_singles(
    own: Rows, closings: Rows, listings: Floats, sellers: float, share: Floats, traits: Integers, singles: Floats
) -> None:
    sums, votes, earliest = np.zeros((len(share), MEANS)), np.zeros(len(share)), np.zeros(len(share))
    for one in own:
        candidate, listing = one["candidate"], one["listing"]
        opening, closing = own[closings[listing]]["end"], own[closings[listing + 1]]["start"]
        offset, length = max(one["start"] - opening, 0), max(closing - opening, 1)
        vote, earliness = listings[listing, 0] / sellers, 1 / (1 + offset / 3)
        for bit in range(OCCURRENCE_BITS):
            sums[candidate, bit] += vote * (one["bits"] >> bit & 1)
        for column, value in enumerate(
            (
                1.0 * (offset == 0),
                earliness,
                offset / length,
                1.0 * (one["end"] == closing),
                (one["end"] - one["start"]) / 4,
                4 / (4 + length),
                1.0 * listings[listing, 1],
            )
        ):
            sums[candidate, OCCURRENCE_BITS + column] += vote * value
        votes[candidate] += vote
        earliest[candidate] = max(earliest[candidate], earliness)
    for candidate in np.flatnonzero(votes):
        row = singles[candidate]
        for column in range(OCCURRENCE_BITS):
            row[column] = min(sums[candidate, column], 1.5)
        for column in range(MEANS):
            row[OCCURRENCE_BITS + column] = sums[candidate, column] / votes[candidate]
        for column, value in enumerate(
            (
                1.0 * share[candidate],
                1.0 * (share[candidate] > 0.999),
                1.0 * (share[candidate] > 0.501),
                math.log1p(1.0 * share[candidate] * sellers) / 2,
                earliest[candidate],
                1.0 * (sums[candidate, 0] > 0),
                1.0 * (traits[candidate] & Trait.GOVERNED > 0),
                1.0 * (traits[candidate] & Trait.CONTESTED > 0),
                1.0 * (traits[candidate] & Trait.DISPUTED > 0),
                1 / max(sellers, 1.0),
                math.log(max(sellers, 1.0)) / 2,
            )
        ):
            row[OCCURRENCE_BITS + MEANS + column] = value
