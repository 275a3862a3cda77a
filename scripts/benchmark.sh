#!/usr/bin/env bash
# scripts/benchmark.sh [PART...] --data DATA [--models DIR]... [--out DIR]
# Times titlegen beside its fastest peer. Run it on a quiet machine; docs/performance.md explains the parts.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/scripts/setup.sh"
PYTHONPATH="$root/scripts" exec "$root/.venv/bin/python" -m benchmarks "$@"
