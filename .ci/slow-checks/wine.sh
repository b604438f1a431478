#!/usr/bin/env bash
# The Windows build under Wine, with conda-forge's Python for Windows as its bots.
set -euo pipefail
source .ci/tools.sh
source .ci/other-systems.sh
need_python pytest psutil
set_up_wine

cargo build "${CROSS_FLAGS[@]}" --release --target $WINDOWS
[ -d "$CROSS/python" ] || micromamba create -y -q -p "$CROSS/python" -c conda-forge --platform win-64 --no-deps \
  python=3.11 libzlib libffi
pip install --quiet --disable-pip-version-check --upgrade --target "$CROSS/site" tomli-w
trap 'wineserver --kill || true' EXIT
wineserver --kill 2>/dev/null || true
mkdir -p "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1 </dev/null
WINEPATH="$WINEPATH;$CROSS/python;$CROSS/python/Library/bin" WINDOWS_SITE="$CROSS/site" \
  PEGOUT_EXE="$PWD/target/$WINDOWS/release/pegout.exe" pytest -q --tb=short -p no:cacheprovider tests/wine
