import pytest
import torch
from torch.nn.functional import pad

from nmt.networks.gru.encoder import EncoderLayer
from nmt.networks.gru.repeated import repeated_product
from nmt.recurrence import CELLS, gru_cell


@pytest.mark.parametrize(("cell", "torch_s"), [("gru", torch.nn.GRU), ("lstm", torch.nn.LSTM)])
@pytest.mark.parametrize("sources", [1, 2, 70])
@pytest.mark.parametrize("learning", [True, False])
@pytest.mark.parametrize("is_joined", [False, True])
def test_the_encoder_is_torch_s(cell, torch_s, sources, learning, is_joined):
    torch.manual_seed(0)
    encoder, reference = (
        EncoderLayer(CELLS[cell], 5, 8 if is_joined else 4, is_joined),
        torch_s(5, 4, bidirectional=True),
    )
    for direction, suffix in enumerate(["_l0", "_l0_reverse"]):
        getattr(reference, f"weight_ih{suffix}").data = encoder.input_gates.weight.chunk(2)[direction]
        getattr(reference, f"bias_ih{suffix}").data = encoder.input_gates.bias.chunk(2)[direction]
        getattr(reference, f"weight_hh{suffix}").data = encoder.hidden_gates[direction].T
        getattr(reference, f"bias_hh{suffix}").data.zero_()
    embeddings = torch.randn(3, 5, requires_grad=True)
    source, lengths = torch.randint(3, (sources, 7)), torch.randint(1, 7, (sources,))
    rows = [embeddings[tokens[:length]] for tokens, length in zip(source, lengths, strict=True)]
    joined = torch.stack([pad(reference(row)[0], (0, 0, 0, 7 - len(row))) for row in rows])
    expected = joined if is_joined else sum(joined.chunk(2, dim=2))
    with torch.set_grad_enabled(learning):
        states = encoder(embeddings, source, lengths)
    torch.testing.assert_close(states, expected)
    if learning:
        direction = torch.randn_like(states)
        ours = torch.autograd.grad(states, [embeddings, encoder.hidden_gates], direction)
        weights = [reference.weight_hh_l0, reference.weight_hh_l0_reverse]
        theirs = torch.autograd.grad(expected, [embeddings, *weights], direction)
        torch.testing.assert_close(ours, (theirs[0], torch.stack(theirs[1:]).mT), rtol=1e-4, atol=1e-4)


def test_a_cell_is_torch_s():
    torch.manual_seed(0)
    cell, x, hidden = torch.nn.GRUCell(5, 4), torch.randn(3, 5), torch.randn(3, 4)
    torch.testing.assert_close(gru_cell(x, hidden, cell.parameters()), cell(x, hidden))


@pytest.mark.parametrize("batch", [(), (3,)])
@pytest.mark.parametrize("transposed", [False, True])
def test_a_repeated_product_has_autograd_s_gradients(batch, transposed):
    torch.manual_seed(0)
    matrix, first = torch.randn(*batch, 4, 4, requires_grad=True), torch.randn(*batch, 7, 4, requires_grad=True)

    def gradients(product):
        x = first
        for _ in range(5):
            x = product(x).tanh()
        return torch.autograd.grad(x.square().sum(), [matrix, first])

    used = matrix.mT if transposed else matrix
    torch.testing.assert_close(gradients(repeated_product(used)), gradients(lambda x: x @ used))
