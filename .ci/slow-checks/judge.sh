#!/usr/bin/env bash
# The judge's chances, against what happens in games between equals.
set -euo pipefail

cargo test --locked --lib -- --ignored --nocapture positions_are_won_as_often_as_they_are_rated
