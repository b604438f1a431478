#!/usr/bin/env bash
# Each way of installing from source gives a program that works. The git ones take the last commit.
set -euo pipefail
source .ci/tools.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# So that the libraries are compiled once.
export CARGO_TARGET_DIR="$PWD/target"
works() { PATH="$scratch/$1/bin:/usr/bin:/bin" bash .ci/installed.sh; }

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch"
tar -xzf "$scratch"/package/pegout-*.crate -C "$scratch"
cargo install --quiet --locked --path "$scratch"/pegout-*/ --root "$scratch/crate"
rm -r "$scratch"/pegout-*/
works crate

cargo install --quiet --locked --git "file://$PWD" --root "$scratch/git"
works git

python3 -m venv "$scratch/pip"
"$scratch/pip/bin/pip" install --quiet --disable-pip-version-check "git+file://$PWD"
works pip
"$scratch/pip/bin/python" -c 'import pegout; print(pegout.match("greedy", "random", games=100))'

python3 -m venv "$scratch/dask"
"$scratch/dask/bin/pip" install --quiet --disable-pip-version-check ./integrations/dask
"$scratch/dask/bin/pegout-dask" --help >/dev/null
