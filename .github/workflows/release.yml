# A tag such as v0.3.0 builds everything and publishes it. A run started by hand only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  source:
    name: The sdist and the pure wheel
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install build twine
      - run: python -m build
        env:
          RUMMIKUB_COMPILE: "0"
      - run: python -m twine check --strict dist/*
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/rummikub_core-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-source
          path: dist/

  test-source:
    name: Test the ${{ matrix.name }}
    needs: source
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: sdist, suffix: .tar.gz, compiled: "True" }
          - { name: pure wheel, suffix: .whl, compiled: "False" }
    env:
      SUFFIX: ${{ matrix.suffix }}
      COMPILED: ${{ matrix.compiled }}
    steps:
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: dist-source
          path: dist/
      - name: Take the tests from the sdist, which shows that it is whole
        run: tar --extract --strip-components 1 --file dist/*.tar.gz
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install "$(echo dist/*"$SUFFIX")[dask,pettingzoo,sphinx,testing]" --group test
      - run: python -c "import rummikub_core as rk; assert rk.COMPILED is $COMPILED"
      - run: python -m pytest -q -m "not slow" --numprocesses auto --dist loadfile

  wheels:
    name: Compiled wheels on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=4,<5"
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist/

  publish:
    name: Publish to PyPI
    if: github.event_name == 'push'
    needs: [test-source, wheels]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # trusted publishing: no token is stored
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
