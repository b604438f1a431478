#!/usr/bin/env bash
# Processor time and peak memory at the usual size and at ten times that, one direction at a time.
# It takes about ten minutes, and needs GNU time: cargo build --release && bash benches/growth.sh
set -euo pipefail
pegout="$PWD/target/release/pegout"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

measure() {
  echo "== $*"
  rm -rf out
  /usr/bin/time -f '%U s, %M kB' "$pegout" run "$@" --threads 1 --out out >/dev/null
}

for count in 20 200; do
  awk -v count="$count" 'BEGIN {
    print "games = 200\n[tactics.t]\nparams.w = 0\nmaximise = \"points + w * pips\""
    for (n = 0; n < count; n++)
      printf "[players.player-%d]\ntactics = [\"win\", { use = \"t\", w = %.3f }]\n", n, 2 * n / count - 1
  }' >"$count-players.toml"
  measure "$count-players.toml"
done

printf 'games = 1000\ntournament.players = ["win,highest", "greedy", "random"]\n' >seeds.toml
measure seeds.toml --seeds 1..100
measure seeds.toml --seeds 1..1000

printf 'game = "tic-tac-toe"\ntournament.players = ["greedy", "random"]\n' >games.toml
measure games.toml --games 100000000
measure games.toml --games 1000000000
