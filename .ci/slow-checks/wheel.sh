#!/usr/bin/env bash
# The wheel installs and works with no Rust or checkout at hand; then its package and the notebook.
set -euo pipefail
source .ci/tools.sh
need_wheel pandas
need_debian chromium
need_python mypy pandas-stubs pytest matplotlib nbclient ipykernel

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet --disable-pip-version-check "$WHEELS"/*.whl
PATH="$scratch/venv/bin:/usr/bin:/bin" bash .ci/installed.sh

mypy --cache-dir target/mypy python/pegout
pytest -q -p no:cacheprovider tests/python
