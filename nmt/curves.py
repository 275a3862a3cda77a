"""A run's loss and dev score over its steps. They are kept in its checkpoint, and sent to accelerate's trackers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.tracking import filter_trackers, get_available_trackers
from torch import Tensor

from data_prep.errors import UserError

Point = dict[str, float]  # `step` and `loss`, and `dev` where it was evaluated

POINTS = 50  # about so many for a whole run


def points(losses: Tensor, last_step: int, all_steps: int, dev: float) -> list[Point]:
    """From the loss of each step since the last evaluation. A point has the mean of those that lead up to it."""
    step, found = last_step - len(losses), []
    for part in losses.tensor_split(min(max(1, POINTS * len(losses) // all_steps), len(losses))):
        step += len(part)
        found.append({"step": step, "loss": round(part.mean().item(), 5)})
    found[-1]["dev"] = dev
    return found


@contextmanager
def tracking(
    accelerator: Accelerator, names: Sequence[str], folder: Path, settings: Mapping[str, Any], first_step: int
) -> Iterator[Callable[[Point], None]]:
    """A function that sends a point to the named trackers. Those that write files write them in the folder."""
    installed = list(map(str, get_available_trackers()))
    if missing := [name for name in names if name not in installed]:
        raise UserError(
            f"training.trackers: {missing[0]!r} is not a tracker of accelerate's that is installed; "
            f"those are: {', '.join(installed) or '(none)'}"
        )
    if names:
        accelerator.project_configuration.set_directories(str(folder))
        accelerator.log_with = filter_trackers(list(names), folder)
        config = {name: value if isinstance(value, int | float) else str(value) for name, value in settings.items()}
        # TensorBoard then hides what an earlier run in this folder logged from that step on.
        accelerator.init_trackers("titlegen", config, {"tensorboard": {"purge_step": first_step + 1}})

    def send(point: Point) -> None:
        accelerator.log({name: value for name, value in point.items() if name != "step"}, int(point["step"]))

    try:
        yield send
    finally:
        for tracker in accelerator.trackers:
            tracker.finish()
