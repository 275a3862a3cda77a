"""Training and studies run under `accelerate launch`. Run as a program, this module is a study's process."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from data_prep.errors import UserError
from titlegen.cli import exit_status, tuning


def launch(name: str, options: Sequence[str], module: str, arguments: Sequence[str]) -> None:
    """With the given options; or as `accelerate config` set it up; or else in one process for each GPU."""
    import torch
    from accelerate.commands.config import default_config_file

    if not options and not Path(default_config_file).exists():
        processes = max(1, torch.cuda.device_count())
        options = [f"--num_processes={processes}", "--num_machines=1", "--mixed_precision=no", "--dynamo_backend=no"]
        options += ["--multi_gpu"] * (processes > 1)
    command = [sys.executable, "-m", "accelerate.commands.launch", "--quiet", *options, "-m", module, *arguments]
    if subprocess.run(command, check=False).returncode:
        raise UserError(f"{name} failed, see above; run the recipe again to go on from here")


def _run_study(function: str, inputs: str, settings: str, shared: str, out: str) -> None:
    tuning.tune_process()
    tuning.tune_for_networks()
    paths = {role: list(map(Path, files)) for role, files in json.loads(inputs).items()}
    resolve_name(function)(paths, json.loads(settings), Path(shared), Path(out))


if __name__ == "__main__":
    sys.exit(exit_status(lambda: _run_study(*sys.argv[1:])))
