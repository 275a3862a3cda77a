import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("data_prep", "nmt", "titlegen")
NO_CACHES = shutil.ignore_patterns("__pycache__")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The wheel's content, outside the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    for name in (*PACKAGES, "recipes"):
        shutil.copytree(ROOT / name, folder / "source" / name, symlinks=True, ignore=NO_CACHES)
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder / "source")
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=folder / "source", check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_every_file_of_the_packages_and_the_recipes(unpacked):
    sources = [path for name in PACKAGES for path in (ROOT / name).rglob("*") if path.is_file()]
    wanted = {path.relative_to(ROOT) for path in sources if "__pycache__" not in path.parts}
    wanted |= {Path("titlegen/recipes/library", path.name) for path in ROOT.glob("recipes/*.yaml")}
    assert {path for path in wanted if not (unpacked / path).is_file()} == set()


def test_the_wheel_writes_titles_without_torch_or_a_network(unpacked, tmp_path):
    program = """
import json, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit("reached out"))
import titlegen
records = [{"listings": ["NEW Sony XM4 Headphones"]}, {"lang": "fr", "slots": {"category": "Robes", "color": "blanc"}}]
titles = [result["title"] for result in titlegen.load().generate(records)]
print(json.dumps([titlegen.__file__, titles, "torch" in sys.modules]))
"""
    environment = os.environ | {"PYTHONPATH": str(unpacked)}
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, check=True
    )
    assert json.loads(run.stdout) == [
        str(unpacked / "titlegen/__init__.py"),
        ["Sony XM4 Headphones", "Robes blanches"],
        False,
    ]
