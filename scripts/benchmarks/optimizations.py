"""What each of the GRU's optimizations saves of a training step: each is taken out in turn, and then all are."""

import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.commands import Figures
from benchmarks.corpora import SlotCorpus
from nmt import loss, recurrence
from nmt.hardware import autocast, default_device
from nmt.networks import embedded
from nmt.networks.gru import AttentionGRU, GruSettings, encoder, network, repeated

# Embedding size, hidden size, merges, and the steps that are timed.
SIZES = [(192, 256, 2000, 8), (256, 512, 2000, 5), (192, 256, 30_000, 4), (620, 1000, 30_000, 2)]
ROUNDS = 3

Replacements = list[tuple[Any, str, Any]]


def optimizations(options: Namespace) -> Iterator[Figures]:
    corpora = {merges: SlotCorpus(options.data, merges, options.out / f"slots-{merges}") for merges in (2000, 30_000)}
    without: dict[str, Replacements] = {
        "repeated products": [(module, "repeated_product", _plain_product) for module in (repeated, encoder, network)],
        "the sampled gradient": [(loss, "FEWEST_DRAWN", 10**9)],
        "that and the fused loss": [(embedded, "cross_entropy", _torch_loss)],
    }
    plain = [replacement for replacements in without.values() for replacement in replacements]
    compiled = recurrence.CELLS["gru"]._replace(step=torch.compile(recurrence.gru_step, dynamic=True))
    variants = {"as it is": [], **{f"without {name}": changes for name, changes in without.items()}}
    variants["plain autograd"] = plain
    for embedding, hidden, merges, steps in SIZES:
        examples, size = corpora[merges].examples, len(corpora[merges].vocabulary)
        batches = list(map(examples.collate, examples.batches(64, seed=1, epoch=0)[:steps]))
        model = AttentionGRU(GruSettings(embedding_size=embedding, hidden_size=hidden), torch.zeros(size, 0))
        variants["with torch.compile's cell"] = [(part, "_cell", compiled) for part in (model, model.encoder)]
        seconds = defaultdict(list)
        for name, replacements in [*variants.items()] * ROUNDS:
            with ExitStack() as stack:
                for replacement in replacements:
                    stack.enter_context(patch.object(*replacement))
                seconds[name].append(_cpu_seconds(model.to(default_device()), batches) / steps)
        for name, times in seconds.items():
            yield {
                "size": f"{embedding}/{hidden}, {size} tokens",
                "variant": name,
                "cpu_ms_per_step": 1000 * min(times),
                "first_round_cpu_ms": 1000 * times[0],
                "ratio": min(times) / min(seconds["as it is"]),
            }


def _cpu_seconds(model: AttentionGRU, batches: list[dict[str, Tensor]]) -> float:
    device, optimizer = default_device(), torch.optim.AdamW(model.parameters(), lr=1e-5, fused=True)
    start = time.process_time()
    for batch in batches:
        with autocast("auto", device):
            mean_loss = model(**{name: tensor.to(device) for name, tensor in batch.items()})
        mean_loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return time.process_time() - start


def _plain_product(matrix: Tensor) -> Callable[[Tensor], Tensor]:
    return lambda x: x @ matrix


def _torch_loss(outputs: Tensor, weight: Tensor, bias: Tensor, tokens: Tensor, smoothing: float, _: bool) -> Tensor:
    logits = functional.linear(outputs, weight, bias)[: len(tokens)]
    return functional.cross_entropy(logits, tokens, label_smoothing=smoothing)
