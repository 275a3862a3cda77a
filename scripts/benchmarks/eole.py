"""The fastest peer, eole, in an environment of its own and in its fastest precision on a CPU."""

import json
import math
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from statistics import harmonic_mean
from typing import NamedTuple

import torch

from benchmarks.eole_models import Config
from nmt.hardware import default_device, uses_bf16
from nmt.training import TrainingSettings
from nmt.translator import SearchSettings
from titlegen.cli.tuning import ENVIRONMENT

RELEASE = "eole==0.6.4"
# Its own requirements would replace the CPU torch.
NEEDS = (
    "torch-optimi configargparse ctranslate2 tensorboard pyonmttok pyahocorasick six spacy aiohttp fastapi uvicorn "
    "waitress tokenizers sentencepiece sacrebleu safetensors rapidfuzz pandas"
)
MAX_LENGTH = 80
_CTRANSLATE2 = """
import sys, time, ctranslate2
from ctranslate2.converters.eole_ct2 import EoleConverter
folder, (beam, batch, length, threads) = sys.argv[1], map(int, sys.argv[2:])
model = EoleConverter(f"{folder}/eole").convert(f"{folder}/ctranslate2", force=True)
translator = ctranslate2.Translator(model, compute_type="int8", inter_threads=threads, intra_threads=1)
start = time.perf_counter()
translator.translate_file(
    f"{folder}/test.src", f"{folder}/ctranslate2.txt", max_batch_size=batch, beam_size=beam, max_decoding_length=length
)
print("seconds:", time.perf_counter() - start)
"""

Decoded = tuple[float, list[list[str]]]  # seconds, and each title's tokens


class Trained(NamedTuple):
    tokens_per_second: float  # of the target, after the first fifth of the steps
    dev_loss: float  # at the end
    seconds: dict[int, float]  # of training, up to some of the steps


def precision() -> str:
    return "bf16" if uses_bf16("auto", default_device()) else "fp32"


class Eole:
    def __init__(self, environment: Path) -> None:
        self._bin = environment / "bin"
        if not (self._bin / "eole").exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            install: list[str | Path] = [self._bin / "pip", "install", "--quiet"]
            same = f"torch=={version('torch')}"
            if subprocess.call([*install, same]):  # pip's own sources may lack a `+cpu` build
                subprocess.run([*install, same, "--extra-index-url=https://download.pytorch.org/whl/cpu"], check=True)
            for packages in (NEEDS.split(), ["--no-deps", RELEASE]):
                subprocess.run([*install, *packages], check=True)

    def train(self, folder: Path, network: Config, training: TrainingSettings) -> Trained:
        steps = training.max_steps or 0
        shutil.rmtree(folder / "eole", ignore_errors=True)
        config = {
            "seed": training.seed,
            "share_vocab": True,
            "src_vocab": str(folder / "vocabulary.txt"),
            "src_vocab_size": 10**6,
            "report_every": steps // 5,
            "data": {
                name: {"path_src": str(folder / f"{split}.src"), "path_tgt": str(folder / f"{split}.tgt")}
                for name, split in (("corpus", "train"), ("valid", "dev"))
            },
            "model": network["model"],
            "training": {
                "model_path": str(folder / "eole"),
                "train_steps": steps,
                "valid_steps": steps,
                "save_checkpoint_steps": steps // (training.evaluations or 1),
                "batch_type": "sents",
                "batch_size": training.batch_size,
                "valid_batch_size": training.batch_size,
                "bucket_size": 50 * training.batch_size,
                "normalization": "tokens",
                "num_workers": 0,
                "optim": "adam",
                "learning_rate": training.learning_rate,
                "start_decay_steps": 10**9,
                "max_grad_norm": training.max_gradient_norm,
                **network["training"],
                "compute_dtype": precision(),
                "use_amp": False,
            },
        }
        (folder / "eole.yaml").write_text(json.dumps(config))
        log = self._run(folder / "train.log", "eole", "train", "-config", folder / "eole.yaml")
        reports = re.findall(r"Step +(\d+)/.*/ *(\d+) tok/s; +(\d+) sec", log)
        loss = math.log(float(re.findall(r"Validation perplexity: (\S+)", log)[-1]))
        seconds = {int(step): float(so_far) for step, _, so_far in reports}
        return Trained(harmonic_mean(float(speed) for _, speed, _ in reports[1:]), loss, seconds)

    def translate(self, folder: Path, split: str, search: SearchSettings, step: int | None = None) -> Decoded:
        """With the last weights, or a step's. The seconds are by its own clock, and without start-up."""
        config = {
            "model_path": str(folder / "eole" / (f"step_{step}" if step else "")),
            "src": str(folder / f"{split}.src"),
            "output": str(folder / "eole.txt"),
            "beam_size": search.beam_size,
            "batch_type": "sents",
            "batch_size": search.batch_size,
            "max_length": MAX_LENGTH,
            "max_length_ratio": 0,
            "compute_dtype": precision(),
            "report_time": True,
        }
        (folder / "predict.yaml").write_text(json.dumps(config))
        log = self._run(folder / "predict.log", "eole", "predict", "-config", folder / "predict.yaml")
        seconds = sum(map(float, re.findall(r"(?:Step 0 time|including all) \(s\): (\S+)", log)))
        return seconds, _tokens(folder / "eole.txt")

    def translate_with_ctranslate2(self, folder: Path, search: SearchSettings) -> Decoded:
        """With its Transformer's last weights, in int8, and a batch for each thread."""
        sizes = map(str, (search.beam_size, search.batch_size, MAX_LENGTH, torch.get_num_threads()))
        log = self._run(folder / "ctranslate2.log", "python", "-c", _CTRANSLATE2, folder, *sizes)
        return float(re.findall(r"seconds: (\S+)", log)[-1]), _tokens(folder / "ctranslate2.txt")

    def _run(self, log: Path, program: str, *arguments: str | Path) -> str:
        own = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}  # ours could slow it
        with log.open("w") as file:
            if subprocess.call([self._bin / program, *arguments], stdout=file, stderr=file, env=own):
                sys.exit(f"eole failed; see {log}")
        return log.read_text()


def _tokens(path: Path) -> list[list[str]]:
    return [line.split(" ") for line in path.read_text("utf-8").split("\n")[:-1]]
