#!/usr/bin/env bash
# The pegout on the PATH runs the main job and serves its pages, away from the checkout.
set -euo pipefail

scratch=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
pegout --version
pegout run --games 2000 >/dev/null
test -s results/default/report.html
pegout serve --port 0 >address 2>&1 &
server=$!
for _ in $(seq 100); do
  url=$(grep -o 'http://127.0.0.1:.*' address | head -n 1) && break
  sleep 0.1
done
python3 - "$url" <<'PYTHON'
import sys, urllib.request
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
assert b"pegout" in direct.open(sys.argv[1]).read()
PYTHON
