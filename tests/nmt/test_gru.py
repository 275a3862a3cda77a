import numpy as np
import pytest
import torch
from torch.nn.functional import pad

from nmt.compiled_gru import GruStep, _compiled
from nmt.networks.gru.encoder import EncoderLayer
from nmt.networks.gru.prefixes import find_prefixes, find_suffixes
from nmt.networks.gru.repeated import repeated_product
from nmt.recurrence import CELLS, gru_cell, gru_step


@pytest.mark.parametrize(("cell", "torch_s"), [("gru", torch.nn.GRU), ("lstm", torch.nn.LSTM)])
@pytest.mark.parametrize("sources", [1, 2, 70])
@pytest.mark.parametrize("learning", [True, False])
def test_the_encoder_is_torch_s_with_summed_directions(cell, torch_s, sources, learning):
    torch.manual_seed(0)
    encoder, reference = EncoderLayer(CELLS[cell], 5, 4), torch_s(5, 4, bidirectional=True)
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
        direction = torch.randn_like(states)
        ours = torch.autograd.grad(states, [embeddings, encoder.hidden_gates], direction)
        weights = [reference.weight_hh_l0, reference.weight_hh_l0_reverse]
        theirs = torch.autograd.grad(expected, [embeddings, *weights], direction)
        torch.testing.assert_close(ours, (theirs[0], torch.stack(theirs[1:]).mT), rtol=1e-4, atol=1e-4)


def test_each_distinct_prefix_and_suffix_is_there_once():
    tokens, lengths = np.array([[5, 6, 7], [5, 6, 9], [5, 8, 7], [5, 6, 7]]), np.array([3, 2, 3, 3])
    assert find_prefixes(tokens, lengths).counts == [1, 2, 2]
    assert find_suffixes(tokens, lengths).counts == [2, 3, 2]


def test_a_cell_is_torch_s():
    torch.manual_seed(0)
    cell, x, hidden = torch.nn.GRUCell(5, 4), torch.randn(3, 5), torch.randn(3, 4)
    torch.testing.assert_close(gru_cell(x, hidden, cell.parameters()), cell(x, hidden))


@pytest.mark.parametrize(("dtype", "error"), [(torch.float32, 1e-4), (torch.bfloat16, 2**-6)])
def test_the_compiled_cell_and_its_derivative_are_the_formula_s(dtype, error):
    torch.manual_seed(0)
    inputs, recalled = (torch.tensor([0.01, 1, 5, 100])[:, None] * torch.randn(2, 4, 3 * 37)).to(dtype)
    hidden, direction = torch.randn(2, 4, 37).to(dtype)
    parents = torch.tensor([1, 0, 1, 3])

    def results(step, wanted_type):
        tensors = [one.to(wanted_type).requires_grad_() for one in (inputs, recalled, hidden)]
        state = step(*tensors, parents)
        return [one.double() for one in (state, *torch.autograd.grad(state, tensors, direction.to(wanted_type)))]

    exact = results(lambda own, old, state, rows: gru_step(own, old[rows], (state[rows],))[0], torch.float64)
    torch.testing.assert_close(results(GruStep.apply, dtype), exact, rtol=error, atol=error)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_compiled_cell_hides_no_nan(dtype):
    gates = torch.tensor([[0, 0, torch.nan]], dtype=dtype)
    assert CELLS["gru"].step(gates, torch.zeros_like(gates), (gates[:, :1],))[0].isnan().all()


def test_a_loop_compiles_where_no_folder_can_be_written():
    namespace = {}
    exec("def doubled(number): return 2 * number", namespace)  # numba finds no place for one that has no file
    assert _compiled(namespace["doubled"])(4) == 8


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
