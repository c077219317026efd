# With no files of the case, the source's own tests run.
if [ -n "$(ls -A "./$PATCHCOURT_TESTS")" ]; then set -- "$PATCHCOURT_TESTS"; else set -- t; fi
# prove prints only a summary, but can keep each file's TAP. Its exit status tells of a file that died after its plan.
kept=$(mktemp -d) || exit
PERL_TEST_HARNESS_DUMP_TAP=$kept prove --norc -I lib -I . --recurse "$@"
status=$?
find "$kept" -type f | LC_ALL=C sort | while read -r file; do cat "$file" && echo; done >"$PATCHCOURT_REPORT"
rm -rf "$kept"
exit "$status"
