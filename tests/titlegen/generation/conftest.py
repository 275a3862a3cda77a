import json

import pytest

from titlegen.cli import main


@pytest.fixture
def generate(tmp_path, monkeypatch, capfd):
    """Runs the command on `in.csv`, and gives its status, results and messages."""
    monkeypatch.chdir(tmp_path)

    def run(table, options=""):
        (tmp_path / "in.csv").write_text(table, encoding="utf-8")
        capfd.readouterr()
        status = main(["generate", "in.csv", "--lang=en", *options.split()])
        out, err = capfd.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run
