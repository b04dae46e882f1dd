name: CI

on:
  push:
    branches: ["**"] # a tag starts the release workflow instead
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Everything, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: | # .ci/run uses the oldest and the newest that it finds
            3.14
            3.11
      - run: .ci/run

  others:
    name: The quick tests, compiled, on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install ".[dask,pettingzoo,sphinx,testing]" --group test
        env:
          RUMMIKUB_COMPILE: "1"
      - run: python -m pytest -q -m "not slow" --numprocesses auto --dist loadfile

  free-threaded:
    name: Free-threaded Python keeps the GIL off
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14t"
      - run: python -m pip install .
      - run: python .ci/first_example.py README.md
      - run: python -c "import sys, rummikub_core as rk; rk.solve; assert not sys._is_gil_enabled()"
