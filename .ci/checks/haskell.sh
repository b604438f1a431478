#!/usr/bin/env bash
# Runs the tests that need GHC.
set -euo pipefail
source .ci/tools.sh
need_debian ghc libghc-random-dev

cargo test --locked --test suite haskell -- --ignored
