# Builds the command, the wheels and the page, and for a tag gathers them in a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable

      - name: Build for glibc 2.17
        if: runner.os == 'Linux'
        run: |
          scripts/wheel --target "$TARGET"
          target/wheel-tools/bin/pip install cargo-zigbuild
          PATH=$PWD/target/wheel-tools/bin:$PATH cargo zigbuild --release --locked --bin shallownet --target "$TARGET.2.17"
      - name: Build
        if: runner.os != 'Linux'
        run: |
          pip install 'maturin>=1.9.4,<2'
          maturin build --release --target "$TARGET" --out dist
          cargo build --release --locked --bin shallownet --target "$TARGET"

      - name: Train with the command, and predict with the wheel
        run: |
          "target/$TARGET/release/shallownet" train examples/penguins.csv --target species --out birds.json
          pip install dist/*.whl
          python -c "import shallownet as s; print(s.load('birds.json').predict(s.read_table('examples/penguins.csv'))[0])"
      - name: Pack the command
        run: |
          folder=shallownet-$TARGET
          mkdir "$folder"
          cp README.md LICENSE-* "target/$TARGET/release/shallownet$([ "$RUNNER_OS" != Windows ] || echo .exe)" "$folder"
          python -m zipfile -c "dist/$folder.zip" "$folder"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable
      - run: scripts/web
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: dist/shallownet.html

  draft:
    if: github.ref_type == 'tag'
    needs: [native, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
