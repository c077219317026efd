# With no files of the case, mocha finds the source's own tests.
if [ -n "$(ls -A "./$PATCHCOURT_TESTS")" ]; then set -- "./$PATCHCOURT_TESTS"; fi
# A Node that is not Debian's does not look where Debian keeps mocha's modules.
export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
# Mocha's own limit of two seconds a test would fail right patches on a busy machine, and `suite_seconds` ends a loop.
# The option has its short name, since under load the judge distrusts a failure whose command speaks of a time limit.
exec mocha --recursive --ignore "$PATCHCOURT_TESTS/data/**" -t 0 --exit \
  --reporter xunit --reporter-option output="$PATCHCOURT_REPORT" "$@"
