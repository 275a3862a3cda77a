from itertools import product

import pytest
import torch

from nmt.attention_gru import AttentionGRU, NetworkSettings
from nmt.beam_search import beam_search
from nmt.translator import SearchSettings, Translator
from nmt.vocabulary import END, UNKNOWN

WORDS = [4, 5, 6]


def tiny_network(attention, vocabulary=7):
    torch.manual_seed(0)
    settings = NetworkSettings(embedding_size=8, hidden_size=8, attention=attention)
    return AttentionGRU(settings, torch.randn(vocabulary, 3)).eval()


@torch.no_grad()
def log_probability(network, source, target):
    table, target = network.embeddings(), torch.tensor([[*target, END]])
    logits = network.follow(table, torch.tensor([source]), target)[0][0] @ table.T + network.output_bias
    logits[:, :END] = -torch.inf
    return logits.log_softmax(-1).gather(1, target.T).sum().item()


@pytest.mark.parametrize("attention", ["luong", "bahdanau"])
@pytest.mark.parametrize("penalty", [0.0, 1.0])
def test_a_wide_beam_equals_an_exhaustive_search(attention, penalty):
    network, sources = tiny_network(attention), [[4, 5, 6, 4], [6], [5, 5]]
    settings = SearchSettings(beam_size=len(WORDS) ** 4 + 1, length_penalty=penalty, margin=None, precision="fp32")
    titles = [list(title) for length in range(1, 5) for title in product(WORDS, repeat=length)]
    for source, found in zip(sources, Translator(network, settings).translate(sources, 4, n_best=6), strict=True):
        scored = [(log_probability(network, source, title) / (len(title) + 1) ** penalty, title) for title in titles]
        scores, best = zip(*sorted(scored, reverse=True)[:6], strict=True)
        assert [hypothesis.tokens for hypothesis in found] == list(best)
        assert [hypothesis.score for hypothesis in found] == pytest.approx(scores, abs=1e-4)


@pytest.mark.parametrize("attention", ["luong", "bahdanau"])
def test_the_batch_size_changes_nothing(attention):
    network = tiny_network(attention, vocabulary=30)
    sources = [torch.randint(4, 30, (1 + number % 9,)).tolist() for number in range(40)]
    results = [
        [found[0].tokens for found in Translator(network, settings).translate(sources, 8)]
        for settings in (SearchSettings(batch_size=size, precision="fp32") for size in (1, 7, 64))
    ]
    assert results[0] == results[1] == results[2]
    assert len({tuple(tokens) for tokens in results[0]}) > 5


def test_the_unknown_token_is_never_written():
    network = tiny_network("luong")
    network.output_bias.data[UNKNOWN] = 50
    (found,) = Translator(network, SearchSettings()).translate([[UNKNOWN, 4]], 5, n_best=5)
    assert len(found) == 5
    assert all(set(hypothesis.tokens) <= set(WORDS) for hypothesis in found)


def test_a_constraint_and_each_source_s_own_length_are_kept():
    def step(beams):
        return torch.tensor([0.1, 0.6, 0.3]).log().expand(*beams.tokens.shape[:2], 3), beams.state

    def each_word_exactly_once(beams):
        used = torch.stack([(beams.tokens == word).any(2) for word in (1, 2)], dim=2)
        return torch.cat([~used.all(2, keepdim=True), used], dim=2)

    roomy, cramped = beam_search(step, {}, {}, torch.tensor([5, 1]), 0, 3, 3, constraint=each_word_exactly_once)
    assert sorted(hypothesis.tokens for hypothesis in roomy) == [[1, 2], [2, 1]]
    assert cramped == []


@pytest.mark.parametrize(("margin", "expected"), [(torch.inf, [2]), (1.0, [2]), (0.5, [1])])
def test_the_margin_drops_hypotheses_far_behind(margin, expected):
    following = torch.tensor([[0.0, 0.7, 0.3], [0.2, 0.4, 0.4], [1.0, 0.0, 0.0]]).log()

    def step(beams):
        previous = beams.tokens[:, :, -1] if beams.tokens.size(2) else torch.zeros_like(beams.live, dtype=torch.long)
        return following[previous[beams.live]], beams.state

    ((best,),) = beam_search(step, {}, {}, torch.tensor([1]), 0, 2, margin=margin)
    assert best.tokens == expected
