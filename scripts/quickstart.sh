#!/usr/bin/env bash
# Install, run both jobs in three languages on the synthetic sample catalogue, and print the report's path.
set -euo pipefail
cd "$(dirname "$0")/.."
exec recipes/run.sh tiny --out runs/tiny
