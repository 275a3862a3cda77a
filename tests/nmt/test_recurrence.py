import subprocess
import sys
from functools import partial

import pytest
import torch

from nmt import derivatives, recurrence
from nmt.attention_gru import AttentionGRU, Encoder, NetworkSettings, dropout_mask
from nmt.cell import formulas, fused
from nmt.hardware import autocast
from nmt.loss import CrossEntropy
from nmt.products import PackedLinear, linear
from nmt.recurrence import gru_cell


def test_the_encoder_is_a_bidirectional_gru_with_summed_directions():
    torch.manual_seed(0)
    encoder, reference = Encoder(5, 4), torch.nn.GRU(5, 4, bidirectional=True)
    for direction, suffix in enumerate(["_l0", "_l0_reverse"]):
        getattr(reference, f"weight_ih{suffix}").data = encoder.input_gates.weight.chunk(2)[direction]
        getattr(reference, f"bias_ih{suffix}").data = encoder.input_gates.bias.chunk(2)[direction]
        getattr(reference, f"weight_hh{suffix}").data = encoder.hidden_gates[direction].T
        getattr(reference, f"bias_hh{suffix}").data.zero_()
    embeddings, source, lengths = torch.randn(9, 5), torch.tensor([[1, 2, 3, 4], [5, 6, 8, 8]]), torch.tensor([4, 2])
    for states, tokens, length in zip(encoder(embeddings, source), source, lengths, strict=True):
        torch.testing.assert_close(states[:length], sum(reference(embeddings[tokens[:length]])[0].chunk(2, dim=1)))


def test_a_cell_is_torch_s():
    torch.manual_seed(0)
    cell, x, hidden = torch.nn.GRUCell(5, 4), torch.randn(3, 5), torch.randn(3, 4)
    torch.testing.assert_close(gru_cell(x, hidden, cell.parameters()), cell(x, hidden))


@pytest.mark.parametrize(("dtype", "error"), [(torch.float32, 1e-5), (torch.bfloat16, 2**-8)])
def test_the_compiled_cell_is_the_formulas_rounded_once(dtype, error):
    torch.manual_seed(0)
    scales = torch.tensor([0.01, 1, 5, 100])[:, None, None]
    inputs, recalled = (scales * torch.randn(2, 4, 3, 3 * 37)).to(dtype)
    hidden, gradient = torch.randn(2, 4, 3, 37).to(dtype)
    exact = inputs.double().chunk(3, -1), recalled.double().chunk(3, -1), hidden.double()
    *gates, kept = formulas.slopes(*exact, gradient.double())
    expected = [formulas.next_state(*exact), *(torch.cat(slopes, -1) for slopes in gates), kept]
    state = fused.step(inputs, recalled, hidden)
    fused.back(inputs, recalled, hidden, gradient)
    for found, wanted in zip((state, inputs, recalled, gradient), expected, strict=True):
        torch.testing.assert_close(found.double(), wanted, rtol=error, atol=2e-4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_compiled_cell_hides_no_nan(dtype):
    gates = torch.tensor([[0, 0, torch.nan]], dtype=dtype)
    assert fused.step(gates, torch.zeros_like(gates), gates[:, :1].clone()).isnan().all()


def test_the_compiled_cell_leaves_torch_s_threads_as_they_are():
    program = """
import torch
torch.set_num_threads(1)
from nmt.cell import fused
fused.step(torch.zeros(1, 3), torch.zeros(1, 3), torch.zeros(1, 1))
print(torch.get_num_threads())
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "1\n"


@pytest.mark.parametrize("smoothing", [0, 0.1])
@pytest.mark.parametrize("vocabulary", [10, 11])
def test_the_loss_and_its_gradients_are_torch_s(smoothing, vocabulary):
    torch.manual_seed(0)
    tensors = [torch.randn(shape, requires_grad=True) for shape in ((7, 4), (vocabulary, 4), (vocabulary,))]
    tokens = torch.randint(vocabulary, (5,))
    ours = derivatives.run(partial(CrossEntropy, tokens, smoothing), *tensors)
    logits = torch.nn.functional.linear(*tensors)[:5]
    theirs = torch.nn.functional.cross_entropy(logits, tokens, label_smoothing=smoothing)
    torch.testing.assert_close(*((loss, torch.autograd.grad(3 * loss, tensors)) for loss in (ours, theirs)))


def gradients_of(network, source, target, precision="fp32"):
    torch.manual_seed(1)
    with autocast(precision, source.device):
        loss = network(source, target)
    return loss, torch.autograd.grad(loss, list(network.parameters()))


def pairs_and_network(attention, source_length=5):
    torch.manual_seed(0)
    source, target = torch.randint(4, 20, (6, source_length)), torch.randint(4, 20, (6, 4))
    source[:3, 3:] = target[2:4, 2:] = 0
    settings = NetworkSettings(embedding_size=6, hidden_size=8, attention=attention, dropout=0.25)
    return AttentionGRU(settings, torch.randn(20, 3)), source, target


@pytest.mark.parametrize("attention", ["luong", "bahdanau"])
@pytest.mark.parametrize("source_length", [1, 5])
@pytest.mark.parametrize("is_fused", [True, False], ids=["as on a CPU", "as on a GPU"])
def test_the_written_out_gradients_are_the_loss_s_slopes(attention, source_length, is_fused, monkeypatch):
    monkeypatch.setattr(recurrence, "_is_fused", lambda _: is_fused)
    network, source, target = pairs_and_network(attention, source_length)
    _, gradients = gradients_of(network, source, target)
    for (name, weights), gradient in zip(network.named_parameters(), gradients, strict=True):
        direction = torch.randn_like(weights) / weights.numel() ** 0.5 + gradient / (gradient.norm() + 1e-9)
        losses = []
        for shift in (0.01, -0.02):
            weights.data += shift * direction
            losses.append(gradients_of(network, source, target)[0].item())
        weights.data += 0.01 * direction
        slope = (losses[0] - losses[1]) / 0.02
        assert (gradient * direction).sum().item() == pytest.approx(slope, rel=0.01, abs=1e-4), name


@pytest.mark.parametrize("attention", ["luong", "bahdanau"])
def test_bf16_gradients_are_near_fp32_ones(attention):
    case = pairs_and_network(attention)
    for exact, rounded in zip(gradients_of(*case)[1], gradients_of(*case, "bf16")[1], strict=True):
        assert (exact - rounded).norm() < 0.1 * exact.norm()


@pytest.mark.parametrize("has_onednn", [True, False])
@torch.no_grad()
def test_fast_products_equal_plain_ones(has_onednn, monkeypatch):
    if not has_onednn:
        monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: False)
    torch.manual_seed(0)
    x, weight, bias = torch.randn(2, 40, 14)[:, :, ::2], torch.randn(7, 9).T, torch.randn(9)
    torch.testing.assert_close(linear(x, weight, bias), x @ weight.T + bias)
    torch.testing.assert_close(PackedLinear(weight, bias)(x), x @ weight.T + bias)


@pytest.mark.parametrize("rate", [0, 0.1, 0.5, 0.9])
def test_dropout_drops_its_share_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    mask = dropout_mask(torch.empty(999, 301), rate)
    assert (mask == 0).float().mean().item() == pytest.approx(rate, abs=0.005)
    assert mask.mean().item() == pytest.approx(1, abs=0.02)
