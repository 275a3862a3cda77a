"""Time `Model.generate` in a tuned process of its own: `python -m benchmarks.api MODEL FILE`."""

import json
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import titlegen
from titlegen.cli import tuning


def main() -> None:
    tuning.tune_process()
    model = titlegen.load(sys.argv[1])
    if "torch" in sys.modules:
        tuning.tune_for_networks()
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))

    def seconds(records: list[Any]) -> float:
        start = time.perf_counter()
        for _ in model.generate(records):
            pass
        return time.perf_counter() - start

    singles = [seconds([row]) for row in islice(rows, 50)]
    print(json.dumps({"api_per_second": len(rows) / seconds(rows), "api_one_title_ms": 1000 * median(singles)}))


main()
