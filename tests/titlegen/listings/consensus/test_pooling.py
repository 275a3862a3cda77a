import numpy as np
import pytest

from titlegen.listings.consensus.networks import FEW_ROWS, numpy_pooling


@pytest.mark.parametrize("rows", [1, FEW_ROWS, FEW_ROWS + 1])
def test_pooling_gives_each_group_s_mean(rows):
    random = np.random.default_rng(0)
    groups, values = random.permutation(rows) // 7, random.random((rows, 3), np.float32)
    means = [values[groups == group].mean(axis=0) for group in range(groups.max() + 1)]
    np.testing.assert_allclose(numpy_pooling(groups)(values), means, rtol=1e-5)
