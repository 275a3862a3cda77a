import json
import shutil

import pytest

from titlegen import registry
from titlegen.recipes.__main__ import main
from titlegen.recipes.recipe import LIBRARY, Recipe

RECIPE = """
title: Trial
shared: {embeddings: {buckets: 100}}
groups:
  - name: sets
    train: [listings/en.train.jsonl]
    tests: {Sets: [listings/en.test.jsonl]}
    systems:
      most-frequent: {}
      short: {system: first-words}
"""
UNTRAINED = """
title: Trial
prepare: [{stage: convert, files: [listings/en.test.jsonl], out: all.jsonl}]
groups: [{name: sets, tests: {Sets: [all.jsonl]}, systems: {base: {}}}]
"""


def test_a_rerun_does_only_what_has_changed(sample, tmp_path, capsys):
    data, out, recipe = shutil.copytree(sample, tmp_path / "data"), tmp_path / "out", tmp_path / "trial.yaml"
    recipe.write_text(RECIPE)

    def stages_run():
        assert main([str(recipe), f"--data={data}", f"--out={out}"]) == 0
        printed = capsys.readouterr()
        assert printed.out == f"{out / 'report.html'}\n"
        return [line[3:] for line in printed.err.splitlines() if line.startswith("== ") and "skipped" not in line]

    generated = ["generate Sets most-frequent", "generate Sets short"]
    assert stages_run() == ["prepare shared", generated[0], "train sets short", generated[1], "report"]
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
        (["en", "--set=hidden=3"], "unknown key 'hidden'"),
    ],
)
def test_a_mistake_is_named_before_any_work(tmp_path, capsys, arguments, message):
    assert main([*arguments, f"--out={tmp_path / 'out'}"]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", sorted(path.stem for path in LIBRARY.glob("*.yaml")))
def test_each_recipe_names_real_systems_and_settings(name):
    recipe = Recipe.read(name)
    assert recipe.groups or recipe.study
    for group in recipe.groups:
        for label, settings in group.systems.items():
            layer = dict(settings)
            registry.create(layer.pop("system", label), layer)
