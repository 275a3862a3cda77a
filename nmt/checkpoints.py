"""Weights and training state in safetensors files, each written whole or not at all."""

import json
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.optim import Optimizer

from data_prep.errors import UserError
from data_prep.files import atomic_path
from data_prep.own_files import remove_leftovers

LAST, BEST = "last.safetensors", "best.safetensors"


def save_weights(network: nn.Module, path: Path) -> None:
    _write(_weights(network), path)


def load_weights(network: nn.Module, path: Path) -> None:
    network.load_state_dict(_aliases(network) | load_file(path))


def save_checkpoint(network: nn.Module, optimizer: Optimizer, progress: dict[str, Any], path: Path) -> None:
    tensors = {f"network/{name}": tensor for name, tensor in _weights(network).items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": tensor for name, tensor in state.items()}
    _write(tensors, path, {"progress": json.dumps(progress)})


def load_checkpoint(network: nn.Module, optimizer: Optimizer, path: Path) -> dict[str, Any]:
    """Restore the network and the optimizer, and return the progress that was saved with them."""
    if not (progress := _progress(path)):
        raise UserError(f"{path}: damaged, or no checkpoint; move it away, and this network starts afresh")
    owners: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for key, tensor in load_file(path).items():
        owner, name = key.split("/", 1)
        owners[owner][name] = tensor
    network.load_state_dict(_aliases(network) | owners.pop("network"))
    optimizer.load_state_dict(optimizer.state_dict() | {"state": {int(index): owners[index] for index in owners}})
    return progress


def checkpoint_folders(parent: Path) -> list[Path]:
    """Those that training wrote, each for one network. Other tools give their weights the same names."""
    return [path.parent for path in parent.glob(f"*/{LAST}") if _progress(path)]


def read_curves(parent: Path) -> dict[str, Any]:
    """Each network's, by the name of its folder. Checkpoints of the first release have none."""
    curves = {folder.name: _progress(folder / LAST).get("curve") for folder in sorted(checkpoint_folders(parent))}
    return {name: curve for name, curve in curves.items() if curve}


def remove_checkpoints(folder: Path) -> None:
    (folder / LAST).unlink()  # first, since it cannot be resumed without the best weights
    (folder / BEST).unlink(missing_ok=True)
    with suppress(OSError):  # it holds other files too
        folder.rmdir()


def _weights(network: nn.Module) -> dict[str, Tensor]:
    aliases = _aliases(network)
    return {name: tensor for name, tensor in network.state_dict().items() if name not in aliases}


def _aliases(network: nn.Module) -> dict[str, Tensor]:
    """A tied parameter under its further names. A file holds it only under the first."""
    first_names = dict(network.named_parameters())
    return {name: one for name, one in network.named_parameters(remove_duplicate=False) if name not in first_names}


def _progress(path: Path) -> dict[str, Any]:
    with suppress(SafetensorError), safe_open(path, "pt") as file:
        return json.loads((file.metadata() or {}).get("progress", "{}"))
    return {}


def _write(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str] | None = None) -> None:
    remove_leftovers(path)
    with atomic_path(path) as partial:
        partial.write_bytes(save({name: tensor.contiguous() for name, tensor in tensors.items()}, metadata))
