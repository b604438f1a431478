#!/usr/bin/env bash
# Plays a whole game of each kind in Chromium, with no error on the console.
set -euo pipefail
source .ci/tools.sh
need_debian chromium chromium-driver
need_python pytest selenium

# Selenium is given both programs, and must neither fetch others nor report on its use.
SE_OFFLINE=true SE_AVOID_STATS=true pytest --quiet --tb=short -p no:cacheprovider tests/browser
