# The four train operations against worked examples, with and without the `back` placement.
set -euo pipefail
source .ci/tools.sh

if [ ! -d "$ANSWERS/trains" ]; then
  skipped "the train answers" "$ANSWERS/trains"
  exit 0
fi

checked=0
for expected in "$ANSWERS"/trains/*.expected; do
  operation=$(basename "$expected" | cut -d. -f1)
  flags=()
  [[ $expected != *.without-back.* ]] || flags=(--placements front,front-flipped,back-flipped)
  play=("$PEGOUT" trains "$operation" "$ANSWERS/trains/$operation.txt" "${flags[@]}")
  "${play[@]}" | diff -u "$expected" -
  "${play[@]}" --format quoted | diff -u <({ echo Result; cat "$expected"; echo; } | sed 's/.*/"&"/') -
  checked=$((checked + 1))
done
echo "$checked train results match, in both formats"
