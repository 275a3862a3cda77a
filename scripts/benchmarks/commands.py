"""Whole commands, from start to exit, with the peak memory of all their processes."""

import json
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.inputs import EXPORTS, export_file, records_file, shuffled_table
from data_prep.files import read_records
from data_prep.records import Kind
from titlegen import model_folder, registry
from titlegen.cli.prepare import STAGES

SIZES = (1, 1000, 100_000)
LONG_LINE = "Housse de protection noire pour tablette"  # `monolingual` refuses a file of short lines alone
Figures = dict[str, Any]


def systems(options: Namespace) -> Iterator[Figures]:
    yield {"command": "--help", **_measure("--help")}
    for name, kind, model in _systems(options):
        for figures in _at_each_size(partial(_generate, options, model), kind, options):
            if figures["records"] > 1 and "seconds" in figures:
                file = records_file(options.data, kind, figures["records"], options.out)
                command = [sys.executable, "-m", "benchmarks.api", str(model), str(file)]
                figures |= json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            yield {"system": name, "input": kind, **figures}


def stages(options: Namespace) -> Iterator[Figures]:
    def prepare(stage: str, file: Path) -> Figures:
        with tempfile.TemporaryDirectory(dir=options.out) as scratch:
            files = [file]
            if stage == "monolingual":
                files = [Path(scratch, "lines.txt"), options.data / "slots/fr.train.jsonl"]
                lines = [LONG_LINE, *(record.references[0] for record in read_records(file))]
                files[0].write_text("\n".join(lines) + "\n", "utf-8")
            out = Path(scratch, "out.jsonl" if STAGES[stage][1] == "FILE" else "out")
            return _measure("prepare", stage, *files, f"--out={out}")

    for stage in STAGES:
        if stage != "sample":
            yield from ({"stage": stage, **row} for row in _at_each_size(partial(prepare, stage), "slots", options))


def million(options: Namespace) -> Iterator[Figures]:
    for name, kind, model in _defaults(options):
        make = shuffled_table if kind == "listings" else lambda data, *rest: records_file(data, "slots", *rest)
        file = make(options.data, 1_000_000, options.out)
        yield {"system": name, "input": file.name, **_generate(options, model, file)}
    for platform in _platforms(options):
        yield {"system": "products", "input": platform, **_write_back(options, platform, 1_000_000)}


def default_rates(options: Namespace) -> dict[str, Callable[[], Figures]]:
    """For each default system, a way to time its whole command on the largest size."""

    def rate(kind: Kind, model: str | Path) -> Figures:
        file = records_file(options.data, kind, SIZES[-1], options.out)
        return {"titles_per_second": SIZES[-1] / _generate(options, model, file, watch=False)["seconds"]}

    def export_rate(platform: str) -> Figures:
        return {"titles_per_second": SIZES[-1] / _write_back(options, platform, SIZES[-1], watch=False)["seconds"]}

    rates = {f"{name}, the whole command": partial(rate, kind, model) for name, kind, model in _defaults(options)}
    return rates | {f"{platform}, written back": partial(export_rate, platform) for platform in _platforms(options)}


def _platforms(options: Namespace) -> list[str]:
    return list(EXPORTS) if "products" in (options.only or ["products"]) else []


def _write_back(options: Namespace, platform: str, variants: int, watch: bool = True) -> Figures:
    file = export_file(options.data, platform, variants, options.out)
    outputs = (f"--out={options.out / 'titles.jsonl'}", f"--write-back={options.out / 'import.csv'}")
    return _measure("generate", file, "--lang=en", *outputs, watch=watch)


def growth(options: Namespace) -> Iterator[Figures]:
    """One epoch of `nmt` on a corpus, and on ten times as much."""
    with tempfile.TemporaryDirectory(dir=options.out) as scratch:
        dev, *corpora = (records_file(options.data, "slots", count, options.out) for count in (100, 5000, 50_000))
        _measure("prepare", "shared", corpora[0], f"--out={scratch}/shared")
        for corpus in corpora:
            command = ["train", str(corpus), f"--dev={dev}", "--system=nmt", f"--shared={scratch}/shared"]
            one_epoch = "--set=training={epochs: 1, min_steps: 0, evaluations: 1}"
            yield {"corpus": corpus.name, **_measure(*command, one_epoch, f"--out={scratch}/{corpus.stem}")}


def _systems(options: Namespace) -> Iterator[tuple[str, Kind, str | Path]]:
    """Those that need no training, and the first model of each system and kind below `--models`."""
    found: dict[tuple[str, Kind], str | Path] = {}
    for name in registry.SYSTEMS:
        if not (system := registry.system_type(name)).needs_training:
            found |= {(name, kind): name for kind in system.kinds}
    for path in (path for folder in options.models for path in sorted(folder.rglob(model_folder.MANIFEST))):
        manifest = json.loads(path.read_bytes())
        found.setdefault((manifest["system"], manifest["kind"]), path.parent)
    return ((name, kind, model) for (name, kind), model in found.items() if name in (options.only or [name]))


def _defaults(options: Namespace) -> list[tuple[str, Kind, str | Path]]:
    names = {"rules", *registry.UNTRAINED_DEFAULTS.values(), *registry.TRAINED_DEFAULTS.values()}
    return [system for system in _systems(options) if system[0] in names]


def _at_each_size(measure: Callable[[Path], Figures], kind: Kind, options: Namespace) -> Iterator[Figures]:
    times: list[float] = []
    for size in SIZES:
        if len(times) > 1 and (times[-1] - times[0]) * size / SIZES[len(times) - 1] > options.patience:
            yield {"records": size, "skipped": "would take longer than --patience"}
            return
        figures = measure(records_file(options.data, kind, size, options.out))
        times.append(figures["seconds"])
        yield {"records": size, **figures, "per_second": size / figures["seconds"]}


def _generate(options: Namespace, model: str | Path, file: Path, watch: bool = True) -> Figures:
    choice = f"--model={model}" if isinstance(model, Path) else f"--system={model}"
    return _measure("generate", file, choice, f"--out={options.out / 'titles.jsonl'}", watch=watch)


def _measure(*arguments: str | Path, watch: bool = True) -> Figures:
    """Memory is the proportional set size, so pages that workers share count once. Watching it takes some time."""
    with tempfile.TemporaryFile("w+") as log:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, "-m", "titlegen", *arguments], stdout=log, stderr=log)
        sampled = start
        if not watch:
            process.wait()
        while process.poll() is None:
            time.sleep(0.005)
            # Reading memory is not free, so a long run is sampled less often.
            if (now := time.perf_counter()) - sampled > min(1.0, (now - start) / 10):
                sampled = now
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_full_info().pss for member in family))
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            sys.exit(f"titlegen {' '.join(map(str, arguments))} failed:\n{log.read()}")
    return {"seconds": seconds, "peak_mb": round(peak / 1e6)}
