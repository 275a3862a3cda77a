import subprocess
import sys
from collections import Counter

import pytest

import titlegen

LISTINGS = [
    "NEW Bosch KGN 33 fridge free shipping",
    "Bosch KGN33 fridge white",
    "fridge Bosch KGN33 white A++",
    "Bosch KGN33 fridge white",
]


def titles(system, sets, **settings):
    results = titlegen.load(system, settings).generate({"listings": listings} for listings in sets)
    return [result["title"] for result in results]


@pytest.mark.parametrize(
    ("system", "settings", "title"),
    [
        ("most-frequent", {}, "Bosch KGN33 fridge white"),
        ("first-words", {"words": 2}, "Bosch KGN33"),
        ("base", {}, "Bosch KGN33 fridge white"),
        ("base", {"length": 3}, "Bosch KGN33 fridge"),
        ("base", {"length": "max", "position": "mean"}, "NEW Bosch KGN33 fridge white free"),
    ],
)
def test_title(system, settings, title):
    assert titles(system, [LISTINGS], **settings) == [title]


def test_random_depends_on_the_seed_and_the_set_alone():
    sets = [[f"{word} {number}" for word in "abc"] for number in range(300)]
    drawn = titles("random", sets)
    assert drawn[::-1] == titles("random", sets[::-1])
    assert drawn != titles("random", sets, seed=2)
    assert all(70 < count < 130 for count in Counter(title[0] for title in drawn).values())


def test_first_words_learns_the_usual_length(tmp_path):
    records = [{"listings": [f"Bosch K{number} white fridge"], "title": f"Bosch K{number}"} for number in range(20)]
    model = titlegen.train(records, tmp_path / "model", system="first-words")
    assert next(model.generate(records))["title"] == "Bosch K0"


def test_no_baseline_imports_torch():
    script = """
import sys, titlegen
for name in ("random", "most-frequent", "base", "first-words"):
    assert next(titlegen.load(name).generate([{"listings": ["a b"]}]))["title"] == "a b"
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
