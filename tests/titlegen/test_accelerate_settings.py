"""No setting of accelerate's changes what is learned, and each one that is set is named."""

import subprocess
import sys

import pytest
import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState, GradientState

import titlegen
from data_prep.sample.catalogue import listing_sets, pages
from nmt.hardware import default_device

STEPS = {"max_steps": 6, "batch_size": 8, "evaluations": 1, "precision": "fp32"}
SYSTEMS = {
    "nmt": (pages, {"network": {"embedding_size": 16, "hidden_size": 16}, "training": STEPS}),
    "fusion": (listing_sets, {"decoder": {"networks": 1}, "training": STEPS}),
}


@pytest.fixture(autouse=True)
def new_process(monkeypatch):
    """Accelerate reads its settings once a process. It makes fp16's scaler only on a GPU, so this simulates that."""
    initialize = Accelerator.__init__

    def with_scaler(self, *arguments, **options):
        initialize(self, *arguments, **options)
        if self.mixed_precision == "fp16":
            self.scaler = torch.amp.GradScaler("cpu")

    monkeypatch.setattr(Accelerator, "__init__", with_scaler)
    forget_settings()
    yield
    forget_settings()


def forget_settings():
    AcceleratorState._reset_state(reset_partial_state=True)
    GradientState._reset_state()


def manifest(system, shared, folder):
    """It holds the settings, and the digests of the weights."""
    make, settings = SYSTEMS[system]
    titlegen.train(make("en", 30), folder, system=system, settings=settings, shared=shared)
    return (folder / "model.json").read_text()


@pytest.mark.parametrize(
    ("system", "name", "value"),
    [
        ("fusion", "mixed_precision", "fp16"),
        ("nmt", "mixed_precision", "fp16"),
        ("nmt", "mixed_precision", "bf16"),
        ("nmt", "dynamo_backend", "eager"),
        ("nmt", "gradient_accumulation_steps", "4"),
        ("nmt", "use_deepspeed", "true"),
        ("nmt", "use_fsdp", "true"),
    ],
)
def test_a_setting_is_named_once_and_changes_no_weight(shared, tmp_path, monkeypatch, caplog, system, name, value):
    plain = manifest(system, shared, tmp_path / "plain")
    assert "accelerate" not in caplog.text
    forget_settings()
    monkeypatch.setenv(f"ACCELERATE_{name.upper()}", value)
    assert manifest(system, shared, tmp_path / "set") == plain
    assert caplog.text.count(f"accelerate's {name}={value} is not used") == 1


def test_a_program_s_own_accelerator_and_ours_do_not_meet(shared, tmp_path):
    plain = manifest("nmt", shared, tmp_path / "plain")
    theirs = Accelerator(cpu=True, mixed_precision="bf16", gradient_accumulation_steps=4)
    assert manifest("nmt", shared, tmp_path / "beside") == plain
    assert (theirs.mixed_precision, theirs.gradient_accumulation_steps) == ("bf16", 4)


def test_an_option_that_the_launcher_does_not_pass_on_is_named(sample, tmp_path):
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--num_processes=1", "--mixed_precision=no"]
    launch += ["--gradient_accumulation_steps", "4", "--gradient_clipping=0.5", "-m", "titlegen"]
    command = ["train", sample / "listings/en.dev.jsonl", "--system=first-words", f"--out={tmp_path}"]
    printed = subprocess.run([*launch, *command], capture_output=True, text=True, check=True).stderr
    named = [line.split()[1] for line in printed.splitlines() if " is not used: " in line]
    assert named == ["gradient_accumulation_steps=4", "gradient_clipping=0.5"]


def test_the_launcher_s_choice_of_the_cpu_holds_beside_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert default_device().type == "cuda"
    monkeypatch.setenv("ACCELERATE_USE_CPU", "True")
    assert default_device().type == "cpu"
