from functools import partial

import numpy as np
import pytest
import torch
from torch.nn.functional import pad

from nmt import derivatives, loss, products, recurrence
from nmt.attention_gru import AttentionGRU, NetworkSettings, dropout_mask
from nmt.cell.fused import FUSED
from nmt.cell.plain import PLAIN
from nmt.encoder import Encoder
from nmt.hardware import autocast
from nmt.loss import CrossEntropy
from nmt.prefixes import find_prefixes, find_suffixes
from nmt.products import PackedLinear, linear
from nmt.recurrence import Cell, gru_cell


@pytest.fixture(params=[FUSED, PLAIN], ids=["as on a CPU", "as on a GPU"])
def either_device(request, monkeypatch):
    monkeypatch.setattr(recurrence, "loops_for", lambda _: request.param)


@pytest.mark.usefixtures("either_device")
@pytest.mark.parametrize("sources", [1, 2, 70])
@pytest.mark.parametrize("learning", [True, False])
def test_the_encoder_is_a_bidirectional_gru_with_summed_directions(sources, learning):
    torch.manual_seed(0)
    encoder, reference = Encoder(5, 4), torch.nn.GRU(5, 4, bidirectional=True)
    for direction, suffix in enumerate(["_l0", "_l0_reverse"]):
        getattr(reference, f"weight_ih{suffix}").data = encoder.input_gates.weight.chunk(2)[direction]
        getattr(reference, f"bias_ih{suffix}").data = encoder.input_gates.bias.chunk(2)[direction]
        getattr(reference, f"weight_hh{suffix}").data = encoder.hidden_gates[direction].T
        getattr(reference, f"bias_hh{suffix}").data.zero_()
    embeddings = torch.randn(3, 5, requires_grad=True)
    source, lengths = torch.randint(3, (sources, 7)), torch.randint(1, 7, (sources,))  # many begin or end alike
    rows = [embeddings[tokens[:length]] for tokens, length in zip(source, lengths, strict=True)]
    expected = torch.stack([pad(sum(reference(row)[0].chunk(2, dim=1)), (0, 0, 0, 7 - len(row))) for row in rows])
    with torch.set_grad_enabled(learning):
        states = encoder(embeddings, source, lengths)
    torch.testing.assert_close(states, expected)
    if learning:
        slope = torch.randn_like(states)
        ours = torch.autograd.grad(states, [embeddings, encoder.hidden_gates], slope)
        theirs = torch.autograd.grad(
            expected, [embeddings, reference.weight_hh_l0, reference.weight_hh_l0_reverse], slope
        )
        torch.testing.assert_close(ours, (theirs[0], torch.stack(theirs[1:]).mT), rtol=1e-4, atol=1e-4)


def test_each_distinct_prefix_and_suffix_is_there_once():
    tokens, lengths = np.array([[5, 6, 7], [5, 6, 9], [5, 8, 7], [5, 6, 7]]), np.array([3, 2, 3, 3])
    assert find_prefixes(tokens, lengths).ends == [1, 2, 4, 6]
    assert find_suffixes(tokens, lengths).ends == [1, 3, 6, 8]


def test_a_cell_is_torch_s():
    torch.manual_seed(0)
    cell, x, hidden = torch.nn.GRUCell(5, 4), torch.randn(3, 5), torch.randn(3, 4)
    torch.testing.assert_close(gru_cell(x, hidden, cell.parameters()), cell(x, hidden))


@pytest.mark.parametrize(("dtype", "error"), [(torch.float32, 1e-5), (torch.bfloat16, 2**-8)])
def test_the_compiled_cell_is_the_formulas_rounded_once(dtype, error):
    torch.manual_seed(0)
    scales = torch.tensor([0.01, 1, 5, 100])[:, None]
    inputs, recalled = (scales * torch.randn(2, 4, 3 * 37)).to(dtype)
    hidden, of_hidden, gradient = torch.randn(3, 4, 37).to(dtype)
    links = torch.tensor([0, 1, 1, 3]), torch.tensor([0, 1, 1, 3])

    def results(loops, wanted_type):
        tensors = inputs, recalled, hidden, gradient, inputs, of_hidden, hidden
        copies = [one.to(wanted_type, copy=True) for one in tensors]
        *gates, slope, of_inputs, of_earlier, state = map(loops.view, copies)
        loops.step(*gates, *map(loops.view, links), state)
        loops.back(*gates, *map(loops.view, links), slope, of_inputs, of_earlier)
        return [one.double() for one in copies]

    torch.testing.assert_close(results(FUSED, dtype), results(PLAIN, torch.float64), rtol=error, atol=2e-4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_compiled_cell_hides_no_nan(dtype):
    gates = torch.tensor([[0, 0, torch.nan]], dtype=dtype)
    assert Cell(False, gates.device)(gates, torch.zeros_like(gates), gates[:, :1].clone()).isnan().all()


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


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_a_large_vocabulary_s_gradients_are_right_on_average(smoothing, monkeypatch):
    monkeypatch.setattr(loss, "FEWEST_DRAWN", 1)
    torch.manual_seed(0)
    tensors = [torch.randn(shape, requires_grad=True) for shape in ((4, 3), (200, 3), (200,))]
    tokens = torch.tensor([7, 7, 150])
    logits = torch.nn.functional.linear(*tensors)[:3]
    exact = torch.autograd.grad(torch.nn.functional.cross_entropy(logits, tokens, label_smoothing=smoothing), tensors)
    losses = (derivatives.run(partial(CrossEntropy, tokens, smoothing), *tensors) for _ in range(1000))
    estimates = [torch.autograd.grad(one, tensors) for one in losses]
    assert not torch.equal(estimates[0][1], estimates[1][1])
    for drawn, wanted in zip(zip(*estimates, strict=True), exact, strict=True):
        assert (drawn[0] - wanted).norm() < 0.3 * wanted.norm()
        assert (torch.stack(drawn).mean(0) - wanted).norm() < 0.01 * wanted.norm()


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
@pytest.mark.usefixtures("either_device")
def test_the_written_out_gradients_are_the_loss_s_slopes(attention, source_length):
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
    monkeypatch.setattr(products, "FEWEST_MULTIPLICATIONS", 1)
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
