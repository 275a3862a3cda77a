"""What keeps a title's meaning and its variant: which candidates may stand together, and which may follow which."""

import numpy as np
from numpy.typing import NDArray

from nmt.compiling import compiled
from titlegen.listings.fusion.kernels.evidence import JUST_BEFORE, OVERLAPPING, TOGETHER
from titlegen.listings.fusion.kernels.tables import Floats, Integers, Trait

RULES = 3
OVERLAPS, CLASHES, CANNOT_FOLLOW = range(RULES)


@compiled
def find_constraints(traits: Integers, senses: Integers, pairs: Floats) -> NDArray[np.bool_]:
    """[sets, first, RULES, second]. Candidate 0 is the start as first, and the end as second."""
    sets, count = traits.shape
    rules = np.zeros((sets, count, RULES, count), np.bool_)
    for one in range(sets):
        for first in range(count):
            for second in range(count):
                before, after = traits[one, first], traits[one, second]
                is_next = pairs[one, JUST_BEFORE, first, second] > 0
                rules[one, first, CANNOT_FOLLOW, second] = not _may_follow(before, after, first, second, is_next)
                if first and second:
                    overlaps = pairs[one, OVERLAPPING, first, second] > 0
                    rules[one, first, OVERLAPS, second] = overlaps
                    rules[one, first, CLASHES, second] = (
                        overlaps
                        or senses[one, first] == senses[one, second]
                        or (before & after & Trait.CONTESTED > 0 and not pairs[one, TOGETHER, first, second])
                        or (
                            before & after & Trait.COLOUR > 0
                            and not (is_next or pairs[one, JUST_BEFORE, second, first])
                        )
                    )
    return rules


@compiled
def _may_follow(before: int, after: int, first: int, second: int, is_next: bool) -> bool:
    """`is_next` tells whether some listing has the two like this."""
    is_link, is_governor = before & Trait.LINK > 0, before & Trait.GOVERNOR > 0
    if not is_next and not (before & Trait.ENDS_WORD and after & Trait.STARTS_WORD):
        return False  # `ES` is nothing without the rest of `ES55`
    if second == 0:
        return first > 0 and not is_link
    if after & Trait.GOVERNED:
        if not before & (Trait.GOVERNOR | Trait.GOVERNED):
            return False
    elif is_link and is_governor:
        return False
    makes_quantity = before & Trait.NUMBER > 0 and after & Trait.UNIT > 0
    return is_next or not ((is_link and not is_governor) or makes_quantity or (first == 0 and after & Trait.LINK > 0))
