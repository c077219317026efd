# Makes the folder of the case's tests a part of the project, so that they can link to its targets. Only they then run.
# shellcheck disable=SC2034 # ctest.sh reads `only`.
if [ -n "$(ls -A "./$PATCHCOURT_TESTS")" ]; then
  only=$PATCHCOURT_TESTS
  printf '\nenable_testing()\nadd_subdirectory("%s")\n' "$only" >>CMakeLists.txt || exit
fi
