#!/usr/bin/env bash
# The intervals and the sequential test, against simulations in which the truth is known.
set -euo pipefail
source .ci/tools.sh

"$PEGOUT" calibrate
