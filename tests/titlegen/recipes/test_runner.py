import json
import os
import shutil
from statistics import mean, stdev

import pytest

from data_prep.settings import flatten
from titlegen import cli
from titlegen.recipes import code, launching, stages
from titlegen.recipes.__main__ import main
from titlegen.recipes.entries import find_entries
from titlegen.recipes.recipe import LIBRARY, Recipe

RECIPE = """
title: Trial
groups:
  - name: sets
    train: [listings/en.train.jsonl]
    tests: {Sets: [listings/en.test.jsonl]}
    systems:
      most-frequent: {}
      short: {system: first-words}
"""
MIXES = """
title: Trial
shared: {subwords: {merges: 50}, embeddings: {buckets: 100}}
defaults: {nmt: &small {network: {embedding_size: 8, hidden_size: 8}, training: {evaluations: 1}}}
groups:
  - name: en
    train: [slots/en.dev.jsonl]
    tests: {English: [slots/en.test.jsonl]}
    systems: {en: {system: nmt}, rules: {}}
    on_request: {transformer: *small}
  - {name: fr, train: [slots/fr.dev.jsonl], tests: {French: [slots/fr.test.jsonl]}, systems: {fr: {system: nmt}}}
"""
STUDY = """
import json, os
def run(inputs, settings, shared, out):
    found = inputs["train"][0].is_file() and (shared / "embeddings.bin").is_file()
    (out / "report.html").write_text(json.dumps([os.environ["ACCELERATE_USE_CPU"], settings, found]))
"""
UNTRAINED = """
title: Trial
prepare: [{stage: convert, files: [listings/en.test.jsonl], out: all.jsonl}]
groups: [{name: sets, tests: {Sets: [all.jsonl]}, systems: {base: {}}}]
"""


def test_a_rerun_does_only_what_has_changed(sample, tmp_path, capsys, monkeypatch):
    data, out, recipe = shutil.copytree(sample, tmp_path / "data"), tmp_path / "out", tmp_path / "trial.yaml"
    recipe.write_text(RECIPE)

    def stages_run(*options):
        assert main([str(recipe), f"--data={data}", f"--out={out}", *options]) == 0
        printed = capsys.readouterr()
        assert printed.out == f"{out / 'report.html'}\n"
        return [line[3:] for line in printed.err.splitlines() if line.startswith("== ") and "skipped" not in line]

    generated = ["generate Sets most-frequent", "generate Sets short"]
    assert stages_run() == [generated[0], "train sets short", generated[1], "report"]
    assert all(name in (out / "report.json").read_text() for name in ("most-frequent", "short", "oracle"))
    assert stages_run() == []

    (out / "outputs/Sets/short.jsonl").unlink()
    assert stages_run() == generated[1:]
    with (data / "listings/en.test.jsonl").open("a") as test:
        print(json.dumps({"id": "new", "listings": ["a b"], "title": "a"}), file=test)
    assert stages_run() == [*generated, "report"]
    recipe.write_text(RECIPE.replace("most-frequent: {}", "most-frequent: {system: base}"))
    assert stages_run() == [generated[0], "report"]
    (out / "stages/report.json").unlink()
    assert stages_run() == ["report"]
    monkeypatch.setattr(stages, "code_digest", lambda: "another")
    monkeypatch.setattr(launching, "launch", launch_here)
    assert stages_run("--ignore-code") == []
    assert stages_run() == [generated[0], "train sets short", generated[1], "report"]


def launch_here(_name, _options, _module, arguments):
    assert cli.main(arguments) == 0


def test_the_code_s_digest_follows_its_files_but_not_their_caches(tmp_path, monkeypatch):
    monkeypatch.setattr(code, "files", lambda _: tmp_path)
    (tmp_path / "__pycache__").mkdir()
    digests = []
    for name, text in (("a.py", "1"), ("__pycache__/a.pyc", "2"), ("words.yaml", "3"), ("a.py", "4")):
        (tmp_path / name).write_text(text)
        digests.append(code.code_digest.__wrapped__())
    assert [digests.index(digest) for digest in digests] == [0, 0, 2, 3]


def test_each_mix_has_its_own_tokenizer_and_each_seed_its_own_model(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(launching, "launch", launch_here)
    (tmp_path / "mixes.yaml").write_text(MIXES)
    out, options = tmp_path / "out", ["--seeds=2", "--set=training.seed=7", "--set=max_steps=3", "--with=transformer"]
    assert main([str(tmp_path / "mixes.yaml"), f"--data={sample}", f"--out={out}", *options]) == 0
    manifests = {path.parent.name: json.loads(path.read_bytes()) for path in out.glob("models/*/*/model.json")}
    seeds = {name: manifest["settings"]["training"]["seed"] for name, manifest in manifests.items()}
    assert seeds == {"en": 7, "en_run_2": 8, "transformer": 7, "transformer_run_2": 8, "fr": 7, "fr_run_2": 8}
    for file in ("shared/subwords.model", "shared/embeddings.bin"):
        digests = {name: manifest["files"][file] for name, manifest in manifests.items()}
        assert digests["en"] == digests["en_run_2"] == digests["transformer"] != digests["fr"]
    english = json.loads((out / "report.json").read_bytes())["sections"][0]
    assert list(english["seeds"]) == list(english["curves"]) == ["en", "transformer"]  # `rules` has no seed
    chrf = english["seeds"]["en"]["chrf1"]
    assert chrf["values"][0] == english["scores"]["en"]["chrf1"]["value"] != chrf["values"][1]
    assert (chrf["mean"], chrf["deviation"]) == pytest.approx((mean(chrf["values"]), stdev(chrf["values"])), abs=1e-5)
    assert all(text in (out / "report.html").read_text() for text in ("Over several seeds", "The curves of en"))


@pytest.mark.parametrize("name", ["listings", "slots", "multilingual"])
def test_a_setting_goes_to_each_system_that_has_it_wherever_it_keeps_it(name):
    entries = find_entries(Recipe.read(name), {"training": {"seed": 5}}, seeds=1)
    settings = [pair for entry in entries for pair in flatten(entry.describe()).items()]
    assert {value for key, value in settings if key.endswith("training.seed")} == {5}
    assert "pretrained" not in {entry.name for entry in entries}


def test_a_study_is_launched_with_the_given_options(sample, tmp_path, monkeypatch):
    (tmp_path / "trial_study.py").write_text(STUDY)
    (tmp_path / "trial.yaml").write_text(
        "title: Trial\nshared: {embeddings: {buckets: 100}}\n"
        "study: {function: 'trial_study:run', inputs: {train: [slots/en.dev.jsonl]}, settings: {a: 1}}"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    options = ["--launch=--cpu --num_processes 1", "--seeds=2", "--set=b=2"]
    assert main([str(tmp_path / "trial.yaml"), f"--data={sample}", f"--out={tmp_path / 'out'}", *options]) == 0
    assert json.loads((tmp_path / "out/report.html").read_bytes()) == ["True", {"a": 1, "b": 2, "seeds": 2}, True]


@pytest.mark.parametrize(
    "name", ["report.html", "report.json", "stages/report.json", "outputs/Sets/base.jsonl", "data/all.jsonl"]
)
def test_a_recipe_replaces_no_file_of_the_user_s(sample, tmp_path, capsys, name):
    recipe, theirs = tmp_path / "trial.yaml", tmp_path / "out" / name
    recipe.write_text(UNTRAINED)
    theirs.parent.mkdir(parents=True)
    theirs.write_text("{}")
    for _ in range(2):  # a refused stage does not count as begun
        assert main([str(recipe), f"--data={sample}", f"--out={tmp_path / 'out'}"]) == 2
        assert f"{theirs}: " in capsys.readouterr().err
        assert theirs.read_text() == "{}"


def test_two_labels_cannot_share_a_file(sample, tmp_path, capsys):
    (tmp_path / "trial.yaml").write_text(UNTRAINED.replace("base: {}", "a b: {system: base}, a+b: {system: random}"))
    assert main([str(tmp_path / "trial.yaml"), f"--data={sample}", f"--out={tmp_path / 'out'}"]) == 2
    assert "'a b' and 'a+b' would share a file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nonesuch"], "or one of: de,"),
        (["en"], "--data"),
        (["en", "--data=nowhere"], "en.train.jsonl: no such file"),
        (["en", "--data=nowhere", "--set=hidden=3"], "unknown key 'hidden'"),
        (["en", "--data=nowhere", "--set=network.hiden_size=3"], "unknown key 'network.hiden_size'"),
        (["slots", "--with=flan"], "on request only: pretrained"),
    ],
)
def test_a_mistake_is_named_before_any_work(tmp_path, capsys, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main([*arguments, f"--out={tmp_path / 'out'}"]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", sorted(path.stem for path in LIBRARY.glob("*.yaml")))
def test_each_recipe_names_real_systems_and_settings(name):
    recipe = Recipe.read(name)
    assert recipe.groups or recipe.study
    on_request = [label for group in recipe.groups for label in group.on_request]
    assert len(find_entries(recipe.asking_for(on_request), {}, seeds=1)) >= len(recipe.groups)
