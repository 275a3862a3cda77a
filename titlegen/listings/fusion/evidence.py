"""What the listings say of each candidate and each pair of them, counted for a whole batch at once."""

from typing import NamedTuple

import torch
from torch import Tensor

from titlegen.listings.fusion.candidates import OCCURRENCE_BITS
from titlegen.listings.fusion.forms import Trait

SINGLE_FEATURES = 2 * OCCURRENCE_BITS + 18
PAIR_FEATURES = 7
NEARNESS = 0.6  # what is left of a skip-bigram's count for each atom skipped


class Evidence(NamedTuple):
    present: Tensor  # [sets, candidates]; false for padding
    share: Tensor  # [sets, candidates]: of the listings' votes
    singles: Tensor  # [sets, candidates, SINGLE_FEATURES]
    pairs: Tensor  # [sets, PAIR_FEATURES, candidates, candidates]
    adjacent: Tensor  # [sets, first, second]
    overlapping: Tensor
    together: Tensor  # in one listing


def count_evidence(occurrences: Tensor, listings: Tensor, traits: Tensor) -> Evidence:
    sets, count = traits.shape
    candidate, listing, start, end, bits = occurrences.unbind(2)  # each [sets, occurrences]
    real = (end > start).float()
    ends, weights, foreign = listings.unbind(2)  # each [sets, listings]
    sellers = weights.sum(1, keepdim=True)
    votes = weights / sellers.clamp(min=1e-6)
    closing = ends.masked_fill(weights == 0, torch.inf)
    opening = torch.cat([ends.new_zeros(sets, 1), ends[:, :-1]], 1) + 1

    positions = torch.arange(int(end.max()) + 1, device=traits.device)
    owner = (positions[None, :, None] > closing[:, None, :]).sum(2)  # [sets, positions]: its listing
    position_votes = torch.cat([votes, votes.new_zeros(sets, 1)], 1).gather(1, owner)

    def table(columns: Tensor, width: int) -> Tensor:
        cells = real.new_zeros(sets, count * width)
        return cells.scatter_reduce_(1, candidate * width + columns, real, "amax").view(sets, count, width)

    starts, stops = table(start, len(positions)), table(end, len(positions))  # [sets, candidates, positions]
    holders = table(listing, weights.size(1))  # [sets, candidates, listings]
    share = (holders * votes[:, None]).sum(2)
    skipped = positions[None, :] - positions[:, None]
    later = (owner[:, :, None] == owner[:, None, :]) & (skipped >= 0)  # [sets, positions, positions]
    leaving, arriving = stops * position_votes[:, None], starts.transpose(1, 2)
    adjacent = leaving @ arriving
    near = leaving @ (later * NEARNESS ** skipped.clamp(0, 30)) @ arriving
    after = (leaving @ later.float() @ arriving).clamp(max=1)
    covered = (starts - stops).cumsum(2)
    overlapping = covered @ covered.transpose(1, 2) > 0
    together = (holders * votes[:, None]) @ holders.transpose(1, 2)
    divisor = share.clamp(min=1e-3)[:, :, None]
    pairs = torch.stack(
        [
            (adjacent / divisor).clamp(max=1),
            (adjacent.transpose(1, 2) / divisor).clamp(max=1),
            (near / divisor).clamp(max=1),
            after,
            after.transpose(1, 2),
            together / divisor,
            overlapping.float(),
        ],
        dim=1,
    )

    offset = (start - opening.gather(1, listing)).clamp(min=0)
    length = (ends - opening).gather(1, listing).clamp(min=1)
    flags = (bits[:, :, None] >> torch.arange(OCCURRENCE_BITS, device=bits.device)) & 1
    places = [offset == 0, 1 / (1 + offset / 3), offset / length, end == ends.gather(1, listing), (end - start) / 4]
    measured = torch.cat([flags, torch.stack([*places, 4 / (4 + length), foreign.gather(1, listing), real], 2)], 2)
    weighted = measured * (real * votes.gather(1, listing))[:, :, None]
    sums = weighted.new_zeros(sets, count, weighted.size(2))
    sums.scatter_add_(1, candidate[:, :, None].expand_as(weighted), weighted)
    means = sums[:, :, :-1] / sums[:, :, -1:].clamp(min=1e-6)
    supporters = share * sellers
    earliest = real.new_zeros(sets, count).scatter_reduce_(1, candidate, real / (1 + offset / 3), "amax")
    whole_set = [1 / sellers.clamp(min=1), sellers.clamp(min=1).log() / 2]
    marks = [(traits & trait) > 0 for trait in (Trait.GOVERNED, Trait.CONTESTED, Trait.DISPUTED)]
    others = [share, share > 0.999, share > 0.501, supporters.log1p() / 2, earliest, sums[:, :, 0].gt(0), *marks]
    rest = torch.stack([*others, *(value.expand(-1, count) for value in whole_set)], 2)
    singles = torch.cat([sums[:, :, :OCCURRENCE_BITS].clamp(max=1.5), means, rest], 2)
    return Evidence(share > 0, share, singles, pairs, adjacent > 0, overlapping, together > 0)
