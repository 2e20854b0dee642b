#!/usr/bin/env bash
# Installs what the tests need in .venv-test, then lints, checks types and layers, and tests.
# Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]]; then
    python -m venv .venv-test
    source .venv-test/Scripts/activate
else
    python3 -m venv .venv-test
    source .venv-test/bin/activate
fi
pip install --quiet --disable-pip-version-check torch==2.13.0 --editable '.[test]'

ruff check
ruff format --check
lint-imports
mypy --platform linux & # the same verdict on every system; it runs beside the first tests
types=$!
pytest --numprocesses 2 --dist loadfile "$@" # a file's tests share their editor or server
wait "$types"
