import pytest
import torch

from nmt.beam_search import beam_search


def search(step, max_lengths, *arguments, **options):
    state = {"source": torch.arange(len(max_lengths))}
    return beam_search(step, state, state, max_lengths, 0, *arguments, **options)


def test_forbidden_tokens_and_each_source_s_own_length_are_heeded():
    def each_word_exactly_once(beams):
        used = torch.stack([(beams.tokens == word).any(1) for word in (1, 2)], dim=1)
        forbidden = torch.cat([~used.all(1, keepdim=True), used], dim=1)
        return torch.where(forbidden, -torch.inf, torch.tensor([0.1, 0.6, 0.3]).log()), beams.state

    roomy, cramped = search(each_word_exactly_once, [5, 1], 3, 3)
    assert sorted(hypothesis.tokens for hypothesis in roomy) == [[1, 2], [2, 1]]
    assert cramped == []


@pytest.mark.parametrize(("margin", "expected"), [(torch.inf, [2]), (1.0, [2]), (0.5, [1])])
def test_the_margin_drops_hypotheses_far_behind(margin, expected):
    following = torch.tensor([[0.0, 0.7, 0.3], [0.2, 0.4, 0.4], [1.0, 0.0, 0.0]]).log()

    def step(beams):
        return following[beams.tokens[:, -1] if beams.tokens.size(1) else [0]], beams.state

    ((best,),) = search(step, [1], 2, margin=margin)
    assert best.tokens == expected


@pytest.mark.parametrize(("stop_early", "expected"), [(False, [1, 2]), (True, [])])
def test_stopping_early_misses_a_longer_hypothesis_that_scores_better(stop_early, expected):
    following = torch.tensor([[0.6, 0.4, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]).log()

    def step(beams):
        return following[beams.tokens[:, -1] if beams.tokens.size(1) else [0]], beams.state

    ((best,),) = search(step, [3], 2, length_penalty=1, stop_early=stop_early)
    assert best.tokens == expected


def test_each_row_meets_its_own_source_while_others_finish():
    torch.manual_seed(0)
    lengths = [1 + number % 11 for number in range(70)]

    def step(beams):
        sources = beams.state["source"]
        assert torch.equal(beams.layout.own(beams.inputs["source"]), sources)
        assert torch.equal(beams.layout.collect(beams.layout.spread(sources)), sources)
        log_probabilities = torch.randn(len(sources), 4).log_softmax(1)
        log_probabilities[torch.tensor(lengths)[sources] > beams.tokens.size(1), 0] = -torch.inf
        return log_probabilities, beams.state

    assert [len(best.tokens) for (best,) in search(step, lengths, 3, margin=2.0)] == lengths
