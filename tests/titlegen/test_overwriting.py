"""`train --overwrite` keeps a usable model at every moment, and deletes only what training wrote."""

import json
import logging
import shutil
from itertools import count
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file

import titlegen
from data_prep.files import read_rows
from data_prep.sample.catalogue import listing_sets
from titlegen import UserError
from titlegen.listings.baselines import FirstWords
from titlegen.translation import Translation

STORED = Path(__file__).parents[1] / "models/format-1/nmt"
PAGES = list(read_rows(STORED / "written.jsonl"))
SETS = list(listing_sets("en", 10))
TINY = {"network": {"embedding_size": 8, "hidden_size": 8}, "training": {"max_steps": 4, "evaluations": 2}}


@pytest.fixture
def folder(tmp_path):
    """A finished model from the first release, with its checkpoints."""
    return shutil.copytree(STORED, tmp_path / "model")


def train_nmt(folder, overwrite=True):
    records = read_rows(STORED / "train.jsonl")
    titlegen.train(records, folder, system="nmt", settings=TINY, shared=STORED / "shared", overwrite=overwrite)


def train_first_words(folder):
    titlegen.train(SETS, folder, system="first-words", overwrite=True)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_the_old_model(folder):
    return [result["title"] for result in titlegen.load(folder).generate(PAGES)] == [page["title"] for page in PAGES]


def fail_at(patch, owner, name, call):
    original, calls = getattr(owner, name), count(1)

    def failing(*arguments, **options):
        if next(calls) == call:
            raise KeyboardInterrupt
        return original(*arguments, **options)

    patch.setattr(owner, name, failing)


def test_an_interrupted_run_leaves_the_old_model_and_resumes(folder, tmp_path, monkeypatch, caplog):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at(patch, Translation, "generate", 2)  # the second evaluation
        train_nmt(folder)
    assert is_the_old_model(folder)
    with pytest.raises(UserError, match="finished model"):
        train_nmt(folder, overwrite=False)
    caplog.set_level(logging.INFO, "titlegen")
    caplog.clear()
    train_nmt(folder)
    assert "step 4/4" in caplog.text
    assert "step 2/4" not in caplog.text
    train_nmt(tmp_path / "unbroken")
    assert (folder / "model.json").read_text() == (tmp_path / "unbroken/model.json").read_text()


def test_a_finished_run_is_done_again(folder, caplog):
    train_nmt(folder)
    caplog.set_level(logging.INFO, "titlegen")
    caplog.clear()
    train_nmt(folder)
    assert "step 2/4" in caplog.text


@pytest.mark.parametrize("step", ["fit", "save", "load"])
def test_a_model_that_cannot_be_trained_written_or_read_replaces_nothing(folder, monkeypatch, step):
    fail_at(monkeypatch, FirstWords, step, 1)
    with pytest.raises(KeyboardInterrupt):
        train_first_words(folder)
    assert is_the_old_model(folder)


@pytest.mark.parametrize("operation", ["replace", "rename", "unlink"])
def test_wherever_the_swap_is_cut_off_there_is_a_model(folder, tmp_path, monkeypatch, operation):
    whole = shutil.copytree(folder, tmp_path / "whole")
    train_first_words(whole)
    for call in count(1):
        cut = shutil.copytree(folder, tmp_path / f"cut-{call}")
        try:
            with monkeypatch.context() as patch:
                fail_at(patch, Path, operation, call)
                train_first_words(cut)
            break
        except KeyboardInterrupt:
            assert titlegen.load(cut).name == "first-words" or is_the_old_model(cut)
            train_first_words(cut)
            unclaimed = {"checkpoints/gru/best.safetensors"}  # once its last checkpoint is gone, it may be anyone's
            assert contents(cut).keys() - unclaimed == contents(whole).keys()
    assert call > 2


def test_only_our_own_files_are_deleted(folder):
    theirs = ["checkpoints/notes.txt", "checkpoints/gru/notes.txt", "checkpoints/.a.partial", "system/a", "shared/a"]
    for name in theirs:
        (folder / name).write_text("theirs")
    (folder / "checkpoints/bert").mkdir()
    theirs += ["checkpoints/bert/last.safetensors", "checkpoints/bert/best.safetensors"]
    for name in theirs[-2:]:
        save_file({"weight": torch.ones(1)}, folder / name)
    before = contents(folder)
    train_first_words(folder)
    after = contents(folder)
    assert {name: after.get(name) for name in theirs} == {name: before[name] for name in theirs}
    ours = {"model.json", "checkpoints/run.json", *json.loads(after["model.json"])["files"]}
    assert after.keys() - theirs == {*ours, "train.jsonl", "written.jsonl"}


@pytest.mark.parametrize("name", ["model.json", "checkpoints/run.json"])
def test_another_tool_s_folder_is_refused(tmp_path, name):
    (tmp_path / "checkpoints").mkdir()
    (tmp_path / "checkpoints/epoch-9.pt").write_text("theirs")
    (tmp_path / name).write_text('{"format": "layers-model"}')
    before = contents(tmp_path)
    with pytest.raises(UserError, match=r"not titlegen's|not a model folder"):
        train_first_words(tmp_path)
    assert contents(tmp_path) == before


def test_a_file_in_the_new_model_s_way_is_named_and_kept(tmp_path):
    train_first_words(tmp_path)
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/embeddings.bin").write_text("theirs")
    with pytest.raises(UserError, match=r"embeddings\.bin: .* would replace it"):
        train_nmt(tmp_path)
    assert (tmp_path / "shared/embeddings.bin").read_text() == "theirs"
    assert titlegen.load(tmp_path).name == "first-words"


def test_files_outside_the_folder_stay(folder, tmp_path):
    (folder / "shared").rename(tmp_path / "common")
    (folder / "shared").symlink_to(tmp_path / "common")
    (tmp_path / "common/other").touch()
    manifest = json.loads((folder / "model.json").read_text())
    manifest["files"] |= {"system/../../common/other": "0", str(tmp_path / "common/other"): "0"}
    (folder / "model.json").write_text(json.dumps(manifest))
    before = contents(tmp_path / "common")
    train_first_words(folder)
    assert contents(tmp_path / "common") == before
