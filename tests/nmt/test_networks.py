"""What every network must do, whatever is behind the seam."""

from itertools import product

import pytest
import torch

from nmt.hardware import autocast
from nmt.layout import Layout
from nmt.networks.gru import AttentionGRU, GruSettings
from nmt.networks.transformer import Transformer, TransformerSettings
from nmt.translator import SearchSettings, Translator
from nmt.vocabulary import END, PAD, SPECIALS, START, UNKNOWN

GRUS = {
    "luong": {},
    "bahdanau": {"attention": "bahdanau"},
    "deep lstm": {"cell": "lstm", "layers": 2, "attention": "bahdanau", "directions": "joined"},
    "as in the paper": {"layers": 3, "layer_norm": False, "tied_output": False, "fasttext": False},
}
FROM_SCRATCH = [*GRUS, "transformer"]
ALL = [*FROM_SCRATCH, "t5", "bart"]
WORDS = [7, 8, 9]


def tiny(name, vocabulary=10):
    torch.manual_seed(0)
    sizes = {"embedding_size": 8, "hidden_size": 12, "label_smoothing": 0}
    if name in GRUS:
        return AttentionGRU(GruSettings(**sizes, **GRUS[name]), torch.randn(vocabulary, 3)).eval()
    if name == "transformer":
        return Transformer(TransformerSettings(**sizes, heads=2), torch.randn(vocabulary, 3)).eval()
    import transformers

    from nmt.networks.pretrained import Pretrained

    common = {"vocab_size": vocabulary - len(SPECIALS), "d_model": 8}
    if name == "t5":
        config = transformers.T5Config(**common, d_kv=4, d_ff=8, num_layers=2, num_heads=2, decoder_start_token_id=0)
    else:  # its padding is not 0, and it starts with its end token
        sides = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
        own = {f"{side}_{key}": value for side in ("encoder", "decoder") for key, value in sides.items()}
        config = transformers.BartConfig(**common, **own, init_std=0.5)
    return Pretrained(transformers.AutoModelForSeq2SeqLM.from_config(config), config.eos_token_id, False).eval()


@torch.no_grad()
def stepped(network, source, target):
    """The logits before each target token: [batch, length, vocabulary]."""
    network.prepare_search()
    (memory, state), layout, found = network.encode(source), Layout(len(source), 1, source.device), []
    for tokens in torch.nn.functional.pad(target[:, :-1], (1, 0), value=START).T:
        logits, state, _ = network.step(tokens, memory, state, layout)
        found.append(logits)
    return torch.stack(found, dim=1)


def padded_pairs():
    torch.manual_seed(0)
    source, target = torch.randint(7, 10, (6, 5)), torch.randint(7, 10, (6, 4))
    source[:3, 3:] = target[2:4, 2:] = PAD
    target[2:4, 1] = target[[0, 1, 4, 5], 3] = END
    return source, target


@pytest.mark.parametrize("name", ALL)
def test_the_search_s_steps_give_the_loss_that_training_does(name):
    network, (source, target) = tiny(name), padded_pairs()
    expected = torch.nn.functional.cross_entropy(stepped(network, source, target).mT, target, ignore_index=PAD)
    torch.testing.assert_close(network(source, target), expected)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("penalty", [0.0, 1.0])
def test_a_wide_beam_equals_an_exhaustive_search(name, penalty):
    network, sources, banned = tiny(name), [[7, 8, 9, 7], [9], [8, 8]], [4, 5, 6]
    settings = SearchSettings(beam_size=len(WORDS) ** 3 + 1, length_penalty=penalty, margin=None, precision="fp32")
    results = Translator(network, settings, banned).translate(sources, 3, n_best=6)
    for source, found in zip(sources, results, strict=True):
        scored = []
        for length in (1, 2, 3):
            titles = torch.tensor([[*title, END] for title in product(WORDS, repeat=length)])
            logits = stepped(network, torch.tensor([source] * len(titles)), titles)
            logits[:, :, [PAD, UNKNOWN, START, *banned]] = -torch.inf
            totals = logits.log_softmax(2).gather(2, titles[:, :, None]).sum((1, 2)) / (length + 1) ** penalty
            scored += zip(totals.tolist(), titles[:, :-1].tolist(), strict=True)
        scores, best = zip(*sorted(scored, reverse=True)[:6], strict=True)
        assert [hypothesis.tokens for hypothesis in found] == list(best)
        assert [hypothesis.score for hypothesis in found] == pytest.approx(scores, abs=1e-4)


@pytest.mark.parametrize("name", ALL)
def test_the_batch_size_changes_nothing(name):
    network = tiny(name, vocabulary=30)
    sources = [torch.randint(7, 30, (1 + number % 9,)).tolist() for number in range(20)]
    one, some, whole = (
        [
            best
            for (best,) in Translator(network, SearchSettings(batch_size=size, precision="fp32")).translate(sources, 6)
        ]
        for size in (1, 7, 64)
    )
    for other in (some, whole):
        assert [best.tokens for best in other] == [best.tokens for best in one]
        assert [best.score for best in other] == pytest.approx([best.score for best in one], abs=1e-4)
    assert len({round(best.score, 3) for best in one}) > 5


@pytest.mark.parametrize("name", FROM_SCRATCH)
def test_attention_is_spread_over_the_source_s_own_tokens(name):
    short, long = Translator(tiny(name), SearchSettings(precision="fp32")).attention(
        [[7, 8], [7, 8, 9, 9]], [[7], [8, 9]]
    )
    torch.testing.assert_close((short[0, :2].sum(), long.sum(1)), (torch.tensor(1.0), torch.ones(2)))


@pytest.mark.parametrize("name", FROM_SCRATCH)
def test_each_weight_s_gradient_is_the_loss_s_slope(name):
    network, pairs = tiny(name), padded_pairs()
    gradients = torch.autograd.grad(network(*pairs), list(network.parameters()))
    for (label, weights), gradient in zip(network.named_parameters(), gradients, strict=True):
        direction, losses = gradient / (gradient.norm() + 1e-9), []
        for shift in (0.003, -0.006):
            weights.data += shift * direction
            losses.append(network(*pairs).item())
        weights.data += 0.003 * direction
        assert gradient.norm().item() == pytest.approx((losses[0] - losses[1]) / 0.006, rel=0.03, abs=2e-4), label


@pytest.mark.parametrize("name", ALL)
def test_bf16_is_near_fp32(name):
    network, pairs = tiny(name), padded_pairs()

    def results(precision):
        with autocast(precision, torch.device("cpu")):
            loss = network(*pairs)
        gradient = torch.cat([one.flatten() for one in torch.autograd.grad(loss, list(network.parameters()))])
        found = Translator(network, SearchSettings(precision=precision)).translate([[7, 8, 9], [9]], 3)
        return gradient, torch.tensor([best.score for (best,) in found])

    for exact, rounded in zip(results("fp32"), results("bf16"), strict=True):
        assert (exact - rounded).norm() < 0.15 * exact.norm() + 0.01


def test_the_unknown_token_is_never_written():
    network = tiny("luong")
    network.output_bias.data[UNKNOWN] = 50
    (found,) = Translator(network, SearchSettings()).translate([[UNKNOWN, 4]], 5, n_best=5)
    assert len(found) == 5
    assert all(min(hypothesis.tokens) >= len(SPECIALS) for hypothesis in found)
