#!/bin/sh
# Runs one of the benchmark's tests. The import adds the script and the test's number as a last line.
run() { PATCHCOURT_TASK=${PWD%/*} bash "${0%/*}/data/$1" ${2:+"$2"}; }
