"""The library leaves its host's process as it was, and the command line tunes its own. Each runs in a new process."""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

MODELS = Path(__file__).parents[1] / "models/format-1"
TUNED = ("GOMP_SPINCOUNT", "THP_MEM_ALLOC_ENABLE")

PROBES = """
import ctypes, gc, json, logging, multiprocessing, os, platform, random, sys

def maps_large_blocks():
    if platform.libc_ver()[0] != "glibc":
        return None
    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    block = libc.malloc(1 << 29)
    is_mapped = ctypes.c_size_t.from_address(block - ctypes.sizeof(ctypes.c_size_t)).value & 2  # the chunk's flag
    libc.free(ctypes.c_void_p(block))
    return bool(is_mapped)
"""

HOST = """
environment = dict(os.environ)
import titlegen
assert dict(os.environ) == environment

# What the dependencies do on being imported is their own affair.
import accelerate, matplotlib, numpy, sklearn, torch, torch._dynamo
from data_prep.files import write_rows
from data_prep.records import parse_records
from data_prep.sample.catalogue import listing_sets, pages
from pathlib import Path

def state():
    return {
        "environment": dict(os.environ),
        "allocator": maps_large_blocks(),
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "threads": torch.get_num_threads(),
        "torch's generator": torch.get_rng_state().tolist(),
        "numpy's generator": repr(numpy.random.get_state()),
        "Python's generator": random.getstate(),
        "start method": multiprocessing.get_start_method(allow_none=True),
        "accelerate": repr(accelerate.state.AcceleratorState._shared_state),
        "matplotlib": dict(dict.items(matplotlib.rcParams)),
        "logging": [(log.level, log.handlers[:]) for log in (logging.root, logging.getLogger("titlegen"))],
    }

torch.set_num_threads(1)
gc.disable = lambda: changes.append("the collector was paused")
before, changes, models = state(), [], Path(sys.argv[1])
records = {"listings": list(listing_sets("en", 20)), "slots": list(pages("en", 20))}
exec(sys.argv[2])
print(json.dumps(changes + [name for name, value in state().items() if value != before[name]]))
"""

USES = {
    "generate": """
for folder in [None, *models.iterdir()]:
    model = titlegen.load(folder)
    list(model.generate(records[next(iter(model.systems))]))
""",
    "train": """
small = {"training": {"max_steps": 2, "evaluations": 1}, "subwords": {"library": "subword-nmt", "merges": 20}}
titlegen.train(records["slots"], "model", system="nmt", settings=small, shared=models / "nmt/shared")
""",
    "report": """
from titlegen.evaluation.report import Section, write_report
write_rows(titlegen.load().generate(records["listings"]), "titles.jsonl")
section = Section("Sets", list(parse_records(records["listings"], None)), {"ours": Path("titles.jsonl")})
write_report([section], Path("report.html"))
""",
}

COMMAND = """
from titlegen.cli import main
assert main(sys.argv[1:]) == 0
import torch
print(json.dumps([os.environ["GOMP_SPINCOUNT"], gc.get_threshold()[0], torch.get_num_threads(), maps_large_blocks()]))
"""


def run(program, *arguments, folder):
    environment = {name: value for name, value in os.environ.items() if name not in TUNED} | {"TITLEGEN_THREADS": "2"}
    command = [sys.executable, "-c", PROBES + program, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("use", USES)
def test_the_library_leaves_its_host_as_it_was(tmp_path, use):
    assert run(HOST, MODELS, USES[use], folder=tmp_path) == []


@pytest.mark.parametrize(
    "command",
    [
        ["generate", MODELS / "copy/written.jsonl", "--model", MODELS / "copy", "--out=titles.csv"],
        ["train", MODELS / "fusion/written.jsonl", "--system=first-words", "--out=model"],
    ],
    ids=["generate", "train"],
)
def test_the_command_line_tunes_its_process(tmp_path, command):
    maps_large_blocks = False if platform.libc_ver()[0] == "glibc" else None
    assert run(COMMAND, *command, folder=tmp_path) == ["10000", 500_000, 2, maps_large_blocks]
