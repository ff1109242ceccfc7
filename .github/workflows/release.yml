# On a tag such as v0.1.1, puts programs and wheels in a GitHub release, and the wheels on PyPI.
# Started by hand, it only builds them.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64, features: "" }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64, features: "" }
          - { runner: macos-15-intel, platform: macos-x86_64, features: "" }
          - { runner: macos-15, platform: macos-arm64, features: "" }
          # Microsoft's compiler cannot build CaDiCaL.
          - { runner: windows-latest, platform: windows-x86_64, features: --no-default-features }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: pencilsat-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Build the program
        run: cargo build --release --locked ${{ matrix.features }}
      - name: Check that the tag is its version
        if: github.ref_type == 'tag'
        run: test "$(target/release/pencilsat --version)" = "pencilsat ${GITHUB_REF_NAME#v}"
      - name: Try it, and pack it
        run: |
          target/release/pencilsat solve --quiet --no-presolve examples/puzzles
          mkdir -p dist "$NAME/examples"
          cp -r examples/puzzles "$NAME/examples"
          cp README.md LICENSE-* "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/pencilsat.exe "$NAME"
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            cp target/release/pencilsat "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - name: Put the licences where the wheel takes them from
        run: cp LICENSE-* crates/python
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          manylinux: "2_28"
          # On Linux it builds in a container, whose older C library must not meet the program's objects.
          args: --release --manifest-path crates/python/Cargo.toml --target-dir target/wheel --out dist ${{ matrix.features }}
      - name: Try it
        run: |
          python -m pip install dist/*.whl
          python -m pencilsat solve --quiet --no-presolve examples/puzzles
          python -c 'import pencilsat; assert pencilsat.generate("kakuro").solve().status == "unique"'

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  github:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # PyPI must have this workflow and the environment `pypi` as a trusted publisher.
  pypi:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: built
          merge-multiple: true
      - run: mkdir dist && mv built/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
