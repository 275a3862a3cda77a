"""The one training loop, on accelerate, for every torch model."""

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import broadcast, send_to_device
from numpy.typing import NDArray
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.optim import Optimizer
from tqdm import tqdm

from data_prep.errors import UserError
from data_prep.settings import Settings
from nmt.batching import Examples
from nmt.checkpoints import BEST, LAST, load_checkpoint, load_weights, save_checkpoint, save_weights
from nmt.curves import Point, points, tracking
from nmt.hardware import Precision, autocast
from nmt.processes import own_accelerator

log = logging.getLogger("titlegen")


class TrainingSettings(Settings):
    epochs: PositiveInt = 20
    min_steps: NonNegativeInt = 0  # a small corpus gets more epochs
    max_steps: PositiveInt | None = None  # a large corpus gets fewer
    batch_size: PositiveInt = 64  # examples a step, over all processes
    learning_rate: PositiveFloat = 0.002
    # `linear` warms up, then falls to zero at the last step. `plateau` applies `decay` after each worse evaluation.
    schedule: Literal["linear", "plateau"] = "linear"
    warmup_share: float = Field(default=0.05, ge=0, lt=1)
    decay: float = Field(default=0.9, gt=0, le=1)
    weight_decay: NonNegativeFloat = 0.0
    max_gradient_norm: PositiveFloat = 1.0
    evaluations: PositiveInt | None = 10  # spread evenly over the run; None evaluates after each epoch
    patience: PositiveInt = 10  # evaluations without a better dev score before training stops
    precision: Precision = "auto"
    seed: NonNegativeInt = 1
    trackers: list[str] = []  # of accelerate's, such as `tensorboard`


@dataclass
class Progress:
    step: int = 0
    best_score: float = -math.inf
    evaluations_since_best: int = 0
    decays: int = 0
    curve: list[Point] = field(default_factory=list)


def train(
    network: nn.Module,
    examples: Examples,
    evaluate: Callable[[], float],
    settings: TrainingSettings,
    checkpoints: Path,
) -> float:
    """Train until the steps or the patience run out, and leave the network with its best weights, in eval mode.

    The network's `forward` returns a batch's loss. `evaluate` returns the dev score, higher being better, and the
    best one is returned. A run whose `checkpoints` folder holds a last checkpoint goes on from there.
    """
    with own_accelerator() as accelerator:
        gpus = [accelerator.device] if accelerator.device.type == "cuda" else []
        with torch.random.fork_rng(gpus, enabled=bool(gpus)):  # each step seeds the device's generator
            return _train(network, examples, evaluate, settings, checkpoints, accelerator)


def _train(
    network: nn.Module,
    examples: Examples,
    evaluate: Callable[[], float],
    settings: TrainingSettings,
    checkpoints: Path,
    accelerator: Accelerator,
) -> float:
    network.to(accelerator.device)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=settings.weight_decay, fused=True)
    last, best = checkpoints / LAST, checkpoints / BEST
    progress = Progress(**load_checkpoint(network, optimizer, last)) if last.exists() else Progress()
    prepared = accelerator.prepare(network)

    epoch_steps = math.ceil(examples.epoch_size() / settings.batch_size)
    steps = max(settings.epochs * epoch_steps, settings.min_steps)
    steps = min(steps, settings.max_steps or steps)
    interval = math.ceil(steps / settings.evaluations) if settings.evaluations else epoch_steps
    batches = _batches_from(progress.step, epoch_steps, examples, settings)
    hidden = None if accelerator.is_main_process and log.isEnabledFor(logging.INFO) else True
    with (
        tracking(accelerator, settings.trackers, checkpoints, settings.model_dump(), progress.step) as send,
        tqdm(desc=checkpoints.name, total=steps, initial=progress.step, unit="step", disable=hidden) as bar,
    ):
        while progress.step < steps and progress.evaluations_since_best < settings.patience:
            losses = []
            prepared.train()
            for indices in islice(batches, min(interval, steps - progress.step)):
                # Dropout depends on the step alone, so that a resumed run equals an unbroken one.
                _seed(hash((settings.seed, progress.step, accelerator.process_index)) % 2**63, accelerator.device)
                optimizer.param_groups[0]["lr"] = _learning_rate(settings, progress, steps)
                batch = send_to_device(examples.collate(_own_share(indices, accelerator)), accelerator.device)
                losses.append(_learn(prepared, batch, optimizer, accelerator, settings))
                progress.step += 1
                bar.update()

            step_losses = accelerator.reduce(torch.stack(losses).float(), "mean")
            if not math.isfinite(mean_loss := step_losses.mean().item()):
                raise UserError(f"the loss became {mean_loss} by step {progress.step}; lower the learning rate")
            prepared.eval()
            with torch.no_grad():
                # Every process takes the first one's score, so that they stop together.
                score = broadcast(torch.tensor(float(evaluate()), device=accelerator.device)).item()
            improved = score > progress.best_score
            _note_score(progress, score)
            for point in points(step_losses, progress.step, steps, score):
                progress.curve.append(point)
                send(point)
            if accelerator.is_main_process:
                if improved:
                    save_weights(network, best)
                save_checkpoint(network, optimizer, asdict(progress), last)
                bar.clear()
                log.info(f"{checkpoints.name}: step {progress.step}/{steps}, loss {mean_loss:.4f}, dev {score:.4f}")

    accelerator.wait_for_everyone()
    load_weights(network, best)
    network.eval()
    return progress.best_score


def _seed(seed: int, device: torch.device) -> None:
    """`torch.manual_seed` would queue a call for each kind of device that is not in use, and keep them."""
    (torch.cuda.manual_seed if device.type == "cuda" else torch.default_generator.manual_seed)(seed)


def _learn(
    network: nn.Module,
    batch: dict[str, Tensor],
    optimizer: Optimizer,
    accelerator: Accelerator,
    settings: TrainingSettings,
) -> Tensor:
    """One step. Returns the batch's loss."""
    with autocast(settings.precision, accelerator.device):
        loss = network(**batch)
    accelerator.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), settings.max_gradient_norm, foreach=True)
    optimizer.step()
    optimizer.zero_grad()
    return loss.detach()


def _batches_from(
    step: int, epoch_steps: int, examples: Examples, settings: TrainingSettings
) -> Iterator[NDArray[np.int64]]:
    first_epoch, done = divmod(step, epoch_steps)
    for epoch in count(first_epoch):
        yield from examples.batches(settings.batch_size, settings.seed, epoch)[done if epoch == first_epoch else 0 :]


def _own_share(indices: NDArray[np.int64], accelerator: Accelerator) -> NDArray[np.int64]:
    share = indices[accelerator.process_index :: accelerator.num_processes]
    return share if len(share) else indices  # every process must take part in every step


def _learning_rate(settings: TrainingSettings, progress: Progress, steps: int) -> float:
    if settings.schedule == "plateau":
        return settings.learning_rate * settings.decay**progress.decays
    warmup = max(1.0, settings.warmup_share * steps)
    return settings.learning_rate * min((progress.step + 1) / warmup, 1 - progress.step / steps)


def _note_score(progress: Progress, score: float) -> None:
    if score > progress.best_score:
        progress.best_score, progress.evaluations_since_best = score, 0
    else:
        progress.evaluations_since_best += 1
        progress.decays += 1
