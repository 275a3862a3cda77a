import gc

import pytest

from data_prep import memo
from data_prep.collector import collector_paused


def test_a_memo_computes_once_until_it_is_full(monkeypatch):
    monkeypatch.setattr(memo, "MOST_KEPT", 2)
    computed = []
    doubled = memo.memoized(lambda text: computed.append(text) or 2 * text)
    assert list(map(doubled, "ababca")) == ["aa", "bb", "aa", "bb", "cc", "aa"]
    assert computed == list("abca")


@pytest.mark.parametrize("was_enabled", [True, False])
def test_the_collector_is_left_as_it_was_even_after_an_error(was_enabled):
    (gc.enable if was_enabled else gc.disable)()
    try:
        with pytest.raises(KeyError), collector_paused():
            raise KeyError(gc.isenabled())
        assert gc.isenabled() == was_enabled
    finally:
        gc.enable()
