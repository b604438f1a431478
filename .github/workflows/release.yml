# Builds a wheel and a plain binary for each system, and keeps them with the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      # So that the binary needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: auto
          args: --release --strip --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          cd "$RUNNER_TEMP"
          python -c "import pegout; print(pegout.run(games=2000))"
          python -m pegout run "$GITHUB_WORKSPACE/examples/bots/python.toml" --games 40
      - name: Take the binary out of the wheel
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -m zipfile --extract dist/*.whl wheel
          folder="pegout-$TARGET"
          mkdir "$folder"
          cp LICENSE wheel/*.data/scripts/pegout* "$folder"
          rm "$folder/pegout-dask"
          chmod +x "$folder"/pegout*
          tar -czf "dist/$folder.tar.gz" "$folder"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
