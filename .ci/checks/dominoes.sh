#!/usr/bin/env bash
# Fives and threes against right answers from outside: the reference win rates and recorded games.
set -euo pipefail
source .ci/tools.sh

while read -r player opponent reference; do
  rate=$("$PEGOUT" match "$player" "$opponent" --games 2000000 --json | sed 's/.*"win_rate":\([0-9.]*\).*/\1/')
  echo "$player against $opponent: $rate (reference $reference)"
  awk -v a="$rate" -v b="$reference" 'BEGIN { exit !(a - b < 0.002 && b - a < 0.002) }'
done <<'RATES'
highest random 0.969
win,highest greedy 0.587
win,block-win,highest greedy 0.666
win,expected-gain greedy 0.754
win,block-win,expected-gain greedy 0.782
RATES

games="$ANSWERS/fives-and-threes/games.jsonl"
if [ ! -f "$games" ]; then
  skipped "the recorded games of fives and threes" "$games"
  exit
fi
"$PEGOUT" replay --check "$games"
changed=$(mktemp)
trap 'rm "$changed"' EXIT
for edit in 's/"scores":\[3,4\]/"scores":[3,5]/' 's/"tile":\[3,3\]/"tile":[5,4]/' 's/"player":"P2"/"player":"P1"/'; do
  sed "1$edit" "$games" >"$changed"
  status=0
  said=$("$PEGOUT" replay --check "$changed" 2>&1) || status=$?
  echo "$said"
  [[ $status = 1 && $said = *"game 1, round 1, move 2"* ]]
done
