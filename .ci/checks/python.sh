#!/usr/bin/env bash
# Lints and checks the format of all the Python, and the types of the scripts, examples and benchmarks.
set -euo pipefail
source .ci/tools.sh
need_python ruff mypy

ruff check --no-cache .
ruff format --no-cache --check .
MYPYPATH=python mypy --cache-dir target/mypy --follow-imports silent src/programs/python/*.py
# One at a time, because submissions share a file name.
find examples benches -name '*.py' -print0 | xargs -0 -n 1 mypy --strict --cache-dir target/mypy --no-error-summary
