import random

import pytest

from data_prep.files import read_records, read_rows
from titlegen.cli import main

WORDS = {
    "en": ["red", "green", "house,", "cat", "sleeps"],
    "de": ["rot", "grün", "Haus,", "Katze", "schläft"],
    "fr": ["rouge", "vert", "maison,", "chat", "dort"],
}
SMALL = ["network.embedding_size=24", "network.hidden_size=32", "training.max_steps=120", "training.batch_size=32"]
SMALL += ["training.learning_rate=0.03", "training.evaluations=1"]


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draw = random.Random(0)
    for split, size in (("train", 200), ("dev", 10), ("test", 10)):
        sentences = [draw.sample(range(5), 3) for _ in range(size)]
        for lang, words in WORDS.items():
            lines = (" ".join(words[index] for index in sentence) + "\n" for sentence in sentences)
            (tmp_path / f"{split}.{lang}").write_text("".join(lines), "utf-8")


@pytest.mark.parametrize("targets", [["de"], ["de", "fr"]])
def test_plain_text_trains_a_translator(tmp_path, shared, targets):
    files = [name for lang in targets for name in ("train.en", f"train.{lang}")]
    options = ["--dev=dev.en", "--dev=dev.de", f"--shared={shared}", "--set=normalization=none"]
    assert main(["train", *files, *options, *(f"--set={one}" for one in SMALL), "--out=model"]) == 0
    for lang in targets:
        told = [f"--lang={lang}"] if len(targets) > 1 else []
        assert main(["generate", "test.en", "--model=model", *told, f"--out={lang}.jsonl"]) == 0
        pairs = zip(
            read_rows(f"{lang}.jsonl"), (tmp_path / f"test.{lang}").read_text("utf-8").splitlines(), strict=True
        )
        assert sum(result["title"] == wanted for result, wanted in pairs) >= 8


@pytest.mark.parametrize(
    ("files", "message"),
    [(["train.en"], "in pairs"), (["train.en", "dev.en"], "in pairs"), (["train.en", "dev.de"], "match line by line")],
)
def test_files_that_are_no_pair_are_refused(capsys, files, message):
    assert main(["train", *files, "--out=model"]) == 2
    assert message in capsys.readouterr().err


def test_a_table_that_is_named_after_a_language_is_still_a_table(tmp_path):
    (tmp_path / "products.de").write_text("id;Marke;Farbe\n1;Kalo;rot\n")
    assert [record.kind for record in read_records("products.de")] == ["slots"]
