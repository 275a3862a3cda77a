#!/usr/bin/env bash
# recipes/run.sh NAME [--data DATA | --download] [--out DIR] [--seeds N] [--set KEY=VALUE]...
# Installs if need be, then prepares, trains, generates and writes DIR/report.html.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/scripts/setup.sh"
exec "$root/.venv/bin/python" -m titlegen.recipes "$@"
