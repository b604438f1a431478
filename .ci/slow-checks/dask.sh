#!/usr/bin/env bash
# The Dask package on a real scheduler and workers on loopback, and the manual's Slurm recipes.
set -euo pipefail
source .ci/tools.sh
need_wheel dask
need_python mypy pytest dask-jobqueue

mypy --cache-dir target/mypy python/pegout_dask
pytest -q -p no:cacheprovider tests/dask
