#!/usr/bin/env bash
# The pages and the documents in Chromium, with no error on the console. Games mostly wait, so three go at once.
set -euo pipefail
source .ci/tools.sh
need_debian chromium chromium-driver poppler-utils fonts-wqy-microhei
need_python pytest pytest-xdist selenium

# Selenium is given both programs, and must neither fetch others nor report on its use.
SE_OFFLINE=true SE_AVOID_STATS=true pytest -n 3 --quiet --tb=short -p no:cacheprovider tests/browser
