"""Folders that a release wrote must keep opening. They were trained on the synthetic catalogue; never retrain them."""

import shutil
from pathlib import Path

import pytest

import titlegen
from data_prep.files import read_rows
from titlegen.model_folder import FORMAT_VERSION

MODELS = Path(__file__).parents[1] / "models"


@pytest.mark.parametrize(
    "folder", sorted(path.parent for path in MODELS.glob("*/*/model.json")), ids=lambda path: path.name
)
def test_a_stored_model_writes_the_titles_that_it_wrote(folder):
    records = list(read_rows(folder / "written.jsonl"))
    assert [result["title"] for result in titlegen.load(folder).generate(records)] == [row["title"] for row in records]


def test_the_present_format_has_stored_models():
    names = {path.parent.name for path in MODELS.glob(f"format-{FORMAT_VERSION}/*/model.json")}
    assert names >= {"fusion", "copy", "nmt", "gsd-att", "smt"}


def test_a_stored_checkpoint_resumes(tmp_path):
    stored = MODELS / "format-1/nmt"
    shutil.copytree(stored / "checkpoints", tmp_path / "checkpoints")
    settings = titlegen.load(stored).systems["slots"].settings.model_dump()
    records = read_rows(stored / "train.jsonl")
    titlegen.train(records, tmp_path, system="nmt", settings=settings, shared=stored / "shared")
    weights = "system/gru.safetensors"
    assert (tmp_path / weights).read_bytes() == (stored / weights).read_bytes()
