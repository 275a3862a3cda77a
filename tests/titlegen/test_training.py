import errno
import json
import logging
import os
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import titlegen
from data_prep.records import Record
from data_prep.sample.catalogue import listing_sets, pages
from titlegen import UserError
from titlegen.cli import main

SETS = list(listing_sets("en", 30))
TINY_NMT = ["--system=nmt", "--set=network={embedding_size: 16, hidden_size: 16}", "--set=training.batch_size=8"]


def train(records, out, **options):
    return titlegen.train(records, out, system="first-words", **options)


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([], "no training record"),
        ([{"listings": ["a"]}], "no training record"),
        (SETS[:1] * 5, "two different titles"),
        ([*SETS, *pages("en", 2)], "two kinds, 30 with listings and 2 with slots"),
        (list(pages("en", 9)), "first-words reads listings"),
    ],
)
def test_data_that_cannot_be_learned_from_is_refused(tmp_path, records, message):
    with pytest.raises(UserError, match=message):
        train(records, tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_it_names_skipped_records_and_ends_with_a_comparison(tmp_path, caplog):
    caplog.set_level(logging.INFO, "titlegen")
    train([*SETS, {"id": "bad", "listings": [{}]}, {"id": "blank", "listings": [" "]}, {"listings": ["x"]}], tmp_path)
    assert "(id bad): `listings` must be text" in caplog.text
    assert "(id blank): has no text" in caplog.text
    assert "27 records to train on, 3 set aside, 1 without a reference" in caplog.text
    assert "consensus" in caplog.messages[-1]


@pytest.mark.parametrize(("reviewed_title", "counts"), [("New {}", "10 records"), ("The old title {}", "40 records")])
def test_a_catalogue_s_titles_count_unless_the_review_replaces_them(tmp_path, caplog, reviewed_title, counts):
    caplog.set_level(logging.INFO, "titlegen")
    catalogue = [Record(n, "listings", listings=(f"item {n}",), references=(f"The old title {n}",)) for n in range(30)]
    review = [replace(old, references=(reviewed_title.format(old.id),), reviewed=True) for old in catalogue[:10]]
    train([*catalogue, *review], tmp_path, dev=SETS)
    assert f"{counts} to train on" in caplog.text


def test_nothing_is_overwritten_unasked(tmp_path):
    train(SETS, tmp_path / "model")
    with pytest.raises(UserError, match="finished model"):
        train(SETS, tmp_path / "model")
    train([{"listings": ["a b c"], "title": title} for title in "abc"], tmp_path / "model", overwrite=True)
    assert next(titlegen.load(tmp_path / "model").generate([{"listings": ["x y z"]}]))["title"] == "x"
    with pytest.raises(UserError, match="not a model folder"):
        train(SETS, tmp_path, overwrite=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "newer titlegen"),
        ({"files": {"system/gone": "0"}}, "system/gone is missing or damaged"),
        ({"format_version": "one"}, "damaged"),
        ({"files": []}, "damaged"),
    ],
)
def test_a_newer_or_damaged_folder_is_refused(tmp_path, change, message):
    train(SETS, tmp_path)
    manifest = tmp_path / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(UserError, match=message):
        titlegen.load(tmp_path)


def test_after_a_kill_the_same_command_ends_with_the_same_weights(sample, shared, tmp_path, capsys):
    command = ["train", str(sample / "slots/en.train.jsonl"), f"--shared={shared}", *TINY_NMT]
    command += ["--set=training.max_steps=120", "--set=training.evaluations=6"]
    assert main([*command, f"--out={tmp_path / 'unbroken'}"]) == 0

    command.append(f"--out={tmp_path / 'killed'}")
    with subprocess.Popen([sys.executable, "-m", "titlegen", *command]) as process:
        while process.poll() is None and not (tmp_path / "killed/checkpoints/gru/last.safetensors").exists():
            time.sleep(0.005)
        process.kill()
    with pytest.raises(UserError, match="not a finished model"):
        titlegen.load(tmp_path / "killed")
    assert main([*command, "--set=training.seed=2"]) == 2
    assert "differs in settings.training.seed" in capsys.readouterr().err
    assert main(command) == 0
    assert "step 20/120" not in capsys.readouterr().err
    assert (tmp_path / "killed/model.json").read_text() == (tmp_path / "unbroken/model.json").read_text()


def test_a_full_disk_is_named_and_spares_the_last_checkpoint(sample, shared, tmp_path, capsys, monkeypatch):
    command = ["train", str(sample / "slots/en.train.jsonl"), f"--shared={shared}", f"--out={tmp_path}", *TINY_NMT]
    command += ["--set=training.max_steps=4", "--set=training.evaluations=2"]
    write_bytes = Path.write_bytes

    def write_until_full(path, content):
        if (tmp_path / "checkpoints/gru/last.safetensors").exists():
            write_bytes(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_full)
        assert main(command) == 2
    assert "the disk is full" in capsys.readouterr().err
    assert main(command) == 0
    resumed = capsys.readouterr().err
    assert "step 4/4" in resumed
    assert "step 2/4" not in resumed


def test_two_processes_train_one_model(sample, shared, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    launch += ["--main_process_ip=127.0.0.1", f"--main_process_port={port}"]
    command = ["-m", "titlegen", "train", sample / "slots/en.train.jsonl", f"--shared={shared}", f"--out={tmp_path}"]
    run = subprocess.run(
        [*launch, *command, *TINY_NMT, "--set=training.max_steps=20"],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert run.stderr.count("training in 2 processes") == 1
    assert next(titlegen.load(tmp_path).generate(pages("en", 1)))["title"]
