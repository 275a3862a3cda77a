import numba
import pytest

from nmt.compiling import compiled


def test_a_kernel_runs_where_no_folder_can_be_written():
    namespace = {}
    exec("def doubled(number): return 2 * number", namespace)  # numba finds no place for one that has no file
    with pytest.raises(RuntimeError, match="no locator"):
        numba.njit(namespace["doubled"], cache=True)
    assert compiled(namespace["doubled"])(4) == 8
