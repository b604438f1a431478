# Shared by the checks, which run from the project's root.

# The program that `cargo test` builds, unless .ci/slow has named the release.
PEGOUT="${PEGOUT:-$PWD/target/debug/pegout}"
# Right answers from outside the project. A check that needs them is skipped without them.
ANSWERS="$PWD/../shared/data"
VENV="$PWD/target/venv"
WHEELS="$PWD/target/wheels"
SKIPPED="$PWD/target/skipped-checks"
export PEGOUT

# Says that a check was skipped for want of a file, now and again in the last lines of .ci/run.
skipped() {
  mkdir -p "$(dirname "$SKIPPED")"
  echo "SKIPPED $1: $2 is absent" | tee -a "$SKIPPED"
}

# Installs those of the Debian packages that are missing.
need_debian() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# Installs Python packages into the project's own environment, and puts that on the PATH.
need_python() {
  python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
  [ -d "$VENV" ] || python3 -m venv "$VENV"
  PATH="$VENV/bin:$PATH"
  pip install --quiet --disable-pip-version-check "$@"
}

# Builds the wheel, and installs it there too, with an extra.
need_wheel() {
  need_python maturin
  rm -rf "$WHEELS"
  maturin build --quiet --release --out "$WHEELS"
  need_python --force-reinstall --no-deps "$WHEELS"/*.whl
  need_python "$(echo "$WHEELS"/*.whl)[$1]"
}
