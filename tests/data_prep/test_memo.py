from data_prep import memo


def test_a_memo_keeps_what_is_asked_for_often_and_drops_the_rest(monkeypatch):
    monkeypatch.setattr(memo, "GENERATION", 2)
    computed = []
    doubled = memo.memoized(lambda text: computed.append(text) or 2 * text)
    assert list(map(doubled, "abacadaeab")) == [2 * letter for letter in "abacadaeab"]
    assert computed == list("abcdeb")
