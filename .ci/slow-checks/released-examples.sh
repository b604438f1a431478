#!/usr/bin/env bash
# The examples of release 0.1, built as programs against today's library, print what they did then.
set -euo pipefail
source .ci/tools.sh

frozen="$PWD/tests/fixtures/release-0.1/examples"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cargo build --quiet --locked --release --lib
for name in nim own_game own_tactic; do
  rustc --edition 2024 "$frozen/$name.rs" --out-dir "$scratch" \
    --extern pegout=target/release/libpegout.rlib -L target/release/deps
done

cd "$scratch"
{
  ./nim 3 4 5
  ./own_tactic match mine greedy --games 200 --json
  { echo "paired = false"; cat "$frozen/own_game.toml"; } >unpaired.toml
  for config in "$frozen/own_game.toml" unpaired.toml; do
    ./own_game run "$config" --games 200 --out out >/dev/null
    # A later release may add columns.
    cut -d, -f1-10 out/pairings.csv
  done
} | diff -u "$frozen/printed.txt" -
