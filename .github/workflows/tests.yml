name: Tests
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Tests compare files byte for byte, and Git on Windows would change their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash tests/run.sh --ignore tests/editors

  editors:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's Chromium is a snap.
    container:
      image: python:3.11
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: git config --global safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: bash .ci/run
