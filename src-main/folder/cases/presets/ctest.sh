# The tests came after the build, so the project is configured and built again. Only what has changed is compiled.
cmake -S . -B cmake-build && cmake --build cmake-build || exit
exec ctest --test-dir "cmake-build/${only:-}" --output-on-failure --output-junit "$PATCHCOURT_REPORT"
