#!/usr/bin/env bash
# The pages and the documents in Chromium, with no error on the console.
set -euo pipefail
source .ci/tools.sh
need_debian chromium chromium-driver poppler-utils fonts-wqy-microhei
need_python pytest selenium

# Selenium is given both programs, and must neither fetch others nor report on its use.
SE_OFFLINE=true SE_AVOID_STATS=true pytest --quiet --tb=short -p no:cacheprovider tests/browser
