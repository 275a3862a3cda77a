"""What else speaks for or against a link: the rivals at each end, the groups' sizes, and their members' own links."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from titlegen.grouping.links import in_chunks
from titlegen.grouping.terms import Array

HOPELESS = 0.02  # a link that is less likely is forgotten


class Links(NamedTuple):
    """Between groups, with a row of each array for each link."""

    ends: Array  # [links, 2]
    likeness: Array  # the probability, by the two groups' words
    cosine: Array
    lacking: Array  # [links, 2]: the share of each end's words that the other lacks
    support: Array  # [links, 3]: the number, the sum and the best of the likenesses between their members

    def where(self, chosen: Array) -> "Links":
        return Links(*(column[chosen] for column in self))


def context(links: Links, sizes: Array, cohesion: Array) -> Array:
    """[links, features]. `cohesion` is the mean likeness of the merges that made each group."""
    ends, likeness, cosine, lacking, (count, total, best) = *links[:4], links.support.T
    own = likeness[:, None]
    graph = csr_array((likeness.repeat(2), (ends.ravel(), ends[:, ::-1].ravel())), (len(sizes), len(sizes)))
    shared = np.concatenate([graph[some[:, 0]].minimum(graph[some[:, 1]]).sum(axis=1) for some in in_chunks(ends)])
    rival, rival_cosine, members = _best_other(ends, likeness), _best_other(ends, cosine), sizes[ends]
    of_ends = [
        1 / members,
        lacking,
        rival,
        _log_odds(rival),
        rival_cosine,
        3 * (rival > 0) * (cosine[:, None] - rival_cosine),
        np.log1p((graph.sum(axis=1)[ends] - own - shared[:, None]).clip(0, 12)),  # rivals that the other end rejects
        (members > 1) * (cohesion[ends] - own),
    ]
    # The smaller end is first, or of equals the one with the weaker rival.
    is_swapped = (members + rival / 2).argmax(axis=1, keepdims=True) == 0
    of_link = [likeness, _log_odds(likeness), cosine, total / count, best, total / members.prod(axis=1)]
    of_link += [np.log1p((total / members.min(axis=1)).clip(max=12)), np.log1p(shared.clip(max=12))]
    columns = [*(one[:, None] for one in of_link), *(np.where(is_swapped, one[:, ::-1], one) for one in of_ends)]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def best_at_ends(ends: Array, values: Array) -> Array:
    """[links, 2]: the highest value of any link at each end."""
    best = np.zeros(ends.max(initial=0) + 1, values.dtype)
    np.maximum.at(best, ends.ravel(), np.broadcast_to(values.reshape(len(ends), -1), ends.shape).ravel())
    return best[ends]


def _best_other(ends: Array, values: Array) -> Array:
    best = best_at_ends(ends, values)
    is_best = values[:, None] == best
    is_only_best = is_best & (np.bincount(ends.ravel(), is_best.ravel())[ends] == 1)
    return best_at_ends(ends, values[:, None] * ~is_only_best) * is_only_best + best * ~is_only_best


def _log_odds(probabilities: Array) -> Array:
    return logit(probabilities.clip(HOPELESS, 0.999)) / 4
