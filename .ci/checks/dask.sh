#!/usr/bin/env bash
# The Dask package: its types, and its tests on a real scheduler and two workers on loopback.
set -euo pipefail
source .ci/tools.sh
need_python mypy pytest "dask[distributed]" --editable integrations/dask

cd integrations/dask
mypy --cache-dir ../../target/mypy src
pytest -q -p no:cacheprovider
