"""What else speaks for or against a link: the rivals at each end, the groups' sizes, and their members' own links."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.special import logit

from titlegen.grouping.links import in_chunks
from titlegen.grouping.terms import Array, Pile

HOPELESS = 0.02  # a link that is less likely is forgotten
STEPS = 6  # from neighbour to neighbour: how far around an offer its surroundings reach
USUAL = 0.6  # how well the offers of several sellers are matched


class Links(NamedTuple):
    """Between groups, with a row of each array for each link."""

    ends: Array  # [links, 2]
    likeness: Array  # the probability, by the two groups' words
    cosine: Array
    codes: Array  # how much their codes have in common
    lacking: Array  # [links, 2, 5]: what the other lacks of each end's terms, codes, first word, heads and words
    support: Array  # [links, 3]: the number, the sum and the best of the likenesses between their members

    def where(self, chosen: Array) -> "Links":
        return Links(*(column[chosen] for column in self))


class Trait(IntEnum):
    """The columns of `surroundings`."""

    APART = 0  # the cosine of the nearest offer that is known to be another product
    SHARE_APART = auto()  # of its neighbours
    SIBLING = auto()
    SHARE_SIBLINGS = auto()
    MATCHED = auto()  # how well the offers around it are matched
    SMALLNESS = auto()
    HAS_CODE = auto()
    IS_DEVICE = auto()


def surroundings(pile: Pile, pairs: Array, cosines: Array, is_apart: Array, is_sibling: Array, best: Array) -> Array:
    """[offers, traits]: what an offer's neighbours show of its part of the pile. `best` is each one's best likeness.

    Among offers that are known to differ from it, another similar one probably differs too. And where few offers have
    a good match, as in a single shop's range, a fair one is probably none.
    """
    ends = pairs.ravel()
    degrees = np.bincount(ends, minlength=pile.size).clip(min=1)
    columns: list[ArrayLike] = []
    for chosen in (is_apart, is_sibling):
        nearest = np.zeros(pile.size, np.float32)
        np.maximum.at(nearest, pairs[chosen].ravel(), cosines[chosen].repeat(2))
        columns += [nearest, np.bincount(pairs[chosen].ravel(), minlength=pile.size) / degrees]
    matched, others = best**3, pairs[:, ::-1].ravel()
    for _ in range(STEPS):
        matched = np.bincount(ends, matched[others], pile.size) / degrees
    doubt = pile.smallness  # a few offers show little
    columns += [
        (1 - doubt) * matched + doubt * USUAL,
        np.full(pile.size, doubt),
        pile.has_code,
        ["device" in claims for claims in pile.claims],
    ]
    return np.column_stack(columns).astype(np.float32)


def context(links: Links, sizes: Array, cohesion: Array, traits: Array) -> Array:
    """[links, features]. `cohesion` is the mean likeness of the merges that made each group, and `traits` are the
    means of its members' `surroundings`."""
    ends, likeness, cosine, codes, lacking, (count, total, best) = *links[:5], links.support.T
    own = likeness[:, None]
    graph = csr_array((likeness.repeat(2), (ends.ravel(), ends[:, ::-1].ravel())), (len(sizes), len(sizes)))
    shared = np.concatenate([graph[some[:, 0]].minimum(graph[some[:, 1]]).sum(axis=1) for some in in_chunks(ends)])
    rival, rival_cosine, members = _best_other(ends, likeness), _best_other(ends, cosine), sizes[ends]
    of_ends = [
        1 / members,
        *np.moveaxis(lacking, 2, 0),
        rival,
        _log_odds(rival),
        rival_cosine,
        3 * (rival > 0) * (cosine[:, None] - rival_cosine),
        np.log1p((graph.sum(axis=1)[ends] - own - shared[:, None]).clip(0, 12)),  # rivals that the other end rejects
        (members > 1) * (cohesion[ends] - own),
        3 * (traits[ends, Trait.APART] - cosine[:, None]).clip(min=-0.3),
        *(trait[ends] for trait in traits.T),
    ]
    # The smaller end is first, or of equals the one with the weaker rival.
    is_swapped = (members + rival / 2).argmax(axis=1, keepdims=True) == 0
    of_link = [likeness, _log_odds(likeness), cosine, codes, total / count, best, total / members.prod(axis=1)]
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
