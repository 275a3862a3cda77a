"""How soon a large report opens in Chromium, and how soon its filters answer."""

import os
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import titlegen
from data_prep.files import read_records, write_rows
from titlegen.evaluation.report import Section, write_report

SYSTEMS = ("consensus", "most-frequent", "base")
SIZES = {20_000: True, 100_000: False}  # whether the records keep their references, which are slow to score
REPEATS = 3
STEPS = (
    ("q", "e"),
    ("q", "eos canon"),
    ("q", "nothing-has-this"),
    ("q", ""),
    ("view", "differ"),
    ("lang", "de"),
    ("against", "base"),
    ("view", "second"),
    ("lang", ""),
    ("view", "flagged"),
)
# From a control's change until the frame that shows its result is painted.
TIMED_STEP = """async ([name, value]) => {
  const control = document.querySelector(`[name=${name}]`);
  const start = performance.now();
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - start) / 1000;
}"""


def report_page(options: Namespace) -> Iterator[dict[str, Any]]:
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or sys.exit("the part `page` needs chromium on the PATH")
    for size, has_references in SIZES.items():
        report = options.out / f"report-{size}.html"
        written = _write(options.data, size, has_references, report)
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
            opening, steps = [], []
            for _ in range(REPEATS):
                with browser.new_page() as page:
                    start = time.perf_counter()
                    page.goto(report.as_uri())
                    page.wait_for_selector("article")
                    opening.append(time.perf_counter() - start)
                    steps.append([page.evaluate(TIMED_STEP, step) for step in STEPS])
        answers = list(map(median, zip(*steps, strict=True)))
        yield {
            "records": size,
            "writing_seconds": written,
            "page_mb": report.stat().st_size / 1e6,
            "opening_seconds": median(opening),
            "median_filter_seconds": median(answers),
            "slowest_filter_seconds": max(answers),
            "load": os.getloadavg()[0],
        }


def _write(data: Path, size: int, has_references: bool, report: Path) -> float:
    """The offers' test sets and their titles, repeated under new ids. Returns the seconds that the report took."""
    originals = list(read_records(data / "listings/offers.test.jsonl"))

    def repeated(rows: list[Any], name: str) -> Path:
        path = report.with_name(f"{report.stem}-{name}.jsonl")
        write_rows((row | {"id": number} for number, row in enumerate(islice(cycle(rows), size))), path)
        return path

    rows = [record.as_row() | ({} if has_references else {"title": None}) for record in originals]
    records = list(read_records(repeated(rows, "records")))
    outputs = {name: repeated(list(titlegen.load(name).generate(originals)), name) for name in SYSTEMS}
    start = time.perf_counter()
    write_report([Section("Offers", records, outputs)], report)
    return time.perf_counter() - start
