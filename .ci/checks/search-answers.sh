# Every tic-tac-toe model against outside positions, and the generic search against an outside tree.
set -euo pipefail
source .ci/tools.sh

if [ ! -d "$ANSWERS/tic-tac-toe" ]; then
  skipped "the tic-tac-toe answers" "$ANSWERS/tic-tac-toe"
  exit 0
fi

TIC_TAC_TOE_ANSWERS="$ANSWERS/tic-tac-toe" cargo test --locked --test suite search:: -- --ignored --nocapture
