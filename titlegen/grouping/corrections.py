"""What is added to the second network's log odds, where it errs most on piles unlike those that it learned from."""

import numpy as np

from titlegen.grouping.context import USUAL, Links, Trait
from titlegen.grouping.terms import Array

SAME_WORDS = 3.0  # in any order. PriceRunner lists many products twice, so the network doubts even this.
OTHER_CODES = -2.0  # each has a code, and they share not even a number
RARE_CODE = 0.5  # of `Links.codes`: more than a common measure or number gives
OWN_CODE, CLOSE = 0.8, 0.6  # a code this rare, in titles with this cosine, counts as much as the same words
LEAST_COSINE, SLOPE = 0.3, 20  # with no rare code in common, the log odds fall this steeply below that cosine
# One shop's range is about a tenth as well matched as is usual. The odds fall by a power of that ratio.
POWER_WITH_CODE, POWER_WITHOUT = 0.5, 1.5
POWER_OF_OTHER_HEADS = 4.0  # `Shorts` and `Top`. Only among several sellers may `Headset` mean `Headphones`.


def corrections(links: Links, traits: Array) -> Array:
    """[links]. `traits` are the means of the groups' `surroundings`."""
    share_code = links.codes > RARE_CODE
    matched = (traits[links.ends, Trait.MATCHED].mean(axis=1) / USUAL).clip(0.1, 1)
    have_other_heads = links.lacking[:, :, -2].min(axis=1) > 0.99
    power = np.select([share_code, have_other_heads], [POWER_WITH_CODE, POWER_OF_OTHER_HEADS], POWER_WITHOUT)
    unmatched = power * np.log(matched)
    unlike = SLOPE * (links.cosine - LEAST_COSINE).clip(max=0) * ~share_code
    have_other_codes = (traits[links.ends, Trait.HAS_CODE].min(axis=1) > 0.5) & (links.codes == 0)
    have_same_words = links.lacking[:, :, -1].max(axis=1) < 0.01
    have_one_model = (links.codes > OWN_CODE) & (links.cosine > CLOSE)
    return np.where(have_same_words | have_one_model, SAME_WORDS, unmatched + unlike + OTHER_CODES * have_other_codes)
