#!/usr/bin/env bash
# The code for macOS compiles. Nothing is linked or run.
set -euo pipefail
source .ci/tools.sh
source .ci/other-systems.sh

if ! rustup target add $MACOS &>/dev/null; then
  # conda-forge lacks this standard library for Rust 1.95.
  [ -d "$CROSS/rust" ] || micromamba create -y -q -p "$CROSS/rust" -c conda-forge --no-deps \
    {rust,"rust-std-$MACOS","rust-std-$(rustc --print host-tuple)"}=1.96.0
  PATH="$CROSS/rust/bin:$PATH"
fi
skip_c $MACOS
cargo check "${CROSS_FLAGS[@]}" --target $MACOS --target-dir "$CROSS/macos" --lib --bins --examples
