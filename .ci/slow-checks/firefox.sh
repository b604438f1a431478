#!/usr/bin/env bash
# A whole game of each kind in Debian's Firefox, and a game that comes back.
set -euo pipefail
source .ci/tools.sh
need_debian firefox-esr chromium
need_python pytest selenium
# Debian has no driver for it.
[ -d target/geckodriver ] || micromamba create -y -q -p "$PWD/target/geckodriver" -c conda-forge --no-deps geckodriver

PATH="$PWD/target/geckodriver/bin:$PATH" IN_FIREFOX=1 SE_OFFLINE=true SE_AVOID_STATS=true \
  pytest --quiet --tb=short -p no:cacheprovider tests/browser \
  -k 'whole_game or comes_back or copy_of_a_tab or train_operation or typed_game'
