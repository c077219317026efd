# With no files of the case, pytest finds the source's own tests.
if [ -n "$(ls -A "./$PATCHCOURT_TESTS")" ]; then set -- "./$PATCHCOURT_TESTS"; fi
# Python finds a program in the source folder by itself, but not a program in src.
PYTHONPATH=$PWD/src${PYTHONPATH:+:$PYTHONPATH} exec python3 -m pytest -q --tb=short -p no:cacheprovider \
  --continue-on-collection-errors --junitxml="$PATCHCOURT_REPORT" "$@"
