# Builds a wheel and a plain archive for each system, and tries each wheel where it was built.
# A tag also gets a draft release with all of them. Nothing is uploaded to a package index.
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
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # So that it runs without Microsoft's redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out dist
      - name: Install the wheel and find a counterexample
        run: |
          python -m pip install --no-index --find-links dist banrye
          cp -r examples/generator "$RUNNER_TEMP/try"
          cd "$RUNNER_TEMP/try"
          banrye doctor
          status=0
          banrye stress sol.cpp brute.py gen.py || status=$?
          test "$status" = 1
      - name: Pack the archive
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          mkdir "banrye-$TARGET"
          cp unpacked/*.data/scripts/banrye* LICENSE README.md README.ko.md "banrye-$TARGET"
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/banrye-$TARGET.zip" "banrye-$TARGET"
          else
            chmod +x "banrye-$TARGET/banrye"
            tar -czf "dist/banrye-$TARGET.tar.gz" "banrye-$TARGET"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
