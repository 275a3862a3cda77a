import os

import pytest
from hypothesis import settings

from titlegen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The tests' networks are too small to gain from more threads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TITLEGEN_THREADS", "1")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The synthetic catalogue: {listings,slots}/{en,de,fr}.{train,dev,test}.jsonl."""
    folder = tmp_path_factory.mktemp("sample")
    assert main(["prepare", "sample", f"--out={folder}", "--set=train=150", "--set=dev=15", "--set=test=20"]) == 0
    return folder


@pytest.fixture(scope="session")
def shared(sample, tmp_path_factory):
    """A tokenizer and embeddings for `train(shared=...)`."""
    folder = tmp_path_factory.mktemp("shared")
    files = map(str, sorted(sample.glob("*/*.train.jsonl")))
    small = ["--set=subwords.merges=400", "--set=embeddings.buckets=2000"]
    assert main(["prepare", "shared", *files, f"--out={folder}", *small]) == 0
    return folder
