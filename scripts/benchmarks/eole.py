"""The fastest peer, eole, in an environment of its own and in its fastest configuration on a CPU."""

import json
import math
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from statistics import harmonic_mean

from nmt.attention_gru import NetworkSettings
from nmt.hardware import Precision
from nmt.training import TrainingSettings
from nmt.translator import SearchSettings
from titlegen.cli.tuning import ENVIRONMENT

RELEASE = "eole==0.6.4"
# Its own requirements would replace the CPU torch.
NEEDS = (
    "torch-optimi configargparse ctranslate2 tensorboard pyonmttok pyahocorasick six spacy aiohttp fastapi uvicorn "
    "waitress tokenizers sentencepiece sacrebleu safetensors rapidfuzz pandas"
)


class Eole:
    def __init__(self, environment: Path) -> None:
        self._bin = environment / "bin"
        if not (self._bin / "eole").exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            install: list[str | Path] = [self._bin / "pip", "install", "--quiet"]
            torch = f"torch=={version('torch')}"
            if subprocess.call([*install, torch]):  # pip's own sources may lack a `+cpu` build
                subprocess.run([*install, torch, "--extra-index-url=https://download.pytorch.org/whl/cpu"], check=True)
            for packages in (NEEDS.split(), ["--no-deps", RELEASE]):
                subprocess.run([*install, *packages], check=True)

    def train(
        self, folder: Path, network: NetworkSettings, training: TrainingSettings, precision: Precision
    ) -> tuple[float, float]:
        """Target tokens a second after the first fifth of the steps, and the dev loss at the end."""
        steps = training.max_steps or 0
        recurrent = {"rnn_type": "GRU", "layers": 1, "hidden_size": network.hidden_size}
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
            "model": {
                "architecture": "custom",  # its `rnn` drops the backward encoder
                "hidden_size": network.hidden_size,
                "share_embeddings": True,
                "embeddings": {"word_vec_size": network.embedding_size, "position_encoding_type": None},
                "encoder": {"encoder_type": "brnn", **recurrent},
                "decoder": {"decoder_type": "rnn", "global_attention": "general", **recurrent},
            },
            "training": {
                "model_path": str(folder / "eole"),
                "train_steps": steps,
                "valid_steps": steps,
                "save_checkpoint_steps": steps,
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
                "dropout": [network.dropout],
                "compute_dtype": precision,
                "use_amp": False,
            },
        }
        (folder / "eole.yaml").write_text(json.dumps(config))
        log = self._run(folder / "train.log", "train", "-config", folder / "eole.yaml")
        _, *speeds = map(float, re.findall(r"/ *(\d+) tok/s", log))
        return harmonic_mean(speeds), math.log(float(re.findall(r"Validation perplexity: (\S+)", log)[-1]))

    def translate(self, folder: Path, search: SearchSettings, precision: Precision) -> tuple[float, list[list[str]]]:
        """Seconds of search, by its own clock and without start-up, and each title's tokens."""
        config = {
            "model_path": str(folder / "eole"),
            "src": str(folder / "test.src"),
            "output": str(folder / "eole.txt"),
            "beam_size": search.beam_size,
            "batch_type": "sents",
            "batch_size": search.batch_size,
            "max_length": 80,
            "max_length_ratio": 0,
            "compute_dtype": precision,
            "report_time": True,
        }
        (folder / "predict.yaml").write_text(json.dumps(config))
        log = self._run(folder / "predict.log", "predict", "-config", folder / "predict.yaml")
        seconds = sum(map(float, re.findall(r"(?:Step 0 time|including all) \(s\): (\S+)", log)))
        return seconds, [line.split(" ") for line in (folder / "eole.txt").read_text("utf-8").split("\n")[:-1]]

    def _run(self, log: Path, *arguments: str | Path) -> str:
        own = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}  # ours could slow it
        with log.open("w") as file:
            if subprocess.call([self._bin / "eole", *arguments], stdout=file, stderr=file, env=own):
                sys.exit(f"eole failed; see {log}")
        return log.read_text()
