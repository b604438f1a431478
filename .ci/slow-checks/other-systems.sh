#!/usr/bin/env bash
# The code for Windows compiles without a warning, and the release workflow is sound.
set -euo pipefail
source .ci/tools.sh
source .ci/other-systems.sh

skip_c $WINDOWS
CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS=$(standard_library $WINDOWS) \
  cargo clippy "${CROSS_FLAGS[@]}" --target $WINDOWS --lib --bins --examples -- -D warnings
[ -d "$CROSS/actionlint" ] || micromamba create -y -q -p "$CROSS/actionlint" -c conda-forge actionlint
"$CROSS/actionlint/bin/actionlint" .github/workflows/*.yml
