import pytest
import torch

from nmt.attention_gru import AttentionGRU, Encoder, NetworkSettings, dropout_mask
from nmt.hardware import autocast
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
    embeddings, source, lengths = torch.randn(9, 5), torch.tensor([[1, 2, 3, 4], [5, 6, 0, 0]]), torch.tensor([4, 2])
    for states, tokens, length in zip(encoder(embeddings, source, lengths), source, lengths, strict=True):
        torch.testing.assert_close(states[:length], sum(reference(embeddings[tokens[:length]])[0].chunk(2, dim=1)))


def test_a_cell_is_torch_s():
    torch.manual_seed(0)
    cell, x, hidden = torch.nn.GRUCell(5, 4), torch.randn(3, 5), torch.randn(3, 4)
    torch.testing.assert_close(gru_cell(x, hidden, cell.parameters()), cell(x, hidden))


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
