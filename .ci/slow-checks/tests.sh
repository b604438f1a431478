#!/usr/bin/env bash
# The tests that are too slow for `cargo test`. Those that need GHC or outside answers are in .ci/checks.
set -euo pipefail

cargo test --locked --test suite -- --ignored --skip haskell --skip search::
