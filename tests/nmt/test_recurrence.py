import pytest
import torch

from nmt.attention_gru import Encoder
from nmt.recurrence import StepProduct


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


@pytest.mark.parametrize("shape", [(4, 4), (3, 4, 4)])
def test_the_deferred_gradient_equals_autograd_s(shape):
    torch.manual_seed(0)
    matrix, start = torch.randn(shape, requires_grad=True), torch.randn(3, 2, 4, requires_grad=True)

    def gradients(multiply):
        state = start
        for _ in range(5):
            state = multiply(state).tanh()
        return torch.autograd.grad(state.square().sum(), [matrix, start])

    torch.testing.assert_close(gradients(StepProduct(matrix)), gradients(lambda state: state @ matrix))
