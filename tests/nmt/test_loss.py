import pytest
import torch
from torch.nn import functional

from nmt import loss, products
from nmt.networks.embedded import Dropout


def exact_gradients(tensors, tokens, smoothing):
    logits = functional.linear(*tensors)[: len(tokens)]
    mean = functional.cross_entropy(logits, tokens, label_smoothing=smoothing)
    return mean, torch.autograd.grad(3 * mean, tensors)


@pytest.mark.parametrize("smoothing", [0, 0.1])
@pytest.mark.parametrize(("vocabulary", "may_sample"), [(10, True), (5000, False)])
def test_the_loss_and_its_gradients_are_torch_s(smoothing, vocabulary, may_sample):
    torch.manual_seed(0)
    tensors = [torch.randn(shape, requires_grad=True) for shape in ((7, 4), (vocabulary, 4), (vocabulary,))]
    tokens = torch.randint(vocabulary, (5,))
    ours = loss.cross_entropy(*tensors, tokens, smoothing, may_sample)
    expected = exact_gradients(tensors, tokens, smoothing)
    torch.testing.assert_close((ours, torch.autograd.grad(3 * ours, tensors)), expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_a_large_vocabulary_s_gradients_are_right_on_average(smoothing, monkeypatch):
    monkeypatch.setattr(loss, "FEWEST_DRAWN", 1)
    torch.manual_seed(0)
    tensors = [torch.randn(shape, requires_grad=True) for shape in ((4, 3), (200, 3), (200,))]
    tokens = torch.tensor([7, 7, 150])
    losses = (loss.cross_entropy(*tensors, tokens, smoothing, True) for _ in range(1000))
    estimates = [torch.autograd.grad(3 * one, tensors) for one in losses]
    assert not torch.equal(estimates[0][1], estimates[1][1])
    for drawn, wanted in zip(zip(*estimates, strict=True), exact_gradients(tensors, tokens, smoothing)[1], strict=True):
        assert (drawn[0] - wanted).norm() < 0.3 * wanted.norm()
        assert (torch.stack(drawn).mean(0) - wanted).norm() < 0.01 * wanted.norm()


@pytest.mark.parametrize("onednn", [torch.backends.mkldnn.is_available(), False])
@torch.no_grad()
def test_fast_products_equal_plain_ones(onednn, monkeypatch):
    monkeypatch.setattr(products, "FEWEST_MULTIPLICATIONS", 1)
    monkeypatch.setattr(products, "ONEDNN_PAYS", onednn)
    torch.manual_seed(0)
    x, weight, bias = torch.randn(2, 40, 14)[:, :, ::2], torch.randn(7, 9).T, torch.randn(9)
    torch.testing.assert_close(products.linear(x, weight, bias), x @ weight.T + bias)
    torch.testing.assert_close(products.PackedLinear(weight, bias)(x), x @ weight.T + bias)


@pytest.mark.parametrize("rate", [0, 0.1, 0.5, 0.9])
def test_dropout_drops_its_share_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    kept = Dropout(rate)(torch.ones(999, 301))
    assert (kept == 0).float().mean().item() == pytest.approx(rate, abs=0.005)
    assert kept.mean().item() == pytest.approx(1, abs=0.02)
