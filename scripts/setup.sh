#!/usr/bin/env bash
# Make .venv and install titlegen into it. Does nothing if that was done since setup.cfg last changed.
# `scripts/setup.sh dev` adds the test and lint tools. PYTHON chooses the interpreter.
set -euo pipefail
cd "$(dirname "$0")/.."

extra=${1:-}
torch_version=2.13.0
installed() { cmp -s setup.cfg ".venv/installed-$1"; }
if installed dev || installed "$extra"; then exit 0; fi

if ! command -v c++ >/dev/null; then
  echo "fasttext builds from source and needs a C++ compiler; on Debian or Ubuntu: apt-get install g++" >&2
  exit 2
fi
[ -x .venv/bin/pip ] || "${PYTHON:-python3}" -m venv .venv
pip() { .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"; }

echo "Installing into .venv; the first time takes a few minutes." >&2
if ! .venv/bin/python -c 'import torch' 2>/dev/null; then
  if [ "$(uname)" = Linux ] && ! nvidia-smi >/dev/null 2>&1; then
    # The plain Linux build brings gigabytes of CUDA. Take the CPU build: from pip's own sources, else PyTorch's.
    pip "torch==$torch_version+cpu" 2>/dev/null ||
      pip "torch==$torch_version+cpu" --extra-index-url https://download.pytorch.org/whl/cpu
  else
    pip "torch==$torch_version"
  fi
fi
pip --editable ".${extra:+[$extra]}"
cp setup.cfg ".venv/installed-$extra"
