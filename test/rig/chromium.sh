#!/bin/bash
# Installs Debian's Chromium for the browser tests, and prints its path.
#   export PATCHCOURT_TEST_CHROMIUM=$(test/rig/chromium.sh)
. "$(dirname "$0")/common.sh"

need_packages chromium fonts-dejavu-core
command -v chromium
