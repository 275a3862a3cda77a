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
    logits = network.follow(table, torch.tensor([source]), target)[0][:, 0] @ table.T + network.output_bias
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
