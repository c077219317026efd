#!/bin/bash
# Checks our shell with ShellCheck, and our Python with ruff and mypy. The three must be in PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
status=0

# Scripts in src-main run in any image's sh, and most have no #! line.
find src-main -name '*.sh' -exec shellcheck --shell=sh {} + || status=1
shellcheck --shell=bash --external-sources --source-path=SCRIPTDIR .ci/run scripts/{,*/}*.sh test/rig/*.sh || status=1
shellcheck scripts/package/debian/post* || status=1
ruff check --quiet --no-cache src-main || status=1
ruff format --quiet --no-cache --diff src-main || status=1
find src-main -name '*.py' -exec mypy --strict --cache-dir=/dev/null {} + || status=1
exit $status
