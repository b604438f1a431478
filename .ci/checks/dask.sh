#!/usr/bin/env bash
# The Dask package: its types, its tests on a real scheduler and workers on loopback, and the manual's Slurm recipes.
set -euo pipefail
source .ci/tools.sh
need_python mypy pytest "dask[distributed]" dask-jobqueue --editable integrations/dask

cd integrations/dask
mypy --cache-dir ../../target/mypy src
pytest -q -p no:cacheprovider
