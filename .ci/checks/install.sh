#!/usr/bin/env bash
# The packaged crate installs, and its binary works with no checkout at hand.
set -euo pipefail
source .ci/tools.sh

scratch=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch"
tar -xzf "$scratch"/package/pegout-*.crate -C "$scratch"
cargo install --quiet --locked --path "$scratch"/pegout-*/ --root "$scratch" --target-dir target
rm -r "$scratch"/pegout-*/

cd "$scratch"
bin/pegout --version
bin/pegout run --games 2000
test -s results/default/report.html
bin/pegout serve --port 0 >address 2>&1 &
server=$!
for _ in $(seq 100); do
  url=$(grep -o 'http://127.0.0.1:[0-9]*' address | head -n 1) && break
  sleep 0.1
done
python3 - "$url" <<'PYTHON'
import sys, urllib.request
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
assert b"pegout" in direct.open(sys.argv[1]).read()
PYTHON
