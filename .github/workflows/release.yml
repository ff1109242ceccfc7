# When a tag such as v0.1.1 is pushed, puts programs, wheels and an sdist in a GitHub release, and the last two on PyPI.
# Started by hand, on a tag too, it only builds and tries them.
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
          - { runner: ubuntu-24.04, platform: linux-x86_64, features: --features kissat }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64, features: --features kissat }
          - { runner: macos-26-intel, platform: macos-x86_64, features: --features kissat }
          - { runner: macos-26, platform: macos-arm64, features: --features kissat }
          # Microsoft's compiler cannot build CaDiCaL or Kissat.
          - { runner: windows-2025, platform: windows-x86_64, features: --no-default-features }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: pencilsat-${{ matrix.platform }}
      # Without it, CaDiCaL would be compiled for the runner's own macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"

      - name: Fetch the page's editor
        run: npm --prefix crates/play ci
      - name: Build the wheel, and on Linux the program
        uses: PyO3/maturin-action@v1
        with:
          manylinux: "2_28"
          args: --profile dist --compatibility pypi --manifest-path crates/python/Cargo.toml --out wheels ${{ matrix.features }}
          # In the manylinux container, so that the program too needs no newer glibc than 2.28.
          before-script-linux: cargo build --profile dist --locked ${{ matrix.features }}
      - name: Build the program elsewhere
        if: runner.os != 'Linux'
        run: cargo build --profile dist --locked ${{ matrix.features }}

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(target/dist/pencilsat --version)" = "pencilsat ${GITHUB_REF_NAME#v}"
      - name: Try both
        run: |
          target/dist/pencilsat solve --quiet --no-presolve examples/puzzles
          python -m pip install wheels/*.whl
          python -m pencilsat solve --quiet --no-presolve examples/puzzles
          python -c 'import pencilsat; assert pencilsat.generate("kakuro").solve().status == "unique"'

      - name: Pack the program
        run: |
          mkdir -p archives "$NAME/examples"
          cp -r examples/puzzles "$NAME/examples"
          cp README.md LICENSE-* crates/python/NOTICES.txt "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/dist/pencilsat.exe "$NAME"
            python -m zipfile --create "archives/$NAME.zip" "$NAME"
          else
            cp target/dist/pencilsat "$NAME"
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.platform }}
          path: archives
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: python-${{ matrix.platform }}
          path: wheels
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path crates/python/Cargo.toml --out sdist
      - name: Install it, and try it
        run: |
          python -m pip install sdist/*.tar.gz
          python -m pencilsat solve --quiet --no-presolve examples/puzzles
      - uses: actions/upload-artifact@v7
        with:
          name: python-sdist
          path: sdist
          if-no-files-found: error

  github:
    if: github.event_name == 'push'
    needs: [build, sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # PyPI must have this workflow and the environment `pypi` as a trusted publisher.
  pypi:
    if: github.event_name == 'push'
    needs: [build, sdist]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: python-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
