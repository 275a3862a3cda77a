import gc

import pytest

from data_prep import memo
from data_prep.collector import collector_paused


def test_a_memo_keeps_what_is_asked_for_often_and_drops_the_rest(monkeypatch):
    monkeypatch.setattr(memo, "GENERATION", 2)
    computed = []
    doubled = memo.memoized(lambda text: computed.append(text) or 2 * text)
    assert list(map(doubled, "abacadaeab")) == [2 * letter for letter in "abacadaeab"]
    assert computed == list("abcdeb")


@pytest.mark.parametrize("was_enabled", [True, False])
def test_the_collector_is_left_as_it_was_even_after_an_error(was_enabled):
    (gc.enable if was_enabled else gc.disable)()
    try:
        with pytest.raises(KeyError), collector_paused():
            raise KeyError(gc.isenabled())
        assert gc.isenabled() == was_enabled
    finally:
        gc.enable()
