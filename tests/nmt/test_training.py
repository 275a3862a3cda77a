import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from data_prep.errors import UserError
from nmt.batching import Examples, by_length
from nmt.checkpoints import read_curves
from nmt.training import TrainingSettings, train

INPUTS = torch.randn(50, 3, generator=torch.Generator().manual_seed(0))
EXAMPLES = Examples(np.arange(50) % 7, lambda indices: {"x": INPUTS[indices]})


class Regression(torch.nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.layers = torch.nn.Sequential(torch.nn.Linear(3, 16), torch.nn.Dropout(0.1), torch.nn.Linear(16, 1))

    def forward(self, x):
        return (self.layers(x)[:, 0] - x.sum(1)).square().mean()

    def score(self):
        return -self(INPUTS).item()

    def weights(self):
        return torch.nn.utils.parameters_to_vector(self.parameters()).detach().clone()


def settings(**changes):
    return TrainingSettings(**{"epochs": 10, "batch_size": 8, "learning_rate": 0.05} | changes)


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_it_learns(tmp_path, precision):
    network = Regression()
    assert network.score() < -1
    assert train(network, EXAMPLES, network.score, settings(precision=precision), tmp_path) > -0.05


@pytest.mark.parametrize("limit", [0.01, 1000])
def test_only_a_gradient_over_the_limit_is_clipped(tmp_path, limit):
    network = Regression()
    one_step = settings(max_steps=1, max_gradient_norm=limit, precision="fp32")
    train(network, EXAMPLES, network.score, one_step, tmp_path)
    moments = [tensor for name, tensor in load_file(tmp_path / "last.safetensors").items() if name.endswith("exp_avg")]
    norm = torch.nn.utils.get_total_norm(moments).item() / 0.1  # Adam's first moment is a tenth of the first gradient
    assert norm == pytest.approx(limit, rel=1e-3) if limit < 1 else 1.1 < norm < 100


def test_it_stops_early_and_keeps_the_best_weights(tmp_path):
    network, scores, seen = Regression(), iter([1, 3, 2, 2, 9]), []

    def evaluate():
        seen.append(network.weights())
        return next(scores)

    assert train(network, EXAMPLES, evaluate, settings(patience=2), tmp_path) == 3
    assert len(seen) == 4
    assert torch.equal(network.weights(), seen[1])
    assert {path.stem for path in tmp_path.iterdir()} == {"best", "last"}


def test_the_rate_decays_only_after_an_evaluation_without_gain(tmp_path):
    network, scores, seen = Regression(), iter([1, 2, 0, 0]), []

    def evaluate():
        seen.append(network.weights())
        return next(scores)

    train(network, EXAMPLES, evaluate, settings(schedule="plateau", decay=1e-9, epochs=4, evaluations=None), tmp_path)
    assert torch.stack(seen).diff(dim=0).abs().amax(1).gt(1e-6).tolist() == [True, True, False]


@pytest.mark.parametrize("crash_at", [1, 2, 6])
def test_a_resumed_run_equals_an_unbroken_one(tmp_path, crash_at):
    unbroken, broken, resumed, evaluations = Regression(), Regression(), Regression(), iter(range(1, 99))
    plan = settings(evaluations=8)  # checkpoints fall in the middle of epochs
    train(unbroken, EXAMPLES, unbroken.score, plan, tmp_path / "unbroken")

    def crash():
        if next(evaluations) == crash_at:
            raise KeyboardInterrupt
        return broken.score()

    with pytest.raises(KeyboardInterrupt):
        train(broken, EXAMPLES, crash, plan, tmp_path / "broken")
    train(resumed, EXAMPLES, resumed.score, plan, tmp_path / "broken")
    assert torch.equal(resumed.weights(), unbroken.weights())


def test_a_nan_loss_is_an_error_and_spares_the_last_checkpoint(tmp_path):
    network = Regression()
    train(network, EXAMPLES, network.score, settings(epochs=1), tmp_path)
    before = (tmp_path / "last.safetensors").read_bytes()
    poisoned = Examples(EXAMPLES.lengths, lambda indices: {"x": INPUTS[indices] * torch.nan})
    with pytest.raises(UserError, match="loss became nan"):
        train(network, poisoned, network.score, settings(epochs=2), tmp_path)
    assert (tmp_path / "last.safetensors").read_bytes() == before


def test_an_epoch_holds_each_example_once_in_batches_of_like_length():
    batches = EXAMPLES.batches(8, seed=1, epoch=0)
    assert sorted(np.concatenate(batches)) == list(range(50))
    assert max(np.ptp(EXAMPLES.lengths[batch]) for batch in batches) <= 1
    assert not np.array_equal(np.concatenate(batches), np.concatenate(EXAMPLES.batches(8, seed=1, epoch=1)))


def test_a_batch_for_generation_is_bounded_in_rows_and_in_cells():
    lengths = [9, 1, 30, 1, 4, 1, 1, 5]
    assert list(by_length(lengths, 3)) == [[1, 3, 5], [6, 4, 7], [0, 2]]
    assert list(by_length(lengths, 3, most_cells=10)) == [[1, 3, 5], [6, 4], [7], [0], [2]]


def test_the_curve_is_kept_across_a_crash_and_reaches_tensorboard(tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    network, scores = Regression(), iter([1.0])
    plan = settings(evaluations=2, trackers=["tensorboard"])
    with pytest.raises(StopIteration):
        train(network, EXAMPLES, scores.__next__, plan, tmp_path / "net")
    train(network, EXAMPLES, lambda: 2.0, plan, tmp_path / "net")
    curve = read_curves(tmp_path)["net"]
    assert [(point["step"], point["dev"]) for point in curve if "dev" in point] == [(35, 1), (70, 2)]
    assert len(curve) == 50
    assert curve[0]["loss"] > 3 * curve[-1]["loss"]
    events = EventAccumulator(str(tmp_path / "net/titlegen")).Reload()
    assert [event.step for event in events.Scalars("loss")] == [point["step"] for point in curve]
    assert [event.value for event in events.Scalars("dev")] == [1, 2]


def test_a_tracker_that_is_not_installed_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"'tensorbored' is not a tracker.*tensorboard"):
        train(Regression(), EXAMPLES, float, settings(trackers=["tensorbored"]), tmp_path)
