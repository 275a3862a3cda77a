"""The manual's programs for Ray and Spark, run for real on loopback, with one worker killed."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from data_prep.files import read_results
from data_prep.sample.catalogue import listing_sets, pages
from titlegen.cli import main

ROOT = Path(__file__).parents[2]
RECORDS = pa.schema(
    {
        "id": pa.string(),
        "lang": pa.string(),
        "listings": pa.list_(pa.string()),
        "slots": pa.map_(pa.string(), pa.list_(pa.string())),
    }
)
# The first worker to have handed over a batch dies.
DYING = """
import titlegen.arrow

def dying(batches, marker=__import__("os").path.abspath("killed"), **options):
    import os, signal
    from titlegen.arrow import title_batches

    for results in title_batches(batches, **options):
        yield results
        try:
            os.mkdir(marker)
        except FileExistsError:
            continue
        os.kill(os.getpid(), signal.SIGKILL)

titlegen.arrow.title_batches = dying
"""
STARTS = {
    "ray": (
        "ray.init()",
        'ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=200_000_000)',
    ),
    "pyspark": (
        "builder.",
        'builder.master("local[2,4]").config("spark.ui.enabled", "false").config("spark.driver.host", "127.0.0.1").',
    ),
}
LOOPBACK = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "SPARK_LOCAL_IP": "127.0.0.1"}


@pytest.mark.parametrize("engine", STARTS)
def test_an_engine_writes_what_the_command_does(engine, tmp_path):
    if not find_spec(engine):
        pytest.skip(f"{engine} is not installed")
    records = [{"id": "empty", "listings": []}, *listing_sets("de", 600)]
    for page in pages("fr", 200):
        slots = {name: [value] if isinstance(value, str) else value for name, value in page["slots"].items()}
        records.append(page | {"slots": slots})
    table = pa.Table.from_pylist([record | {"id": str(number)} for number, record in enumerate(records)], RECORDS)
    pq.write_table(table, tmp_path / "whole.parquet")
    (tmp_path / "records.parquet").mkdir()
    for start in range(0, len(table), 201):
        pq.write_table(table.slice(start, 201), tmp_path / f"records.parquet/{start}.parquet")
    assert main(["generate", f"{tmp_path}/whole.parquet", "--max-chars=80", f"--out={tmp_path}/command.jsonl"]) == 0

    programs = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scaling-out.md").read_text("utf-8"), re.DOTALL)
    (program,) = [text for text in programs if re.search(rf"^(?:import|from) {engine}\b", text, re.MULTILINE)]
    assert STARTS[engine][0] in program
    # Without this file in its home, Ray asks the clouds' metadata addresses where it runs, even with statistics off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
    own = {"HOME": str(tmp_path), "PYSPARK_PYTHON": sys.executable}
    command = [sys.executable, "-c", DYING + program.replace(*STARTS[engine])]
    subprocess.run(command, cwd=tmp_path, env=os.environ | LOOPBACK | own, check=True, timeout=600)

    def compared(result):
        flags = [flag for flag in result["flags"] if flag != "duplicate"]  # that check sees only a batch
        return result["id"], result["title"], pytest.approx(result["confidence"], abs=1e-3), flags

    written = sorted(pq.read_table(tmp_path / "titles").to_pylist(), key=lambda result: int(result["id"]))
    assert (tmp_path / "killed").exists()
    assert list(map(compared, read_results(tmp_path / "command.jsonl"))) == [
        (result["id"], result["title"], result["confidence"], compared(result)[3]) for result in written
    ]
